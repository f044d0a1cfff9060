#include "tools/record/convert.h"

#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/record/document/document.h"
#include "src/record/pgn/pgn_write.h"
#include "src/record/tags.h"
#include "tools/record/document_tags.h"

/* The kinds of item come first, with a turn standing for its note. */
enum { LOST_TAGS = ITEM_VARIATION + 1, LOST_RULES, LOST_RESULT, LOSSES };

static void count_losses(Converter *converter, const GameRecord *tree) {
    bool list = converter->format == FORMAT_MOVES;
    Position last = *record_first_position(tree);
    for (size_t index = 0; index < tree->main.count; index++) {
        const RecordItem *item = &tree->main.items[index];
        if (item->kind == ITEM_TURN)
            record_play_turn(&last, &item->turn);
        if (item->kind != ITEM_TURN || !pgn_note_is_empty(&item->note))
            converter->lost |= bit(item->kind);
    }
    for (size_t index = 0; index < tree->tag_count; index++) {
        const char *name = tree->tags[index].name;
        bool kept = list ? record_tag_is_binding(span_of(name)) || span_is(span_of(name), "Result")
                         : tag_fits_document(name);
        if (!kept && record_known_tag(tree, name))
            converter->lost |= bit(LOST_TAGS);
    }
    if (list && rules_of_choice(tree->rules) != rules_of_preset(PRESET_STANDARD))
        converter->lost |= bit(LOST_RULES);
    if (list && tree->result != game_result_of(last.outcome))
        converter->lost |= bit(LOST_RESULT);
}

static bool write_document(const GameRecord *tree, Text *text, Error *error) {
    static const ActionKind causes[] = {[RESULT_NORTH_WINS] = ACTION_SOUTH_SURRENDERS,
                                        [RESULT_SOUTH_WINS] = ACTION_NORTH_SURRENDERS,
                                        [RESULT_DRAW] = ACTION_AGREE_DRAW};
    Metadata metadata = {0};
    Game *game = record_main_game(tree);
    bool done = game && tags_to_metadata(tree, &metadata);
    if (done && tree->result != RESULT_UNFINISHED &&
        !outcome_is_over(game_position(game)->outcome)) {
        Action ending = action_plain(causes[tree->result]);
        game_set_turn_limit(game, 0);
        done = game_play(game, &ending, 1, &(Refusal){0});
    }
    done = done ? document_write(text, game, tree->rules, &metadata, error)
                : error_set(error, "out of memory");
    metadata_destroy(&metadata);
    game_destroy(game);
    return done &&
           (text->length <= DOCUMENT_SIZE_LIMIT ||
            error_set(error, "the document would take more than the %d MiB that can be loaded",
                      DOCUMENT_SIZE_LIMIT / MEBIBYTE));
}

static bool starts_at_startpos(const GameRecord *tree) {
    const Position *first = record_first_position(tree);
    Game *start = deployment_start_game(tree->rules);
    bool same = start && first->turn.number == 1 &&
                position_key(first) == position_key(game_position(start));
    game_destroy(start);
    return same;
}

/* Among several games, each line has to say where it starts. */
static void name_first_position(Text *text) {
    Text named = {0};
    text_append(&named, "startpos moves ");
    text_append_span(&named, text_span(text));
    named.failed |= text->failed;
    text_destroy(text);
    *text = named;
}

static void write_list(Converter *converter, const GameRecord *tree, Text *text) {
    bool usual = starts_at_startpos(tree);
    if (converter->bare)
        name_first_position(text);
    converter->bare = usual && !converter->game_count && variation_count(&tree->main, ITEM_TURN);
    if (!usual)
        kfen_write(text, record_first_position(tree));
    else if (!converter->bare)
        text_append(text, "startpos");
    const char *separator = converter->bare ? "" : " moves ";
    for (size_t index = 0; index < tree->main.count; index++) {
        const RecordItem *item = &tree->main.items[index];
        if (item->kind != ITEM_TURN)
            continue;
        text_append(text, separator);
        notation_write_actions(text, item->turn.actions, (size_t)item->turn.count, ' ');
        separator = " ";
    }
    text_append_char(text, '\n');
}

bool convert_game(Converter *converter, const GameRecord *tree, Text *text, Error *error) {
    if (converter->format == FORMAT_KFEN && converter->game_count)
        return error_set(error, "a KFEN document holds one game: choose it with --game N");
    if (converter->format == FORMAT_PGN)
        pgn_write_tree(text, tree);
    else if (converter->format == FORMAT_MOVES)
        write_list(converter, tree, text);
    else if (!write_document(tree, text, error))
        return false;
    if (converter->format != FORMAT_PGN)
        count_losses(converter, tree);
    converter->game_count++;
    return true;
}

void convert_tell_losses(const Converter *converter, Console *console) {
    static const char *const names[LOSSES] = {[ITEM_TURN] = "scores and times",
                                              [ITEM_COMMENT] = "comments",
                                              [ITEM_GLYPH] = "glyphs",
                                              [ITEM_VARIATION] = "variations",
                                              [LOST_TAGS] = "some tags",
                                              [LOST_RULES] = "the rules",
                                              [LOST_RESULT] =
                                                  "results that the board does not show"};
    Text list = {0};
    FOR_EACH_BIT (loss, converter->lost)
        text_printf(&list, "%s%s", list.length ? ", " : "", names[loss]);
    if (list.length)
        console_notice(console, "left out, since only PGN holds them: %s", text_string(&list));
    text_destroy(&list);
}
