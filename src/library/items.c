/* A record's turns, comments, glyphs and variations as one flat list, in both directions. Neither
 * recurses, since a caller's stack may be small. */
#include "src/base/utf8.h"
#include "src/library/guard.h"
#include "src/library/objects.h"
#include "src/library/values.h"
#include "src/platform/memory.h"
#include "src/record/builder.h"

#include <assert.h>

static_assert((int)MARENGO_ITEM_OPEN == (int)ITEM_VARIATION, "the kinds are the record's");
static_assert((int)MARENGO_SCORE_MATE == (int)SCORE_MATE, "the kinds are the note's");

/* The most that a note can be read back with. */
enum { MAX_NOTE_NUMBER = 999999999 };
#define MAX_NOTE_MILLISECONDS INT64_C(999999999999999)

static MarengoItem describe_item(const RecordItem *item) {
    MarengoItem flat = {.kind = (int)item->kind, .milliseconds = MARENGO_NONE};
    if (item->kind == ITEM_COMMENT)
        flat.comment = item->comment;
    if (item->kind == ITEM_GLYPH)
        flat.glyph = item->glyph;
    if (item->kind != ITEM_TURN)
        return flat;
    for (; flat.action_count < item->turn.count; flat.action_count++)
        flat.actions[flat.action_count] = library_pack(item->turn.actions[flat.action_count]);
    flat.score_kind = (int)item->note.score_kind;
    flat.score = item->note.score;
    flat.depth = item->note.depth;
    if (item->note.timed && item->note.milliseconds >= 0)
        flat.milliseconds = item->note.milliseconds;
    return flat;
}

int64_t marengo_record_items(const MarengoRecord *record, MarengoItem *items, size_t capacity) {
    if (!record || (capacity && !items))
        return MARENGO_NONE;
    struct Cursor {
        const Variation *line;
        size_t next;
    } open[MAX_RECORD_DEPTH + 1] = {{&record->record.main, 0}};
    size_t count = 0;
    for (struct Cursor *at = open; at > open || at->next < at->line->count; count++) {
        MarengoItem flat = {.kind = MARENGO_ITEM_CLOSE};
        if (at->next < at->line->count) {
            const RecordItem *item = &at->line->items[at->next++];
            flat = describe_item(item);
            if (item->kind == ITEM_VARIATION)
                *++at = (struct Cursor){&item->variation, 0};
        } else {
            at--;
        }
        if (count < capacity)
            items[count] = flat;
    }
    return (int64_t)count;
}

static bool add_turn(RecordBuilder *builder, const MarengoItem *item, Error *error) {
    if (item->action_count < 1 || item->action_count > MARENGO_TURN_ACTIONS)
        return error_set(error, "a turn has from 1 to %d actions", MARENGO_TURN_ACTIONS);
    if (item->score_kind < 0 || item->score_kind > MARENGO_SCORE_MATE ||
        llabs(item->score) > MAX_NOTE_NUMBER || item->depth < 0 || item->depth > MAX_NOTE_NUMBER ||
        item->milliseconds > MAX_NOTE_MILLISECONDS)
        return error_set(error, "a turn's score, depth or time is out of range");
    size_t before = builder->turn_count;
    for (int index = 0; index < item->action_count; index++) {
        Action action;
        if (!library_unpack(item->actions[index], &action) || action.kind > ACTION_PASS)
            return error_set(error, "a turn holds only moves, an attack or a pass");
        if (!builder_play(builder, action, error))
            return false;
    }
    RecordItem *turn = builder_last_turn(builder);
    if (builder->turn_count != before + 1 || turn->turn.count != item->action_count)
        return error_set(error, "turn %zu of a line is not one turn, or follows an unfinished one",
                         before + 1);
    turn->note = (TurnNote){(ScoreKind)item->score_kind, item->score, item->depth,
                            item->milliseconds >= 0, int64_max(item->milliseconds, 0)};
    return true;
}

static bool add_remark(Variation *line, const MarengoItem *item, Error *error) {
    bool is_glyph = item->kind == MARENGO_ITEM_GLYPH;
    if (is_glyph && (item->glyph < 0 || item->glyph > MAX_GLYPH))
        return error_set(error, "a glyph is a number from 0 to %d", MAX_GLYPH);
    if (!is_glyph && (!item->comment || !utf8_is_valid(span_of(item->comment))))
        return error_set(error, "a comment must be UTF-8");
    if (is_glyph)
        variation_append(line, (RecordItem){ITEM_GLYPH, .glyph = item->glyph});
    else
        variation_append_comment(line, span_of(item->comment));
    return true;
}

/* `open` has a builder for each depth. */
static bool add_items(RecordBuilder *open, const MarengoItem *items, size_t count, Error *error) {
    RecordBuilder *at = open;
    size_t kept = 0;
    for (const MarengoItem *item = items; item < items + count; item++) {
        bool sound = true;
        if (item->kind == MARENGO_ITEM_TURN)
            sound = add_turn(at, item, error);
        else if (item->kind == MARENGO_ITEM_COMMENT || item->kind == MARENGO_ITEM_GLYPH)
            sound = add_remark(at->line, item, error);
        else if (item->kind == MARENGO_ITEM_OPEN)
            sound = builder_branch(at, at + 1, error);
        else if (item->kind != MARENGO_ITEM_CLOSE || at == open)
            sound = error_set(error, "an item is of no kind, or closes no variation");
        if (!sound)
            return false;
        at += (item->kind == MARENGO_ITEM_OPEN) - (item->kind == MARENGO_ITEM_CLOSE);
        kept += item->kind != MARENGO_ITEM_CLOSE;
        if (kept > MAX_RECORD_ITEMS)
            return error_set(error, "a record has at most %d items", MAX_RECORD_ITEMS);
    }
    return at == open || error_set(error, "a variation is not closed");
}

static size_t count_depths(const MarengoItem *items, size_t count) {
    size_t depths = 1;
    for (size_t index = 0; index < count && depths <= MAX_RECORD_DEPTH; index++)
        depths += items[index].kind == MARENGO_ITEM_OPEN;
    return depths;
}

/* A result that the board showed goes with the turns. One that was only declared stays. */
static GameResult settle_result(const GameRecord *old, const GameRecord *fresh) {
    GameResult shown = record_result_at(fresh, game_position(fresh->game));
    GameResult was_shown = record_result_at(old, game_position(old->game));
    bool declared = old->result != was_shown && old->result != RESULT_UNFINISHED;
    return declared && (shown == RESULT_UNFINISHED || shown == was_shown) &&
                   !outcome_is_over(game_position(fresh->game)->outcome)
               ? old->result
               : shown;
}

static bool rebuild(GameRecord *fresh, const GameRecord *old, const MarengoItem *items,
                    size_t count, Error *error) {
    Setup first;
    position_describe(record_first_position(old), &first);
    record_restart(fresh, &first, old->rules);
    record_set_turn_limit(fresh, old->turn_limit);
    RecordBuilder *open = memory_aligned(count_depths(items, count), sizeof *open);
    builder_init(open, fresh);
    bool sound = add_items(open, items, count, error);
    memory_free(open);
    return sound;
}

bool marengo_record_set_items(MarengoRecord *record, const MarengoItem *items, size_t count,
                              MarengoError *error) {
    LIBRARY_GUARD(error, false);
    if (!library_require(record && (items || !count), error))
        return false;
    GameRecord *old = &record->record;
    SCOPED(GameRecord) fresh = {0};
    Error reason;
    bool sound = rebuild(&fresh, old, items, count, &reason);
    if (sound) {
        GameResult result = settle_result(old, &fresh);
        GameRecord replaced = *old;
        old->main = fresh.main;
        old->game = fresh.game;
        fresh.main = replaced.main;
        fresh.game = replaced.game;
        sound = record_set_result(old, result, &reason);
    }
    return sound || library_fail(error, reason.message);
}
