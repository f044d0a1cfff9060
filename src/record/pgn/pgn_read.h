/* Reads PGN a game at a time, and replays every line of it; docs/pgn.md defines the format. */
#pragma once

#include "src/record/pgn/pgn_lexer.h"
#include "src/record/record.h"

typedef enum { READ_GAME, READ_BAD_GAME, READ_END } ReadStatus;

typedef struct {
    PgnLexer lexer;
    RuleChoice rules;  /* for games without a Rules tag */
    Variation heading; /* comments that stand above the next game */
    size_t item_count;
    size_t fault_line; /* after READ_BAD_GAME */
} PgnReader;

/* The stream must outlive the reader. Look at its `failed` after each game. */
void pgn_reader_init(PgnReader *reader, LineReader *stream, RuleChoice rules);
void pgn_reader_destroy(PgnReader *reader);

/* Fills an empty tree, which the caller destroys in any case. After a bad game it has the tags that
 * were read, and the next call goes on with the next game. */
ReadStatus pgn_read(PgnReader *reader, GameRecord *tree, Error *error);
