/* The client's searches: `go`, the `info` lines, and the answers that make up a turn. */
#pragma once

#include "tools/common/uci_client.h"

/* Starts a search for the rest of the turn. The game must not be over. */
bool uci_go(UciClient *client, const GoLimits *limits, Error *error);

typedef enum { UCI_SEARCHING, UCI_DONE, UCI_FAILED } UciState;

/* Follows the search for at most this long, or to its end if that is negative. An engine that
 * answers with part of a turn is asked again. */
UciState uci_poll(UciClient *client, int64_t milliseconds, Error *error);

/* uci_go, and uci_poll to the end. */
bool uci_search(UciClient *client, const GoLimits *limits, Error *error);
