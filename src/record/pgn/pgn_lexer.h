/* Cuts PGN into tokens. Turn numbers and lines that are remarks give none. */
#pragma once

#include "src/base/line_reader.h"

enum { PGN_GAME_SIZE_LIMIT = 64 * MEBIBYTE };

typedef enum {
    PGN_TOKEN_END,
    PGN_TOKEN_TAG,
    PGN_TOKEN_COMMENT,
    PGN_TOKEN_GLYPH,
    PGN_TOKEN_OPEN,
    PGN_TOKEN_CLOSE,
    PGN_TOKEN_RESULT,
    PGN_TOKEN_WORD,
    PGN_TOKEN_FAULT
} PgnTokenKind;

/* `PgnLexer lexer = {.stream = ...};` starts one. The token lasts until the next is read. */
typedef struct {
    LineReader *stream;
    PgnTokenKind kind;
    size_t line; /* where the token starts */
    Span word;   /* a tag's name, or the token as it is written */
    Text text;   /* a tag's value or a comment, without escapes; for a fault, the message */
    bool escaped;
    Span rest;   /* of the line */
    size_t size; /* of the lines read since the reader last set it to 0 */
} PgnLexer;

void pgn_lexer_destroy(PgnLexer *lexer);

void pgn_lexer_advance(PgnLexer *lexer);

/* Advances to the first tag of the next game, however broken the rest of this one is. */
void pgn_lexer_skip_game(PgnLexer *lexer, bool among_tags);

/* Whether a line starts with a tag. */
bool pgn_is_tag_line(Span line);
