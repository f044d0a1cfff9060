/* The files that a match writes: its results, its PGN and its log. */
#pragma once

#include "src/record/results/results.h"
#include "tools/match/files/log_file.h"
#include "tools/match/files/openings.h"

/* Starts zeroed. */
typedef struct {
    const Settings *settings;
    AppendFile results, pgn;
    LogFile log;
    json_t *stored_settings, *stored_contents; /* owned */
    json_t *first_game;                        /* of the results, if the match is resumed; owned */
} MatchFiles;

/* Checks that each file can be written and serves one flag, follows the book of earlier results,
 * and makes the log ready to hold lines. Changes no file. */
bool match_files_init(MatchFiles *files, Settings *settings, Error *error);
void match_files_destroy(MatchFiles *files);

/* Puts the games of earlier runs on the scoreboard, and opens the files. It changes none until all
 * have been checked. The engines must have their names. */
bool match_files_open(MatchFiles *files, const Openings *openings, Scoreboard *scoreboard,
                      Error *error);

/* For an engine that did not get ready: adds the lines held back to the end of the log. */
void match_files_keep_log(MatchFiles *files);

/* Stores a finished game: first its result, from which a later run can restore its PGN. One thread
 * at a time may call. */
bool match_files_add(MatchFiles *files, GameRecord *record, MatchInfo *info, Error *error);
