/* The file of -pgnout. */
#pragma once

#include "src/platform/append_file.h"
#include "tools/match/settings/settings.h"

/* What the file holds already. Starts zeroed. */
typedef struct {
    int64_t size;
    bool *present; /* for each game of the scoreboard; the caller frees it */
    int missing;   /* of the scoreboard's games */
    bool shared;   /* another shard of the match has written to it */
} PgnContents;

/* Cuts off an unfinished last game, but only if it is the start of one that the results hold. */
bool pgn_file_cut_torn_game(const Settings *settings, Error *error);

/* Fails if games could not be added without spoiling what is there. */
bool pgn_file_scan(const Settings *settings, const Scoreboard *scoreboard, PgnContents *contents,
                   Error *error);

/* Gives a finished game of the match the tags that tell how it was played, and adds it. */
bool pgn_file_add(AppendFile *file, const Settings *settings, GameRecord *record, Error *error);
