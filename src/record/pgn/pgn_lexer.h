/* Cuts PGN into tokens, and with it the plainer texts that are its movetext alone: lists of
 * actions, and lines that give a position. Remarks give no token. */
#pragma once

#include "src/base/line_reader.h"
#include "src/base/span.h"
#include "src/notation/typed.h"
#include "src/record/result.h"

enum { PGN_GAME_SIZE_LIMIT = 64 * MEBIBYTE };

typedef enum {
    PGN_TOKEN_END,
    PGN_TOKEN_TAG,
    PGN_TOKEN_POSITION,
    PGN_TOKEN_COMMENT,
    PGN_TOKEN_GLYPH,
    PGN_TOKEN_OPEN,
    PGN_TOKEN_CLOSE,
    PGN_TOKEN_RESULT,
    PGN_TOKEN_ACTION,
    PGN_TOKEN_WORD, /* in place of an action */
    PGN_TOKEN_FAULT
} PgnTokenKind;

/* `PgnLexer lexer = {.stream = ...};` starts one. The token lasts until the next is read. */
typedef struct {
    LineReader *stream;
    PgnTokenKind kind;
    size_t line;      /* where the token starts */
    bool starts_line; /* nothing is before it there, not even a turn's number */
    Text name;        /* a tag's, or a position's label */
    /* A tag's value or a comment, without escapes; a glyph; a KFEN string, or nothing for startpos;
     * for a word or a fault, the message. */
    Text text;
    bool escaped;
    TypedAction typed; /* an action, or the text of a word */
    GameResult result;

    Span rest; /* of the line */
    bool at_line_start, after_position, after_result;
    bool tagged; /* the game has tags, so it is meant as PGN */
    bool skims;  /* set by the reader: lines of bare play give no tokens */
    size_t size; /* of the lines read since the reader last set it to 0 */
} PgnLexer;

void pgn_lexer_destroy(PgnLexer *lexer);

void pgn_lexer_advance(PgnLexer *lexer);

/* Advances to the next game, however broken the rest of this one is: to a tag, a position, or the
 * line after a result. */
void pgn_lexer_skip_game(PgnLexer *lexer, bool among_tags);

/* Whether a line starts with a tag. */
bool pgn_is_tag_line(Span line);

/* Whether a game can start on this line: with a tag, a position, a comment or an action. */
bool pgn_starts_game(Span line);

/* What a line that is not understood seems to hold, such as "a tag", or NULL. */
const char *pgn_seeming_data(Span line);

/* Reads a line such as "White: Ney". */
bool pgn_read_plain_tag(Span line, Span *name, Span *value);
