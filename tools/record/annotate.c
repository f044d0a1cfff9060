#include "tools/record/annotate.h"

#include "tools/record/judgement.h"

#include <inttypes.h>

typedef struct {
    Position position; /* before the next turn */
    Opinion opinion;   /* of that position */
    Analyst *analyst;
    Variation annotated;
    size_t marked[GLYPH_DUBIOUS + 1];
} Review;

/* What is to be said of one turn. */
typedef struct {
    int glyph;
    RecordItem better;
} Finding;

/* Scores the turn that led to `after`, for its mover. */
static bool score_turn(Analyst *analyst, Side mover, const Position *after, Opinion *next,
                       TurnNote *score, Error *error) {
    GameResult result = record_result_at(analyst->record, after);
    if (result == RESULT_DRAW) {
        *score = (TurnNote){.score_kind = SCORE_CENTI};
    } else if (result != RESULT_UNFINISHED) {
        *score =
            (TurnNote){.score_kind = SCORE_MATE, .score = after->outcome.winner == mover ? 1 : -1};
    } else {
        if (!analyst_consider(analyst, after, next, error))
            return false;
        *score = after->turn.side == mover ? next->score : judgement_before_reply(next->score);
    }
    return true;
}

/* Scores swing with the side to move, so a turn is marked only if it is also worse than the
 * engine's own when both are looked at in the same way: from the position after them. */
static bool examine(Review *review, RecordItem *played, Finding *finding, Error *error) {
    Side mover = review->position.turn.side;
    Opinion advice = review->opinion;
    Position other = review->position;
    TurnNote score;
    record_play_turn(&other, &advice.best);
    record_play_turn(&review->position, &played->turn);
    if (!score_turn(review->analyst, mover, &review->position, &review->opinion, &score, error))
        return false;
    score.timed = played->note.timed;
    score.milliseconds = played->note.milliseconds;
    played->note = score;
    *finding = (Finding){.better = {ITEM_TURN, .turn = advice.best}};
    if (!judgement_glyph(advice.score, score) ||
        position_key(&other) == position_key(&review->position))
        return true;
    TurnNote *best = &finding->better.note;
    if (!score_turn(review->analyst, mover, &other, &(Opinion){0}, best, error))
        return false;
    finding->glyph = judgement_glyph(*best, score);
    return true;
}

static bool starts_with_turn(const Variation *line, const Turn *turn) {
    for (size_t index = 0; index < line->count; index++) {
        const RecordItem *item = &line->items[index];
        if (item->kind != ITEM_TURN)
            continue;
        bool same = item->turn.count == turn->count;
        for (int action = 0; same && action < turn->count; action++)
            same = action_equal(item->turn.actions[action], turn->actions[action]);
        return same;
    }
    return false;
}

static bool move_item(Variation *line, RecordItem *item) {
    RecordItem moved = *item;
    item->kind = ITEM_GLYPH; /* which owns nothing */
    return variation_append(line, moved);
}

/* `items` are a turn and all that is said of it. A judgement that is there already stands. */
static bool write_up(Variation *line, RecordItem *items, size_t count, const Finding *finding) {
    bool judged = !finding->glyph;
    bool shown = !finding->glyph;
    for (size_t index = 1; index < count; index++) {
        const RecordItem *item = &items[index];
        judged |= item->kind == ITEM_GLYPH && glyph_suffix(item->glyph);
        shown |= item->kind == ITEM_VARIATION &&
                 starts_with_turn(&item->variation, &finding->better.turn);
    }
    bool done =
        move_item(line, items) &&
        (judged || variation_append(line, (RecordItem){ITEM_GLYPH, .glyph = finding->glyph}));
    for (size_t index = 1; done && index < count; index++)
        done = move_item(line, &items[index]);
    Variation better = {0};
    return done &&
           (shown || (variation_append(&better, finding->better) &&
                      variation_append(line, (RecordItem){ITEM_VARIATION, .variation = better})));
}

static bool review_line(Review *review, Variation *line, int64_t number, Console *console,
                        Error *error) {
    size_t total = variation_count(line, ITEM_TURN);
    console_progress(console, number, 0, total);
    if (total && !analyst_consider(review->analyst, &review->position, &review->opinion, error))
        return false;
    for (size_t index = 0, done = 0, count = 1; index < line->count; index += count) {
        RecordItem *items = &line->items[index];
        int64_t turn = review->position.turn.number;
        Finding finding = {0};
        for (count = 1; index + count < line->count && items[count].kind != ITEM_TURN;)
            count++;
        if (items->kind == ITEM_TURN) {
            if (!examine(review, items, &finding, error))
                return error_prefix(error, "turn %" PRId64 ": ", turn);
            console_progress(console, number, ++done, total);
        }
        review->marked[finding.glyph]++;
        if (!write_up(&review->annotated, items, count, &finding))
            return error_set(error, "out of memory");
    }
    return true;
}

bool annotate_game(Analyst *analyst, GameRecord *record, int64_t number, Console *console,
                   Error *error) {
    Review review = {.position = *record_first_position(record), .analyst = analyst};
    if (!analyst_begin_game(analyst, record, error))
        return false;
    bool done = review_line(&review, &record->main, number, console, error);
    variation_destroy(&record->main);
    record->main = review.annotated;
    if (!done)
        return error_prefix(error, "game %" PRId64 ": ", number);
    const size_t *marked = review.marked;
    console_notice(console, "game %" PRId64 ": %zu blunder%s, %zu mistake%s, %zu dubious turn%s",
                   number, marked[GLYPH_BLUNDER], plural(marked[GLYPH_BLUNDER]),
                   marked[GLYPH_MISTAKE], plural(marked[GLYPH_MISTAKE]), marked[GLYPH_DUBIOUS],
                   plural(marked[GLYPH_DUBIOUS]));
    const char *name = client_engine_name(analyst->client);
    return !*name || tags_known(&record->tags, "Annotator") ||
           tags_set(&record->tags, "Annotator", name) || error_set(error, "out of memory");
}
