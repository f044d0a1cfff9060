/* The engine, asked for its view of one position at a time. */
#pragma once

#include "tools/common/client.h"
#include "tools/record/options.h"

/* `Analyst analyst = {.options = ...};` starts one. The engine is started when first needed. */
typedef struct {
    const Options *options;
    Client *client;
    const GameRecord *record; /* the game under study */
} Analyst;

typedef struct {
    TurnNote score; /* for the side to move */
    Turn best;      /* legal, and whole */
} Opinion;

void analyst_destroy(Analyst *analyst);

/* The record must last until the next game begins. */
bool analyst_begin_game(Analyst *analyst, const GameRecord *record, Error *error);

/* The game must still be open in the position. An engine that dies gets one more try. */
bool analyst_consider(Analyst *analyst, const Position *position, Opinion *opinion, Error *error);
