/* What the game asks its engine, apart from searches. An engine need not know these queries. */
#pragma once

#include "tools/common/uci_client.h"

typedef enum { THREATENS_UNIT, THREATENS_ARSENAL, THREATENS_WIN } ThreatTarget;

typedef struct {
    ThreatTarget target;
    Square square; /* NO_SQUARE for a win */
    Turn turn;
} ReportedThreat;

enum { MAX_REPORTED_THREATS = MAX_UNITS + MAX_ARSENALS + 1 };

typedef struct {
    int count;
    ReportedThreat items[MAX_REPORTED_THREATS]; /* a win first, then arsenals, then units */
} ThreatList;

/* The threats against the side to move. False if the engine cannot tell. */
bool engine_query_threats(UciClient *engine, const Position *position, ThreatList *threats);

/* The side's army as the engine would place it on the position's map. False if it cannot. */
bool engine_query_deployment(UciClient *engine, const Position *position, Side side, Setup *setup);
