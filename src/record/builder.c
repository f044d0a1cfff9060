#include "src/record/builder.h"

#include "src/notation/notation.h"

#include <inttypes.h>

/* A message traces no more of the way into nested variations than this. */
enum { NAMED_BRANCHES = 4 };

void builder_init(RecordBuilder *builder, GameRecord *record) {
    *builder = (RecordBuilder){.record = record, .line = &record->main};
    if (!record->game)
        return;
    builder->now = *record_first_position(record);
    for (const RecordItem *item = NULL; (item = variation_next_turn(builder->line, item));) {
        builder->turn_start = builder->now;
        builder->last_turn = (size_t)(item - builder->line->items);
        builder->turn_count++;
        record_play_turn(&builder->now, &item->turn);
    }
    builder->now = *game_position(record->game);
}

bool builder_branch(RecordBuilder *builder, RecordBuilder *branch, Error *error) {
    Variation *line = builder->line;
    if (!builder->turn_count)
        return error_set(error, "a variation must follow the turn that it replaces");
    if (builder->depth == MAX_RECORD_DEPTH)
        return error_set(error, "variations are nested more than %d deep", MAX_RECORD_DEPTH);
    variation_append(line, (RecordItem){ITEM_VARIATION, .variation = {0}});
    *branch = (RecordBuilder){.now = builder->turn_start,
                              .record = builder->record,
                              .line = &line->items[line->count - 1].variation,
                              .parent = builder,
                              .depth = builder->depth + 1};
    return true;
}

RecordItem *builder_last_turn(const RecordBuilder *builder) {
    return builder->turn_count ? &builder->line->items[builder->last_turn] : NULL;
}

bool builder_refuse(const RecordBuilder *builder, Span action, const char *reason, Error *error) {
    error_set(error, "illegal action %s: %s", quote_span(action).text, reason);
    if (!builder->record->game)
        return false;
    error_prefix(error, "turn %" PRId64 ": ", builder->now.turn.number);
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

/* Unchecked, only a pass, an attack or a sixth action shows where a turn ends. */
static bool is_turn_open(const RecordBuilder *builder) {
    if (!builder->turn_count)
        return false;
    if (builder->record->game)
        return builder->now.turn.number == builder->turn_start.turn.number;
    const Turn *turn = &builder_last_turn(builder)->turn;
    return turn->count <= MOVES_PER_TURN && turn->actions[turn->count - 1].kind == ACTION_MOVE;
}

/* These two return NULL, or the reason why not. */

static const char *append(RecordBuilder *builder, Action action) {
    if (!is_turn_open(builder)) {
        if (builder->turn_count == MAX_RECORD_ITEMS)
            return "the game has more than 1000000 turns";
        variation_append(builder->line, (RecordItem){.kind = ITEM_TURN});
        builder->last_turn = builder->line->count - 1;
        builder->turn_count++;
        position_copy(&builder->turn_start, &builder->now);
    }
    Turn *turn = &builder_last_turn(builder)->turn;
    turn->actions[turn->count++] = action;
    return NULL;
}

static const char *play(RecordBuilder *builder, Action action) {
    bool over = record_result_at(builder->record, &builder->now) != RESULT_UNFINISHED;
    const char *reason = over ? "the game is over" : legality_refusal(&builder->now, action);
    if (!reason && action.kind <= ACTION_PASS)
        reason = append(builder, action);
    if (reason)
        return reason;
    position_play(&builder->now, action);
    if (!builder->parent)
        game_append(builder->record->game, action);
    return NULL;
}

bool builder_play(RecordBuilder *builder, Action action, Error *error) {
    bool checked = builder->record->game;
    const char *reason = NULL;
    if (checked && legality_implies_pass(&builder->now, action))
        reason = play(builder, action_plain(ACTION_PASS));
    if (!reason)
        reason = checked ? play(builder, action) : append(builder, action);
    return !reason || builder_refuse(builder, span_of(notation_action(action).text), reason, error);
}

bool builder_play_all(RecordBuilder *builder, const Turn *actions, Error *error) {
    for (int index = 0; index < actions->count; index++)
        if (!builder_play(builder, actions->actions[index], error))
            return false;
    return true;
}
