/* What uci_client.c and uci_search.c share. */
#pragma once

#include "tools/common/uci_client.h"

typedef struct UciBoard {
    Position root, now; /* before and after the answers so far */
    Map map;
    bool over;
    PvLine lines[MAX_PV_LINES];
} UciBoard;

/* These note a fault and end the engine. They return false. */
bool uci_fail(UciClient *client, ClientFault fault, const char *reason, Error *error);
bool uci_fail_by_refusal(UciClient *client, const char *line, Error *error);

/* With the actions that the engine has answered so far, if a search runs. */
void uci_send_position(UciClient *client);
