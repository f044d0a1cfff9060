#include "src/record/pgn/pgn_read.h"

#include "src/platform/memory.h"
#include "src/record/builder.h"

/* A line that is being read. Open variations lie on the heap: each holds two positions, and the
 * library runs on its callers' threads, whose stacks may be small. */
typedef struct OpenLine {
    RecordBuilder builder;
    Numbering numbering;
    size_t opened_on; /* a line of the file */
    struct OpenLine *parent;
} OpenLine;

void pgn_reader_start(PgnReader *reader, LineReader *stream) {
    reader->lexer.stream = stream;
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

static bool add_tag(Tags *tags, Span name, Span value, Error *error) {
    if (tags->count == MAX_RECORD_TAGS)
        return error_set(error, "the game has more than %d tags", MAX_RECORD_TAGS);
    bool single = tag_is_binding(name) || span_is(name, "Result");
    if (single && tags_get(tags, quote_span(name).text))
        return error_set(error, "the game has two %s tags", quote_span(name).text);
    tags_insert(tags, tags->count, name, value);
    return true;
}

static bool add_position(const PgnLexer *lexer, Tags *tags, Error *error) {
    return (!lexer->text.length || add_tag(tags, span_of("FEN"), text_span(&lexer->text), error)) &&
           (!lexer->name.length ||
            add_tag(tags, span_of("Opening"), text_span(&lexer->name), error));
}

/* Reads the tags, and the line that gives a position. `found` tells whether there were any. */
static bool read_header(PgnReader *reader, GameRecord *record, bool *found, Error *error) {
    for (PgnLexer *lexer = &reader->lexer;; pgn_lexer_advance(lexer)) {
        reader->fault_line = lexer->line;
        if (!*found)
            reader->first_line = lexer->line;
        if (lexer->kind == PGN_TOKEN_FAULT)
            return error_set(error, "%s", text_string(&lexer->text));
        if (lexer->kind == PGN_TOKEN_POSITION && !tags_get(&record->tags, "FEN")) {
            *found = true;
            lexer->tagged = record->tags.count;
            if (!add_position(lexer, &record->tags, error))
                return false;
            pgn_lexer_advance(lexer);
            return true;
        }
        if (lexer->kind != PGN_TOKEN_TAG && lexer->kind != PGN_TOKEN_COMMENT)
            return true;
        *found |= lexer->kind == PGN_TOKEN_TAG;
        Span text = text_span(&lexer->text);
        if (lexer->kind == PGN_TOKEN_TAG
                ? !add_tag(&record->tags, text_span(&lexer->name), text, error)
                : !count_items(reader, 1, error))
            return false;
        if (lexer->kind == PGN_TOKEN_COMMENT)
            variation_append_comment(&record->main, text);
    }
}

/* Adds the file's shared tags, and gives each synonym's value to the usual tag. */
static void settle_tags(const PgnReader *reader, Tags *tags) {
    const Tags *shared = reader->shared_tags;
    for (size_t index = 0; shared && index < shared->count; index++)
        if (!tags_get(tags, shared->items[index].name))
            tags_set(tags, shared->items[index].name, shared->items[index].value);
    for (Tag *tag = tags->items; tags->count && tag < tags->items + tags->count; tag++) {
        const char *usual = tag_usual_name(span_of(tag->name));
        if (!usual || tags_get(tags, usual))
            continue;
        char *name = span_copy(span_of(usual));
        free(tag->name);
        tag->name = name;
    }
}

static bool add_glyph(Span word, Variation *line, Error *error) {
    int64_t glyph = GLYPH_DUBIOUS;
    while (glyph && !span_is(word, glyph_suffix((int)glyph)))
        glyph--;
    if (!glyph && !number_parse(span_after(word, 1), 0, MAX_GLYPH, &glyph))
        return error_set(error, "%s is not a glyph: write $0 to $%d, !, ?, !!, ??\?, !? or ?!",
                         quote_span(word).text, MAX_GLYPH);
    variation_append(line, (RecordItem){ITEM_GLYPH, .glyph = (int)glyph});
    return true;
}

static bool add_action(const TypedAction *typed, RecordBuilder *builder, Numbering *numbering,
                       Error *error) {
    Turn actions = {1, {typed->action}};
    const char *reason =
        builder->record->game ? typed_expand(typed, &builder->now, numbering, &actions) : NULL;
    return reason ? builder_refuse(builder, typed->text, reason, error)
                  : builder_play_all(builder, &actions, error);
}

/* `unnoted` is the turn whose note may come now, or NULL. */
static void add_note_or_comment(const PgnLexer *lexer, Variation *line, RecordItem *unnoted) {
    Span comment = text_span(&lexer->text);
    bool noted = unnoted && !lexer->escaped && note_is_empty(&unnoted->note) &&
                 note_take(&comment, &unnoted->note);
    if (!noted || comment.length)
        variation_append_comment(line, comment);
}

static bool starts_next_game(PgnReader *reader, const RecordBuilder *builder) {
    const PgnLexer *lexer = &reader->lexer;
    if (!reader->game_per_line || !lexer->starts_line || lexer->tagged || builder->parent ||
        lexer->line == reader->first_line)
        return false;
    Action action = lexer->typed.action;
    if (action.kind == ACTION_MOVE && square_row(action.from) >= ROWS / 2)
        reader->game_per_line = false;
    return reader->game_per_line;
}

/* Stops at the token that ends the line, or opens a variation. */
static bool read_items(PgnReader *reader, OpenLine *open, Error *error) {
    RecordBuilder *builder = &open->builder;
    bool after_turn = false;
    for (PgnLexer *lexer = &reader->lexer;; pgn_lexer_advance(lexer)) {
        PgnTokenKind kind = lexer->kind;
        size_t count = builder->line->count;
        size_t last_fault_line = reader->fault_line;
        bool sound = true;
        lexer->skims = false;
        reader->fault_line = lexer->line;
        if (kind == PGN_TOKEN_ACTION && !starts_next_game(reader, builder))
            sound = add_action(&lexer->typed, builder, &open->numbering, error);
        else if (kind == PGN_TOKEN_COMMENT)
            add_note_or_comment(lexer, builder->line,
                                after_turn ? builder_last_turn(builder) : NULL);
        else if (kind == PGN_TOKEN_GLYPH)
            sound = add_glyph(text_span(&lexer->text), builder->line, error);
        else if (kind == PGN_TOKEN_WORD)
            sound = builder_refuse(builder, lexer->typed.text, text_string(&lexer->text), error);
        else if (kind == PGN_TOKEN_FAULT)
            sound = error_set(error, "%s", text_string(&lexer->text));
        else {
            reader->fault_line = last_fault_line;
            return true;
        }
        if (!sound || !count_items(reader, builder->line->count - count, error))
            return false;
        after_turn = kind == PGN_TOKEN_ACTION || (after_turn && kind == PGN_TOKEN_GLYPH);
        lexer->skims = reader->skims && builder->turn_count && !reader->game_per_line;
    }
}

static bool open_variation(PgnReader *reader, OpenLine **open, Error *error) {
    OpenLine *parent = *open;
    OpenLine *branch = memory_aligned(1, sizeof *branch);
    branch->parent = parent;
    branch->opened_on = reader->fault_line = reader->lexer.line;
    *open = branch;
    return builder_branch(&parent->builder, &branch->builder, error) &&
           count_items(reader, 1, error);
}

static void leave_variation(OpenLine **open) {
    OpenLine *branch = *open;
    *open = branch->parent;
    memory_free(branch);
}

static bool close_variation(PgnReader *reader, OpenLine **open, Error *error) {
    PgnLexer *lexer = &reader->lexer;
    /* A variation may say how it would have ended. */
    if (lexer->kind == PGN_TOKEN_RESULT) {
        variation_append_comment((*open)->builder.line, span_of(game_result_name(lexer->result)));
        pgn_lexer_advance(lexer);
    }
    if (lexer->kind != PGN_TOKEN_CLOSE) {
        reader->fault_line = (*open)->opened_on;
        return error_set(error, "a variation is not closed");
    }
    leave_variation(open);
    return true;
}

/* Stops at the token that ends the main line. */
static bool read_lines(PgnReader *reader, GameRecord *record, Error *error) {
    OpenLine main_line = {0};
    OpenLine *open = &main_line;
    builder_init(&main_line.builder, record);
    while (read_items(reader, open, error)) {
        bool opens = reader->lexer.kind == PGN_TOKEN_OPEN;
        if (!opens && open == &main_line)
            return true;
        if (!(opens ? open_variation : close_variation)(reader, &open, error))
            break;
        pgn_lexer_advance(&reader->lexer);
    }
    while (open != &main_line)
        leave_variation(&open);
    return false;
}

static bool read_result_tag(const Tags *tags, GameResult *result, Error *error) {
    const char *tag = tags_known(tags, "Result");
    return !tag || game_result_read(span_of(tag), result) ||
           error_set(error, "the Result tag is %s, not 1-0, 0-1, 1/2-1/2 or *", quote(tag).text);
}

/* PGN repeats the result after the turns, which shows that none are missing. */
static bool read_result(PgnReader *reader, GameRecord *record, GameResult tagged, Error *error) {
    const PgnLexer *lexer = &reader->lexer;
    if (lexer->kind == PGN_TOKEN_CLOSE || lexer->kind == PGN_TOKEN_RESULT)
        reader->fault_line = lexer->line;
    if (lexer->kind == PGN_TOKEN_CLOSE)
        return error_set(error, "a variation ends that never began");
    if (lexer->kind == PGN_TOKEN_RESULT) {
        if (tagged != RESULT_UNFINISHED && lexer->result != tagged)
            return error_set(error, "the Result tag is %s, but the turns end in %s",
                             game_result_name(tagged), game_result_name(lexer->result));
        return record_set_result(record, lexer->result, error);
    }
    GameResult shown = record->game ? game_result_of(game_outcome(record->game)) : tagged;
    if (tagged == RESULT_UNFINISHED || tagged == shown)
        return record_set_result(record, shown, error);
    if (reader->shared_tags && tags_get(reader->shared_tags, "Result"))
        return record_set_result(record, tagged, error);
    return error_set(error, "the turns do not end in the result, %s: is the game cut short?",
                     game_result_name(tagged));
}

/* Comments after the result go with the next game, unless they share its line or end the file. */
static bool read_trailer(PgnReader *reader, GameRecord *record, Error *error) {
    PgnLexer *lexer = &reader->lexer;
    size_t result_line = lexer->line;
    if (lexer->kind == PGN_TOKEN_RESULT)
        pgn_lexer_advance(lexer);
    for (; lexer->kind == PGN_TOKEN_COMMENT; pgn_lexer_advance(lexer)) {
        if (!count_items(reader, 1, error))
            return false;
        variation_append_comment(lexer->line == result_line ? &record->main : &reader->heading,
                                 text_span(&lexer->text));
    }
    for (size_t index = 0; lexer->kind == PGN_TOKEN_END && index < reader->heading.count; index++)
        variation_append_comment(&record->main, span_of(reader->heading.items[index].comment));
    return true;
}

static bool read_movetext(PgnReader *reader, GameRecord *record, Error *error) {
    GameResult tagged = RESULT_UNFINISHED;
    reader->fault_line = reader->first_line;
    settle_tags(reader, &record->tags);
    if (!read_result_tag(&record->tags, &tagged, error) ||
        !record_init_from_tags(record, reader->rules, reader->unchecked || reader->skims, error))
        return false;
    return read_lines(reader, record, error) && read_result(reader, record, tagged, error) &&
           read_trailer(reader, record, error);
}

bool pgn_read_record(PgnReader *reader, GameRecord *record, bool *end, Error *error) {
    PgnLexer *lexer = &reader->lexer;
    bool has_header = false;
    record->main = reader->heading;
    reader->heading = (Variation){0};
    reader->item_count = record->main.count;
    lexer->size = 0;
    if (!read_header(reader, record, &has_header, error)) {
        pgn_lexer_skip_game(lexer, !pgn_is_tag_line(lexer->rest) || lexer->kind == PGN_TOKEN_TAG);
        return false;
    }
    *end = lexer->kind == PGN_TOKEN_END && !has_header;
    if (*end || read_movetext(reader, record, error))
        return true;
    pgn_lexer_skip_game(lexer, false);
    return false;
}
