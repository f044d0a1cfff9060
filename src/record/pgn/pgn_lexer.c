#include "src/record/pgn/pgn_lexer.h"

#include "src/base/pattern.h"
#include "src/base/utf8.h"
#include "src/notation/kfen.h"
#include "src/notation/typed.h"

/* For a regular expression: the tags that are recognized without PGN's punctuation. */
#define PGN_KNOWN_TAGS                                                                             \
    "Event|Site|Date|Round|White|Black|North|South|Result|Variant|Rule ?set|Rules|House ?Rules|"   \
    "Turn ?Limit|SetUp|K?FEN|Annotator|TimeControl|Termination|Opening"

#define QUOTE "(?:[\"']|“|”|„|‘|’)"
#define BLANKS TYPED_BLANK "*+"

/* Any name may have a value in quotes. Without them only a known name, or one such as PlyCount,
 * tells a tag from a title. */
#define TAG_START                                                                                  \
    "(?i)^" BLANKS "\\[" BLANKS "(?|(" PGN_KNOWN_TAGS "|[\\w-]++)" BLANKS "[:=]?" BLANKS "(" QUOTE \
    ")|(" PGN_KNOWN_TAGS "|(?-i:[A-Z][a-z]++[A-Z]\\w*+))[\\s:=]++)"

/* What stands between a position and its label or its moves, and one of the position's fields. */
#define GAP "(?:" TYPED_BLANK "|[,;:=\"|`])"
#define FIELD "\\s*+(?:\\[[^\\]/]*+\\]|[^\\s/,;\"|`\xc2]|,(?=spent|retreated))*+"

/* No more of a line is looked at to tell prose from actions, so that time stays linear. */
enum { LONGEST_PROSE = 200 };

void pgn_lexer_destroy(PgnLexer *lexer) {
    text_destroy(&lexer->name);
    text_destroy(&lexer->text);
}

static Pattern *tag_start(void) {
    static Pattern start = {.source = TAG_START};
    return &start;
}

bool pgn_is_tag_line(Span line) {
    return pattern_match(tag_start(), line, NULL);
}

/* Takes `[label] POSITION` off a line. The KFEN may be damaged, or go on below; it is empty for
 * startpos. */
static bool take_position(Span *line, Span *label, Span *kfen) {
    static Pattern position = {
        .source =
            "(?i)^(?:" TYPED_BLANK
            "|[\"|`,])*+(?![{;]|\\d++\\. \\d\\d?[a-t]\\d\\d?[a-t],)((?:[^[(/][^{/]{0,200}?)?\?)" GAP
            "*+"
            "(?<=^|[\\s,;:=\"|`]|\xc2\xa0)(?:(?:position|history)" GAP "++)?(?:k?fen" GAP "++)?"
            "(?:startpos(?![^\\s,;\"|`\xc2])"
            "|(?|(?=[^\\s/,;:=\"|\xc2]*+\\s*+/)((?:[^/]*+/){19}" FIELD "(?:\\s*+/(?!/)" FIELD ")*+)"
            "|(?=" KFEN_ROW_START ")(.*+)))"};
    Match match;
    Span rest = *line;
    if (pattern_match(tag_start(), rest, NULL) || !pattern_take(&position, &rest, &match) ||
        typed_holds_action(match.groups[1]))
        return false;
    *line = rest;
    *label = match.groups[1];
    *kfen = match.groups[2].start ? match.groups[2] : span_of("");
    return true;
}

static bool is_position_line(Span line) {
    return take_position(&line, &(Span){0}, &(Span){0});
}

bool pgn_starts_game(Span line) {
    static Pattern comment = {.source = "^\\s*+[{;]"};
    return pgn_is_tag_line(line) || pattern_match(&comment, line, NULL) || is_position_line(line) ||
           typed_starts_action(line);
}

static bool next_line(PgnLexer *lexer) {
    lexer->rest = span_of("");
    if (!line_reader_next(lexer->stream, &lexer->rest))
        return false;
    lexer->size += lexer->rest.length + 1;
    lexer->at_line_start = true;
    lexer->after_position = false;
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

/* People leave quotation marks in names unescaped, so a value ends only at one before a `]`. */
static PgnTokenKind read_tag(PgnLexer *lexer) {
    static Pattern plain = {.source = "^((?:[^\\\\\"]++|\\\\.|\"(?!\\s*+\\]))*+)\"\\s*+\\]"};
    static Pattern quoted = {.source = "^(.*?)" QUOTE "\\s*+\\]"};
    static Pattern bare = {.source = "^((?:[^[\\]\"]++|\\[[^[\\]]*+\\])*+)\\]"};
    Match head;
    Match value;
    Span rest = lexer->rest;
    bool found = pattern_take(tag_start(), &rest, &head);
    if (found && !head.groups[2].start)
        found = pattern_take(&bare, &rest, &value);
    else if (found)
        found = (span_is(head.groups[2], "\"") && pattern_take(&plain, &rest, &value)) ||
                pattern_take(&quoted, &rest, &value);
    lexer->rest = found ? rest : span_of("");
    if (!found)
        return fault(lexer, "a tag has the form [Name \"value\"], on one line");
    text_append_span(&lexer->name, head.groups[1]);
    append_unescaped(lexer, value.groups[1], true);
    lexer->tagged = true;
    return PGN_TOKEN_TAG;
}

static PgnTokenKind read_comment(PgnLexer *lexer) {
    static Pattern next_game = {.source = "(?i)^\\[Event \".*\"\\]\\s*+$"};
    for (;; lexer->at_line_start = false) {
        Span part;
        span_next_field(&lexer->rest, '}', &part);
        append_unescaped(lexer, part, false);
        if (lexer->rest.start)
            break;
        if (!next_line(lexer) || pattern_match(&next_game, lexer->rest, NULL))
            return fault(lexer, "a comment is not closed");
        if (lexer->size > PGN_GAME_SIZE_LIMIT)
            return fault(lexer, "the game is larger than 64 MiB");
        text_append_char(&lexer->text, '\n');
    }
    return PGN_TOKEN_COMMENT;
}

static PgnTokenKind read_rest_as_comment(PgnLexer *lexer) {
    text_append_span(&lexer->text, span_trim(lexer->rest));
    lexer->rest.length = 0;
    return PGN_TOKEN_COMMENT;
}

/* A KFEN may have its rows and fields on lines of their own. */
static PgnTokenKind read_position(PgnLexer *lexer, Span label, Span kfen) {
    /* As in chess's FEN. Taken for a comment, it would leave the wrong side to move. */
    static Pattern side = {.source = "^\\s++[NSwb](?:$|/|\\s++(?:[MB-]|\\d++)(?!\\S))"};
    if (kfen.length && pattern_match(&side, lexer->rest, NULL)) {
        lexer->rest.length = 0;
        return fault(lexer, "a KFEN has slashes between its fields, as in ROWS/S/M/[]/2/[]");
    }
    text_append_span(&lexer->name, label);
    text_append_span(&lexer->text, kfen);
    lexer->after_position = true;
    while (kfen.length && !span_trim(lexer->rest).length &&
           kfen_may_go_on(text_span(&lexer->text), NULL) && next_line(lexer)) {
        if (line_reader_skips(lexer->stream, lexer->rest)) {
            lexer->rest.length = 0;
            continue;
        }
        if (pgn_is_tag_line(lexer->rest) || !kfen_may_go_on(text_span(&lexer->text), &lexer->rest))
            break;
        text_append_char(&lexer->text, '\n');
        text_append_span(&lexer->text, lexer->rest);
        lexer->rest.length = 0;
    }
    return PGN_TOKEN_POSITION;
}

/* Words after a position, such as an EPD's operations or a perft's counts, are a comment. But a
 * move among them that has no such name may be meant to be played. */
static bool is_comment_on_position(Span rest) {
    static Pattern movetext = {.source =
                                   "(?i)^(?:" TYPED_BLANK "|[,\"|`])*+(?:$|[{;#]|//|moves\\b)"};
    static Pattern operations = {
        .source = "^(?:[\\s,]*+(?:\\w++:\\S++|(?:bm|am|pv)\\s[^;]*+;?|\\w++ \"[^\"]*+\";?))*+"};
    Match match;
    if (pattern_match(&movetext, rest, NULL) || typed_starts_action(rest) ||
        game_result_read(rest, &(GameResult){0}))
        return false;
    pattern_take(&operations, &rest, &match);
    return !typed_holds_action(rest);
}

/* Words after a result, such as "(time)", or a title above the next game. */
static bool is_comment_on_result(Span rest) {
    static Pattern prose = {.source = "^\\s*+(?!-\\d)[-A-Za-z(=_\\xc3-\\xf4]"};
    return rest.length <= LONGEST_PROSE && pattern_match(&prose, rest, NULL) &&
           !pgn_starts_game(rest) && !pgn_seeming_data(rest) &&
           !pgn_read_plain_tag(rest, &(Span){0}, &(Span){0});
}

/* A semicolon starts a comment in PGN, but people also put it between actions. `rest` follows it.
 */
static bool semicolon_parts_actions(const PgnLexer *lexer, Span rest) {
    static Pattern empty = {.source = "^[\\s;]*+(?:$|[#{])"};
    static Pattern blank = {.source = "^\\s"};
    static Pattern glyphs = {.source = "^(?:[!?\\s,]|\\$\\d++)*+"};
    if (pattern_match(&empty, rest, NULL))
        return true;
    if (lexer->starts_line && (lexer->tagged || pattern_match(&blank, rest, NULL)))
        return false;
    if (game_result_read(rest, &(GameResult){0}))
        return true;
    /* In PGN a comment may well start with a move: "; 4H4J was better". */
    Span head = {rest.start, rest.length < LONGEST_PROSE ? rest.length : LONGEST_PROSE};
    if (!typed_starts_action(head))
        return false;
    TypedAction typed = {0};
    Error ignored;
    while (typed_take_label(&head, &typed))
        continue;
    if (!lexer->tagged || !typed_take_action(&head, &typed, &ignored))
        return true;
    pattern_take(&glyphs, &head, &(Match){0});
    return !head.length || strchr(";{#", head.start[0]) || typed_starts_action(head) ||
           game_result_take(&head, &(GameResult){0});
}

/* PGN_TOKEN_END for one that only parts actions. */
static PgnTokenKind read_semicolon(PgnLexer *lexer) {
    if (semicolon_parts_actions(lexer, lexer->rest))
        return PGN_TOKEN_END;
    bool follows_action = lexer->kind == PGN_TOKEN_ACTION && !lexer->starts_line;
    if (lexer->tagged || !follows_action || !typed_holds_action(lexer->rest))
        return read_rest_as_comment(lexer);
    Error error;
    error_set(&error, "there are moves among the words after a semicolon; put a comment in {}: %s",
              quote_span(span_trim(lexer->rest)).text);
    lexer->rest.length = 0;
    return fault(lexer, error.message);
}

/* A result in parentheses at the end of a line is no variation. */
static PgnTokenKind read_parenthesis(PgnLexer *lexer) {
    static Pattern last = {.source = "^([^()]{1,30})\\)\\s*+$"};
    Match match;
    if (!pattern_match(&last, lexer->rest, &match) ||
        !game_result_read(match.groups[1], &lexer->result))
        return PGN_TOKEN_OPEN;
    lexer->rest.length = 0;
    lexer->tagged = false;
    return PGN_TOKEN_RESULT;
}

/* PGN_TOKEN_END for what gives no token. */
static PgnTokenKind read_within_line(PgnLexer *lexer) {
    static Pattern glyph = {.source = "^(?:\\$\\d++|[!?]++)"};
    Span *rest = &lexer->rest;
    char first = rest->start[0];
    Match match;
    if (typed_take_number(rest, &lexer->typed))
        return PGN_TOKEN_END;
    if (first == '[')
        return read_tag(lexer);
    if (strchr("{();", first) && !span_starts_with(*rest, span_of("(none)"))) {
        *rest = span_after(*rest, 1);
        if (first == ';')
            return read_semicolon(lexer);
        if (first == ')')
            return PGN_TOKEN_CLOSE;
        return first == '{' ? read_comment(lexer) : read_parenthesis(lexer);
    }
    if (first == '#' || (first == '/' && line_is_remark(*rest))) {
        lexer->stream->remarked = true;
        rest->length = 0;
        return PGN_TOKEN_END;
    }
    if (strchr("$!?", first) && pattern_take(&glyph, rest, &match)) {
        text_append_span(&lexer->text, match.groups[0]);
        return PGN_TOKEN_GLYPH;
    }
    Span after = *rest;
    Error error;
    PgnTokenKind kind = PGN_TOKEN_ACTION;
    if (!typed_take_action(&after, &lexer->typed, &error)) {
        if (game_result_take(rest, &lexer->result)) {
            lexer->tagged = false;
            return PGN_TOKEN_RESULT;
        }
        if (typed_take_label(rest, &lexer->typed))
            return PGN_TOKEN_END;
        text_append(&lexer->text, error.message);
        kind = PGN_TOKEN_WORD;
    }
    *rest = after;
    return kind;
}

/* Whether a line has nothing but actions, numbers, glyphs and whole comments, so no game ends on
 * it. */
static bool is_bare_play(Span line) {
    static Pattern play = {.source = "^(?:[\\d,. x$]++|(?<=\\d)[A-T]|pass|\\{[^}]*+\\})*+$"};
    return pattern_match(&play, line, NULL);
}

static PgnTokenKind read_token(PgnLexer *lexer) {
    PgnTokenKind kind = PGN_TOKEN_END;
    for (lexer->starts_line = false; kind == PGN_TOKEN_END;) {
        if (!lexer->rest.length && !next_line(lexer))
            return PGN_TOKEN_END;
        if (lexer->size > PGN_GAME_SIZE_LIMIT)
            return fault(lexer, "the game is larger than 64 MiB");
        lexer->line = lexer->stream->number;
        Span label;
        Span kfen;
        bool is_fresh_line = lexer->at_line_start;
        if (is_fresh_line) {
            lexer->at_line_start = false;
            lexer->starts_line = true;
            if (lexer->skims && is_bare_play(lexer->rest)) {
                lexer->rest.length = 0;
                continue;
            }
            if (line_reader_skips(lexer->stream, lexer->rest))
                lexer->rest.length = 0;
            else if (take_position(&lexer->rest, &label, &kfen))
                return read_position(lexer, label, kfen);
        } else if (lexer->after_position && is_comment_on_position(lexer->rest)) {
            return read_rest_as_comment(lexer);
        }
        if (lexer->after_result && is_comment_on_result(lexer->rest))
            return read_rest_as_comment(lexer);
        if (is_fresh_line)
            typed_skip_margin(&lexer->rest, &lexer->typed);
        lexer->after_position = false;
        if (lexer->rest.length)
            kind = read_within_line(lexer);
        bool labelled = lexer->typed.number || lexer->typed.names_side;
        lexer->starts_line &= !labelled;
        lexer->after_result &= !labelled;
    }
    return kind;
}

void pgn_lexer_advance(PgnLexer *lexer) {
    text_clear(&lexer->name);
    text_clear(&lexer->text);
    lexer->escaped = false;
    /* A comment may stand between a turn's number and its first action. */
    if (lexer->kind != PGN_TOKEN_COMMENT) {
        lexer->typed = (TypedAction){0};
        lexer->after_result = lexer->kind == PGN_TOKEN_RESULT;
    }
    lexer->kind = read_token(lexer);
}

void pgn_lexer_skip_game(PgnLexer *lexer, bool among_tags) {
    if (!among_tags && (lexer->kind == PGN_TOKEN_TAG || lexer->kind == PGN_TOKEN_POSITION))
        return;
    static Pattern result = {.source = "(?<!\\S)(?:1-0|0-1|1/2-1/2|\\*)\\s*+$"};
    bool ended = lexer->kind == PGN_TOKEN_RESULT;
    while (among_tags || !(pgn_is_tag_line(lexer->rest) ||
                           (lexer->at_line_start && is_position_line(lexer->rest)))) {
        ended |= !among_tags && pattern_match(&result, lexer->rest, NULL);
        if (!next_line(lexer) || ended)
            break;
        if (line_reader_skips(lexer->stream, lexer->rest))
            lexer->rest.length = 0;
        else
            among_tags &= span_trim(lexer->rest).start[0] == '[';
    }
    lexer->size = 0;
    lexer->tagged = false;
    pgn_lexer_advance(lexer);
}

const char *pgn_seeming_data(Span line) {
    /* Turns in notation are found by typed_holds_action; these are turns in people's own words. */
    static Pattern turn = {.source = "(?i)\\battack\\w*+\\W++(?:\\w++\\W++){0,5}?\\d\\d?[a-t]\\b"
                                     "|^\\W*+(?:\\d++|north|south)\\W++pass(?:e[sd])?\\b"};
    static Pattern board = {.source = "_{5}[^/]*+/"};
    static Pattern tag = {.source = "(?i)^\\W*+\\w++\\s*+\"+[^\"]*+\"+\\s*+\\]|\\[[^[\\]\"]++\""
                                    "|^\\W*+(?:" PGN_KNOWN_TAGS ")\\s*+\"[^\"]*+\"\\W*+$"};
    return typed_holds_action(line) || pattern_match(&turn, line, NULL) ? "moves"
           : pattern_match(&board, line, NULL)                          ? "a board"
           : pattern_match(&tag, line, NULL)                            ? "a tag"
                                                                        : NULL;
}

bool pgn_read_plain_tag(Span line, Span *name, Span *value) {
    /* Without a colon only the value tells a tag from a title, or from the head of a table. */
    static Pattern form = {
        .source = "(?i)^\\s*+(?|(" PGN_KNOWN_TAGS ")\\s*+[:=]\\s*+(.*\\S)"
                  "|(Rule ?set|Rules|House ?Rules|Turn ?Limit|Result)[-\\s,;]++"
                  "(standard|pykrieg|debord|(?:\\d|½)[^\\s,;]*+|[\\w-]++=\\S*\\w)[\\s,;]*+$)"};
    Match match;
    if (!pattern_match(&form, line, &match))
        return false;
    *name = match.groups[1];
    *value = match.groups[2];
    return true;
}
