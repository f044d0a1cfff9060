#include "tools/record/annotate.h"

#include "src/record/verdict.h"
#include "tools/common/console.h"

#include <inttypes.h>

static bool starts_with_turn(const Variation *line, const Turn *turn) {
    const RecordItem *first = variation_next_turn(line, NULL);
    return first && record_same_turn(&first->turn, turn);
}

static void move_item(Variation *line, RecordItem *item) {
    RecordItem moved = *item;
    item->kind = ITEM_GLYPH; /* which owns nothing */
    variation_append(line, moved);
}

/* `items` are a turn of `old` and all that is said of it. An earlier review's verdict gives way,
 * and a judgement or a variation of the user's stands. */
static void write_up(Variation *line, const Variation *old, RecordItem *items, size_t count,
                     const TurnReview *review) {
    Verdict earlier = items->kind == ITEM_TURN ? verdict_find(old, items) : (Verdict){0};
    int glyph = review->glyph;
    const Turn *better = review->glyph ? &review->best : NULL;
    for (const RecordItem *item = items + 1; item < items + count; item++) {
        if (verdict_owns(&earlier, item))
            continue;
        if (item->kind == ITEM_GLYPH && glyph_suffix(item->glyph))
            glyph = 0;
        if (item->kind == ITEM_VARIATION && starts_with_turn(&item->variation, &review->best))
            better = NULL;
    }
    move_item(line, items);
    if (glyph)
        variation_append(line, (RecordItem){ITEM_GLYPH, .glyph = glyph});
    RecordItem *item = items + 1;
    for (; item < items + count && item->kind != ITEM_VARIATION; item++)
        if (!verdict_owns(&earlier, item))
            move_item(line, item);
    if (review->glyph)
        verdict_append_reason(line, glyph, better, span_of(review->reason));
    for (; item < items + count; item++)
        if (!verdict_owns(&earlier, item))
            move_item(line, item);
    if (!better)
        return;
    Variation instead = {0};
    variation_append(&instead,
                     (RecordItem){ITEM_TURN, .turn = *better, .note = review->best_score});
    variation_append(line, (RecordItem){ITEM_VARIATION, .variation = instead});
}

typedef struct {
    Reviewer *reviewer;
    int64_t number;
    Variation annotated;
    size_t marked[GLYPH_DUBIOUS + 1];
} Annotation;

static void show_progress(const Annotation *work, size_t done, size_t total) {
    static const char bar[] = "##############################..............................";
    enum { WIDTH = sizeof bar / 2 };
    if (!total)
        return;
    SCOPED(char) *line = string_printf("game %" PRId64 " [%.*s] %zu/%zu turns", work->number, WIDTH,
                                       bar + WIDTH - WIDTH * done / total, done, total);
    console_show_progress(line, done == total);
}

static bool review_line(Annotation *work, const Position *first, Variation *line, Error *error) {
    Position position = *first;
    size_t total = variation_count(line, ITEM_TURN);
    show_progress(work, 0, total);
    for (size_t index = 0, done = 0, count = 1; index < line->count; index += count) {
        RecordItem *items = &line->items[index];
        TurnReview review = {0};
        for (count = 1; index + count < line->count && items[count].kind != ITEM_TURN;)
            count++;
        if (items->kind == ITEM_TURN) {
            if (!review_turn(work->reviewer, &position, &items->turn, &review, error))
                return error_prefix(error, "turn %" PRId64 ": ", position.turn.number);
            record_play_turn(&position, &items->turn);
            review.score.timed = items->note.timed;
            review.score.milliseconds = items->note.milliseconds;
            items->note = review.score;
            show_progress(work, ++done, total);
        }
        work->marked[review.glyph]++;
        write_up(&work->annotated, line, items, count, &review);
    }
    return true;
}

bool annotate_game(Reviewer *reviewer, GameRecord *record, int64_t number, Error *error) {
    Annotation work = {.reviewer = reviewer, .number = number};
    UciClient *client = reviewer->client;
    review_begin_game(reviewer, record->rules, record->turn_limit);
    bool done = uci_prepare(client, error) &&
                (review_line(&work, record_first_position(record), &record->main, error) ||
                 error_prefix(error, "game %" PRId64 ": ", number));
    variation_destroy(&record->main);
    record->main = work.annotated;
    if (!done)
        return client->fault == FAULT_TIMEOUT &&
               error_set(error, "%s; --timeout allows it longer", error->message);
    const size_t *marked = work.marked;
    console_notice("game %" PRId64 ": %zu blunder%s, %zu mistake%s, %zu dubious turn%s", number,
                   marked[GLYPH_BLUNDER], plural(marked[GLYPH_BLUNDER]), marked[GLYPH_MISTAKE],
                   plural(marked[GLYPH_MISTAKE]), marked[GLYPH_DUBIOUS],
                   plural(marked[GLYPH_DUBIOUS]));
    if (*client->name.text && !tags_known(&record->tags, "Annotator"))
        tags_set(&record->tags, "Annotator", client->name.text);
    return true;
}
