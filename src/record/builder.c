#include "src/record/builder.h"

#include "src/game/legality.h"
#include "src/notation/notation.h"
#include "src/record/tags.h"

#include <inttypes.h>

/* A message traces no more of the way into nested variations than this. */
enum { NAMED_BRANCHES = 4 };

void builder_init(RecordBuilder *builder, GameRecord *tree) {
    *builder =
        (RecordBuilder){.now = *record_first_position(tree), .tree = tree, .line = &tree->main};
}

bool builder_branch(RecordBuilder *builder, RecordBuilder *branch, Error *error) {
    Variation *line = builder->line;
    if (!builder->turn_count)
        return error_set(error, "a variation must follow the turn that it replaces");
    if (builder->depth == MAX_RECORD_DEPTH)
        return error_set(error, "variations are nested more than %d deep", MAX_RECORD_DEPTH);
    if (!variation_append(line, (RecordItem){ITEM_VARIATION, .variation = {0}}))
        return error_set(error, "out of memory");
    *branch = (RecordBuilder){.now = builder->turn_start,
                              .tree = builder->tree,
                              .line = &line->items[line->count - 1].variation,
                              .parent = builder,
                              .depth = builder->depth + 1};
    return true;
}

RecordItem *builder_last_turn(const RecordBuilder *builder) {
    return builder->turn_count ? &builder->line->items[builder->last_turn] : NULL;
}

static bool refuse(const RecordBuilder *builder, Span token, const char *reason, Error *error) {
    error_set(error, "turn %" PRId64 ": illegal action %s: %s", builder->now.turn.number,
              quote_span(token).text, reason);
    if (!builder->parent)
        return error_prefix(error, "main line, ");
    for (int named = 0; builder->parent; builder = builder->parent, named++) {
        if (named == NAMED_BRANCHES)
            return error_prefix(error, "..., ");
        error_prefix(error, "variation at turn %" PRId64 ", ",
                     builder->parent->turn_start.turn.number);
    }
    return false;
}

/* Returns NULL, or the reason why not. */
static const char *play(RecordBuilder *builder, Action action) {
    Position *now = &builder->now;
    bool over = record_result_at(builder->tree, now) != RESULT_UNFINISHED;
    const char *reason = over ? "the game is over" : legality_refusal(now, action);
    if (reason)
        return reason;
    if (!builder->turn_count || now->turn.number != builder->turn_start.turn.number) {
        if (!variation_append(builder->line, (RecordItem){.kind = ITEM_TURN}))
            return "out of memory";
        builder->last_turn = builder->line->count - 1;
        builder->turn_count++;
        builder->turn_start = *now;
    }
    Turn *turn = &builder->line->items[builder->last_turn].turn;
    turn->actions[turn->count++] = action;
    game_kernel(simd_best())->play(now, action);
    return NULL;
}

bool builder_play(RecordBuilder *builder, Action action, Error *error) {
    const char *reason = NULL;
    if (builder->turn_count == MAX_RECORD_ITEMS &&
        builder->now.turn.number != builder->turn_start.turn.number)
        return error_set(error, "the game has more than %d turns", MAX_RECORD_ITEMS);
    if (legality_implies_pass(&builder->now, action))
        reason = play(builder, action_plain(ACTION_PASS));
    if (!reason)
        reason = play(builder, action);
    return !reason || refuse(builder, span_of(notation_action(action).text), reason, error);
}

bool builder_play_token(RecordBuilder *builder, Span token, Error *error) {
    Action action;
    if (!notation_read_action(token, &action, error))
        return refuse(builder, token, error->message, error);
    return builder_play(builder, action, error);
}

bool builder_finish(const RecordBuilder *builder, GameRecord *tree, const GameResult *stated,
                    Error *error) {
    GameResult shown = game_result_of(builder->now.outcome);
    tree->result = stated ? *stated : record_result_at(tree, &builder->now);
    if (shown != RESULT_UNFINISHED && tree->result != RESULT_UNFINISHED && tree->result != shown)
        return error_set(error, "the result is given as %s, but the game ends %s by %s",
                         game_result_name(tree->result), game_result_name(shown),
                         outcome_condition_name(builder->now.outcome.condition));
    return record_complete_tags(tree) || error_set(error, "out of memory");
}
