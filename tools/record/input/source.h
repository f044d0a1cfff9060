/* The games in a file of any format, one at a time. The contents decide the format. */
#pragma once

#include "src/record/pgn/pgn_read.h"
#include "tools/record/console.h"

typedef enum {
    SOURCE_ARGUMENT, /* a KFEN string or startpos, in place of a file's name */
    SOURCE_DOCUMENT, /* one game: a KFEN document, or a KFEN string on several lines */
    SOURCE_RESULTS,
    SOURCE_LISTS,
    SOURCE_PGN
} SourceKind;

typedef struct {
    SourceKind kind;
    const char *argument;
    Quote name;
    RuleChoice rules; /* for games that name none */
    Console *console;
    LineReader stream;
    PgnReader pgn;
    int64_t game_number; /* of the last one read, from 1 */
    size_t fault_line;   /* or 0 */
} GameSource;

/* It must not move while it is open. Close it also after a failure. */
bool source_open(GameSource *source, const char *path, RuleChoice rules, Console *console,
                 Error *error);
void source_close(GameSource *source);

/* Fills an empty tree, which the caller destroys in any case. For a bad game the message names the
 * file, the line and the game, and the next call goes on after it. */
ReadStatus source_read(GameSource *source, GameRecord *tree, Error *error);

/* After READ_END: whether that was the end of the file, and not a failure to read on. */
bool source_is_sound(const GameSource *source, Error *error);
