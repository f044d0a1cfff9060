/* The files that a match writes: its results, its PGN and its log. */
#pragma once

#include "tools/match/event/ledger.h"
#include "tools/match/play/openings.h"
#include "tools/match/play/referee.h"

/* `Archive archive = {0};` may be closed. */
typedef struct {
    Appender results, pgn;
    TrafficLog log;
    json_t *terms; /* owned */
} Archive;

/* Opens the files that the settings name. Only the log may be written to as yet. */
bool archive_open(Archive *archive, const Settings *settings, Error *error);
void archive_close(Archive *archive);

/* Puts the games of earlier runs in the ledger. The engines must have their names. */
bool archive_resume(Archive *archive, const Settings *settings, const Openings *openings,
                    Ledger *ledger, Error *error);

/* Stores a finished game. One thread at a time may call. */
bool archive_add(Archive *archive, const Bout *bout, Error *error);
