#include "src/record/pgn/pgn_lexer.h"

#include "src/base/number.h"
#include "src/base/pattern.h"
#include "src/base/utf8.h"

void pgn_lexer_destroy(PgnLexer *lexer) {
    text_destroy(&lexer->text);
}

bool pgn_is_tag_line(Span line) {
    static Pattern tag = {.source = "^\\s*+\\[\\s*+\\w++\\s*+\""};
    return pattern_match(&tag, line, NULL);
}

static bool next_line(PgnLexer *lexer) {
    lexer->rest = span_of("");
    if (!line_reader_next(lexer->stream, &lexer->rest))
        return false;
    lexer->size += lexer->rest.length + 1;
    return true;
}

static PgnTokenKind fault(PgnLexer *lexer, const char *message) {
    text_clear(&lexer->text);
    text_append(&lexer->text, message);
    return PGN_TOKEN_FAULT;
}

/* Takes a reference such as &#10; off the text, if one is there and names a character. */
static bool take_reference(Span *rest, Text *text) {
    static Pattern reference = {.source = "^&#(\\d{1,7});"};
    Match match;
    int64_t code = 0;
    if (!pattern_match(&reference, *rest, &match) ||
        !number_parse(match.groups[1], 1, 0x10ffff, &code) || (code >= 0xd800 && code <= 0xdfff))
        return false;
    *rest = span_after(*rest, match.groups[0].length);
    text_append(text, utf8_of_code((int32_t)code).bytes);
    return true;
}

static void append_unescaped(PgnLexer *lexer, Span rest, bool in_tag) {
    while (rest.length) {
        if (rest.start[0] == '&' && take_reference(&rest, &lexer->text)) {
            lexer->escaped = true;
            continue;
        }
        if (in_tag && rest.length > 1 && rest.start[0] == '\\' && strchr("\"\\", rest.start[1]))
            rest = span_after(rest, 1);
        text_append_char(&lexer->text, rest.start[0]);
        rest = span_after(rest, 1);
    }
}

/* People leave quotation marks in names unescaped, so the value ends only at one before a `]`. */
static PgnTokenKind read_tag(PgnLexer *lexer) {
    static Pattern head = {.source = "^\\s*+(\\w++)\\s*+\""};
    static Pattern tail = {.source = "^\"\\s*+\\]"};
    Match match;
    if (pattern_take(&head, &lexer->rest, &match)) {
        Span value = lexer->rest;
        lexer->word = match.groups[1];
        for (size_t length = 0; length < value.length; length++) {
            lexer->rest = span_after(value, length);
            if (value.start[length] == '"' && pattern_take(&tail, &lexer->rest, &match)) {
                append_unescaped(lexer, (Span){value.start, length}, true);
                return PGN_TOKEN_TAG;
            }
            length += value.start[length] == '\\';
        }
    }
    return fault(lexer, "a tag has the form [Name \"value\"], on one line");
}

static PgnTokenKind read_comment(PgnLexer *lexer) {
    static Pattern next_game = {.source = "(?i)^\\[Event \".*\"\\]\\s*+$"};
    for (;;) {
        Span part;
        span_next_field(&lexer->rest, '}', &part);
        append_unescaped(lexer, part, false);
        if (lexer->rest.start)
            return PGN_TOKEN_COMMENT;
        if (!next_line(lexer) || pattern_match(&next_game, lexer->rest, NULL))
            return fault(lexer, "a comment is not closed");
        if (lexer->size > PGN_GAME_SIZE_LIMIT)
            return fault(lexer, "the game is larger than 64 MiB");
        text_append_char(&lexer->text, '\n');
    }
}

static PgnTokenKind read_mark(PgnLexer *lexer, char mark) {
    if (mark == '[')
        return read_tag(lexer);
    if (mark == '{')
        return read_comment(lexer);
    if (mark != ';')
        return mark == '(' ? PGN_TOKEN_OPEN : PGN_TOKEN_CLOSE;
    text_append_span(&lexer->text, span_trim(lexer->rest));
    lexer->rest.length = 0;
    return PGN_TOKEN_COMMENT;
}

static PgnTokenKind read_token(PgnLexer *lexer) {
    enum { NUMBER = 1, MARK, GLYPH, RESULT };
    static Pattern token = {
        .source = "^[\\s,]*+(?:(\\d++\\s?\\.++|\\.++|\xc2\xa0|…)|([[{;()])|(\\$\\d++|[!?]++)"
                  "|((?:1-0|0-1|1/2-1/2|½-½)(?!\\w)|\\*)|([^\\s,[{;()$!?*\xc2]++|[^\\s,]++))"};
    Match match;
    do {
        if (lexer->size > PGN_GAME_SIZE_LIMIT)
            return fault(lexer, "the game is larger than 64 MiB");
        if (lexer->rest.length && pattern_take(&token, &lexer->rest, &match))
            continue;
        if (!next_line(lexer))
            return PGN_TOKEN_END;
        lexer->line = lexer->stream->number;
        if (line_is_remark(lexer->rest))
            lexer->rest.length = 0;
        match.groups[NUMBER] = span_of("");
    } while (match.groups[NUMBER].start);
    lexer->line = lexer->stream->number;
    int group = MARK;
    while (!match.groups[group].start)
        group++;
    lexer->word = match.groups[group];
    if (group == MARK)
        return read_mark(lexer, lexer->word.start[0]);
    if (group == GLYPH)
        return PGN_TOKEN_GLYPH;
    return group == RESULT ? PGN_TOKEN_RESULT : PGN_TOKEN_WORD;
}

void pgn_lexer_advance(PgnLexer *lexer) {
    text_clear(&lexer->text);
    lexer->escaped = false;
    lexer->kind = read_token(lexer);
    if (lexer->text.failed)
        lexer->kind = fault(lexer, "out of memory");
}

void pgn_lexer_skip_game(PgnLexer *lexer, bool among_tags) {
    if (!among_tags && lexer->kind == PGN_TOKEN_TAG)
        return;
    while (among_tags || !pgn_is_tag_line(lexer->rest)) {
        if (!next_line(lexer))
            break;
        among_tags &= line_is_remark(lexer->rest) || span_trim(lexer->rest).start[0] == '[';
    }
    lexer->size = 0;
    pgn_lexer_advance(lexer);
}
