/* Writes a file's games in one format, and keeps count of what that format cannot hold. */
#pragma once

#include "src/record/io/writer.h"

/* `Converter converter = {.format = ...};` starts one. */
typedef struct {
    RecordFormat format;
    size_t game_count;
    uint32_t lost;
} Converter;

bool convert_game(Converter *converter, const GameRecord *record, Text *text, Error *error);

/* `text` still holds the first game if there was no other. Tells what was left out. */
void convert_finish(const Converter *converter, Text *text);
