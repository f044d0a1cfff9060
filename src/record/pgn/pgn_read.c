#include "src/record/pgn/pgn_read.h"

#include "src/base/number.h"
#include "src/record/builder.h"
#include "src/record/tags.h"

void pgn_reader_init(PgnReader *reader, LineReader *stream, RuleChoice rules) {
    *reader = (PgnReader){.lexer.stream = stream, .rules = rules};
    pgn_lexer_advance(&reader->lexer);
}

void pgn_reader_destroy(PgnReader *reader) {
    pgn_lexer_destroy(&reader->lexer);
    variation_destroy(&reader->heading);
}

static bool count_items(PgnReader *reader, size_t count, Error *error) {
    reader->item_count += count;
    return reader->item_count <= MAX_RECORD_ITEMS ||
           error_set(error, "the game has more than %d turns, comments, glyphs and variations",
                     MAX_RECORD_ITEMS);
}

static bool add_comment(const PgnLexer *lexer, Variation *line, Error *error) {
    return variation_append_comment(line, text_span(&lexer->text)) ||
           error_set(error, "out of memory");
}

static bool add_tag(const PgnLexer *lexer, GameRecord *tree, Error *error) {
    if (tree->tag_count == MAX_RECORD_TAGS)
        return error_set(error, "the game has more than %d tags", MAX_RECORD_TAGS);
    bool single = record_tag_is_binding(lexer->word) || span_is(lexer->word, "Result");
    if (single && record_tag(tree, quote_span(lexer->word).text))
        return error_set(error, "the game has two %s tags", quote_span(lexer->word).text);
    return record_add_tag(tree, lexer->word, text_span(&lexer->text)) ||
           error_set(error, "out of memory");
}

static bool read_tags(PgnReader *reader, GameRecord *tree, Error *error) {
    for (PgnLexer *lexer = &reader->lexer;; pgn_lexer_advance(lexer)) {
        reader->fault_line = lexer->line;
        if (lexer->kind == PGN_TOKEN_FAULT)
            return error_set(error, "%s", text_string(&lexer->text));
        if (lexer->kind != PGN_TOKEN_TAG && lexer->kind != PGN_TOKEN_COMMENT)
            return true;
        if (lexer->kind == PGN_TOKEN_TAG
                ? !add_tag(lexer, tree, error)
                : !count_items(reader, 1, error) || !add_comment(lexer, &tree->main, error))
            return false;
    }
}

static bool add_glyph(Span word, Variation *line, Error *error) {
    int64_t glyph = GLYPH_DUBIOUS;
    while (glyph && !span_is(word, glyph_suffix((int)glyph)))
        glyph--;
    if (!glyph && !number_parse(span_after(word, 1), 0, MAX_GLYPH, &glyph))
        return error_set(error, "%s is not a glyph: write $0 to $%d, !, ?, !!, ??\?, !? or ?!",
                         quote_span(word).text, MAX_GLYPH);
    return variation_append(line, (RecordItem){ITEM_GLYPH, .glyph = (int)glyph}) ||
           error_set(error, "out of memory");
}

static bool read_line(PgnReader *reader, RecordBuilder *builder, Error *error);

static bool read_variation(PgnReader *reader, RecordBuilder *builder, Error *error) {
    size_t opening_line = reader->lexer.line;
    RecordBuilder branch;
    if (!builder_branch(builder, &branch, error))
        return false;
    pgn_lexer_advance(&reader->lexer);
    if (!read_line(reader, &branch, error))
        return false;
    if (reader->lexer.kind == PGN_TOKEN_CLOSE)
        return true;
    reader->fault_line = opening_line;
    return error_set(error, "a variation is not closed");
}

/* `unnoted` is the turn whose note may come now, or NULL. */
static bool read_item(PgnReader *reader, RecordBuilder *builder, RecordItem *unnoted,
                      Error *error) {
    PgnLexer *lexer = &reader->lexer;
    switch (lexer->kind) {
    case PGN_TOKEN_WORD:
        return builder_play_token(builder, lexer->word, error);
    case PGN_TOKEN_GLYPH:
        return add_glyph(lexer->word, builder->line, error);
    case PGN_TOKEN_OPEN:
        return read_variation(reader, builder, error);
    case PGN_TOKEN_COMMENT:
        return (unnoted && !lexer->escaped && pgn_note_is_empty(&unnoted->note) &&
                pgn_note_read(text_span(&lexer->text), &unnoted->note)) ||
               add_comment(lexer, builder->line, error);
    default:
        return error_set(error, "%s", text_string(&lexer->text));
    }
}

/* Stops at the token that ends the line. */
static bool read_line(PgnReader *reader, RecordBuilder *builder, Error *error) {
    bool after_turn = false;
    for (PgnLexer *lexer = &reader->lexer;; pgn_lexer_advance(lexer)) {
        PgnTokenKind kind = lexer->kind;
        if (kind == PGN_TOKEN_END || kind == PGN_TOKEN_TAG || kind == PGN_TOKEN_CLOSE ||
            kind == PGN_TOKEN_RESULT)
            return true;
        size_t count = builder->line->count;
        reader->fault_line = lexer->line;
        if (!read_item(reader, builder, after_turn ? builder_last_turn(builder) : NULL, error) ||
            !count_items(reader, builder->line->count - count, error))
            return false;
        after_turn = kind == PGN_TOKEN_WORD || (after_turn && kind == PGN_TOKEN_GLYPH);
    }
}

static bool read_result(PgnReader *reader, const RecordBuilder *builder, GameRecord *tree,
                        Error *error) {
    PgnLexer *lexer = &reader->lexer;
    const char *tag = record_known_tag(tree, "Result");
    GameResult tagged = RESULT_UNFINISHED;
    GameResult written = RESULT_UNFINISHED;
    if (lexer->kind == PGN_TOKEN_CLOSE || lexer->kind == PGN_TOKEN_RESULT)
        reader->fault_line = lexer->line;
    if (lexer->kind == PGN_TOKEN_CLOSE)
        return error_set(error, "a variation ends that never began");
    if (tag && !game_result_read(span_trim(span_of(tag)), &tagged))
        return error_set(error, "the Result tag is %s, not 1-0, 0-1, 1/2-1/2 or *",
                         quote(tag).text);
    bool ended = lexer->kind == PGN_TOKEN_RESULT && game_result_read(lexer->word, &written);
    if (!ended && tagged != RESULT_UNFINISHED && record_result_at(tree, &builder->now) != tagged)
        return error_set(error, "the turns do not end in the result, %s: is the game cut short?",
                         game_result_name(tagged));
    if (tagged != RESULT_UNFINISHED && ended && written != tagged)
        return error_set(error, "the Result tag is %s, but the turns end in %s",
                         game_result_name(tagged), game_result_name(written));
    return builder_finish(builder, tree, ended ? &written : NULL, error);
}

/* Comments after the result go with the next game, unless they share its line or end the file. */
static bool read_trailer(PgnReader *reader, GameRecord *tree, Error *error) {
    PgnLexer *lexer = &reader->lexer;
    size_t result_line = lexer->line;
    if (lexer->kind == PGN_TOKEN_RESULT)
        pgn_lexer_advance(lexer);
    for (; lexer->kind == PGN_TOKEN_COMMENT; pgn_lexer_advance(lexer))
        if (!count_items(reader, 1, error) ||
            !add_comment(lexer, lexer->line == result_line ? &tree->main : &reader->heading, error))
            return false;
    if (lexer->kind != PGN_TOKEN_END)
        return true;
    for (size_t index = 0; index < reader->heading.count; index++)
        if (!variation_append_comment(&tree->main, span_of(reader->heading.items[index].comment)))
            return error_set(error, "out of memory");
    return true;
}

ReadStatus pgn_read(PgnReader *reader, GameRecord *tree, Error *error) {
    PgnLexer *lexer = &reader->lexer;
    if (lexer->kind == PGN_TOKEN_END)
        return READ_END;
    size_t first_line = lexer->line;
    tree->main = reader->heading;
    reader->heading = (Variation){0};
    reader->item_count = tree->main.count;
    lexer->size = 0;
    if (!read_tags(reader, tree, error)) {
        pgn_lexer_skip_game(lexer, !pgn_is_tag_line(lexer->rest) || lexer->kind == PGN_TOKEN_TAG);
        return READ_BAD_GAME;
    }
    if (lexer->kind == PGN_TOKEN_END && !tree->tag_count)
        return READ_END;
    reader->fault_line = first_line;
    if (record_start_from_tags(tree, reader->rules, error)) {
        RecordBuilder builder;
        builder_init(&builder, tree);
        if (read_line(reader, &builder, error) && read_result(reader, &builder, tree, error) &&
            read_trailer(reader, tree, error))
            return READ_GAME;
    }
    pgn_lexer_skip_game(lexer, false);
    return READ_BAD_GAME;
}
