/* Writes games in the format that was asked for, and keeps track of what that cannot hold. */
#pragma once

#include "tools/record/console.h"
#include "tools/record/options.h"

/* `Converter converter = {.format = ...};` starts one. */
typedef struct {
    Format format;
    size_t game_count;
    bool bare;     /* the first list of actions names no position */
    unsigned lost; /* the kinds of thing that were left out */
} Converter;

/* Appends a game. The second may change the text of the first, so that must still be there. */
bool convert_game(Converter *converter, const GameRecord *tree, Text *text, Error *error);

void convert_tell_losses(const Converter *converter, Console *console);
