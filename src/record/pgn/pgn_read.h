/* Reads PGN and plain lists a game at a time; docs/pgn.md defines the format. */
#pragma once

#include "src/record/pgn/pgn_lexer.h"
#include "src/record/record.h"

/* The caller sets the first four fields, and leaves the rest 0. */
typedef struct {
    RuleChoice rules;              /* for games without a Rules tag */
    bool unchecked, game_per_line; /* as in ReadOptions */
    const Tags *shared_tags;       /* for each game that lacks them */

    bool skims; /* the next game is only passed over, so its record may have gaps */

    PgnLexer lexer;
    Variation heading; /* comments that stand above the next game */
    size_t item_count;
    size_t first_line, fault_line;
} PgnReader;

/* The stream must outlive the reader. Look at its `failed` after each game. */
void pgn_reader_start(PgnReader *reader, LineReader *stream);
void pgn_reader_destroy(PgnReader *reader);

/* Fills an empty record, or sets `end`. After a bad game the record has the tags that were read,
 * and the next call goes on with the next game. */
bool pgn_read_record(PgnReader *reader, GameRecord *record, bool *end, Error *error);
