/* Reads the games of any number of files, mixed, in a fixed amount of memory. */
#pragma once

#include "tools/train/games.h"

typedef struct {
    char *const *paths;
    int count;
} FileList;

typedef struct GameFiles GameFiles;

/* The order depends on the seed alone. NULL when out of memory. */
GameFiles *game_files_open(FileList list, uint64_t seed);

/* False at the end or on a failure, which game_files_close tells apart. A damaged record is left
 * out; a file that has bytes but no game, or games of a later version, is a failure. */
bool game_files_next(GameFiles *files, PlayedGame *game);

/* From 0 to 1. */
double game_files_progress(const GameFiles *files);

/* Takes NULL as the failure to open. Says on standard error if records were left out. */
bool game_files_close(GameFiles *files, Error *error);
