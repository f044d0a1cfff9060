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

/* The queries that cannot fail: COMMAND_STATUS and the later ones. */
void queries_answer(Request *request, CommandKind kind);
