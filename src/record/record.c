#include "src/record/record.h"

#include "src/base/array.h"

static void item_destroy(RecordItem *item) {
    if (item->kind == ITEM_COMMENT)
        free(item->comment);
    else if (item->kind == ITEM_VARIATION)
        variation_destroy(&item->variation);
}

void variation_destroy(Variation *line) {
    for (size_t index = 0; index < line->count; index++)
        item_destroy(&line->items[index]);
    free(line->items);
    *line = (Variation){0};
}

void record_destroy(GameRecord *tree) {
    for (size_t index = 0; index < tree->tag_count; index++) {
        free(tree->tags[index].name);
        free(tree->tags[index].value);
    }
    free(tree->tags);
    game_destroy(tree->start);
    variation_destroy(&tree->main);
    *tree = (GameRecord){0};
}

bool variation_append(Variation *line, RecordItem item) {
    RecordItem *grown = array_reserve(line->items, &line->capacity, line->count + 1, sizeof *grown);
    if (!grown) {
        item_destroy(&item);
        return false;
    }
    line->items = grown;
    line->items[line->count++] = item;
    return true;
}

bool variation_append_comment(Variation *line, Span comment) {
    if (!variation_append(line, (RecordItem){ITEM_COMMENT, .comment = NULL}))
        return false;
    char *copy = strndup(comment.start, comment.length);
    line->items[line->count - 1].comment = copy;
    line->count -= !copy;
    return copy != NULL;
}

size_t variation_count(const Variation *line, RecordItemKind kind) {
    size_t count = 0;
    for (size_t index = 0; index < line->count; index++)
        count += line->items[index].kind == kind;
    return count;
}

void record_play_turn(Position *position, const Turn *turn) {
    const GameKernel *kernel = game_kernel(simd_best());
    for (int index = 0; index < turn->count; index++)
        kernel->play(position, turn->actions[index]);
}

GameResult record_result_at(const GameRecord *tree, const Position *position) {
    if (!outcome_is_over(position->outcome) && tree->turn_limit &&
        position->turn.number > tree->turn_limit)
        return RESULT_DRAW;
    return game_result_of(position->outcome);
}

Game *record_main_game(const GameRecord *tree) {
    Setup setup;
    position_describe(record_first_position(tree), &setup);
    Game *game = game_create(&setup, rules_of_choice(tree->rules));
    for (size_t index = 0; game && index < tree->main.count; index++) {
        const RecordItem *item = &tree->main.items[index];
        Refusal refusal;
        if (item->kind == ITEM_TURN &&
            !game_play(game, item->turn.actions, (size_t)item->turn.count, &refusal)) {
            game_destroy(game);
            return NULL;
        }
    }
    if (game)
        game_set_turn_limit(game, tree->turn_limit);
    return game;
}

GameResult game_result_of(Outcome outcome) {
    if (outcome_is_win(outcome))
        return outcome.winner == NORTH ? RESULT_NORTH_WINS : RESULT_SOUTH_WINS;
    return outcome_is_over(outcome) ? RESULT_DRAW : RESULT_UNFINISHED;
}

const char *game_result_name(GameResult result) {
    static const char *const names[] = {[RESULT_UNFINISHED] = "*",
                                        [RESULT_NORTH_WINS] = "1-0",
                                        [RESULT_SOUTH_WINS] = "0-1",
                                        [RESULT_DRAW] = "1/2-1/2"};
    return names[result];
}

bool game_result_read(Span name, GameResult *result) {
    if (span_is(name, "½-½"))
        name = span_of(game_result_name(RESULT_DRAW));
    for (GameResult known = RESULT_UNFINISHED; known <= RESULT_DRAW; known++) {
        if (span_is(name, game_result_name(known))) {
            *result = known;
            return true;
        }
    }
    return false;
}

const char *glyph_suffix(int glyph) {
    static const char *const suffixes[] = {NULL, "!", "?", "!!", "??", "!?", "?!"};
    return glyph <= GLYPH_DUBIOUS ? suffixes[glyph] : NULL;
}
