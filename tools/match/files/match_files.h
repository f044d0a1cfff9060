/* The files that a match writes: its results, its PGN and its log. */
#pragma once

#include "src/platform/append_file.h"
#include "src/record/results/results.h"
#include "tools/common/connection.h"
#include "tools/match/files/openings.h"

/* Every line to and from the engines. At first they are held back, so that a refused match costs
 * the file nothing. */
typedef struct {
    bool wanted, released;
    Text held;
    AppendFile file;
    int64_t start;      /* on clock_milliseconds() */
    atomic_bool broken; /* once a write has failed; the match goes on without a log */
} LogFile;

/* Where one engine's lines enter the log. */
typedef struct {
    LogFile *log;
    const char *name;
    int game; /* from 1; 0 before the first */
} LogSource;

/* The source must outlive the client. */
ClientLog log_file_listen(LogSource *source);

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
