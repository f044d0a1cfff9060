/* The commands that only read the game. Squares are listed row by row. */
#pragma once

#include "protocol/parser.h"
#include "protocol/session.h"

typedef struct {
    Session *session;
    const Command *command;
    Text reply;
    Error error;
} Request;

/* Appends its reply as whole lines. One that fails changes nothing, and only its error is sent. */
typedef bool Handler(Request *request);

Handler query_combat, query_evaluation, query_preview;

/* The same for one that cannot fail. */
typedef void Query(Request *request);

Query query_status, query_phase, query_victory, query_retreats, query_legal_moves, query_history;
Query query_kfen, query_rules, query_setups, query_ugi, query_network, query_offline, query_lines;
Query query_units, query_last, query_captures, query_threats, query_display;
