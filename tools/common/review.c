#include "tools/common/review.h"

#include "tools/common/uci_search.h"

#include <math.h>
#include <stdio.h>

/* Chances lost. In a level game they stand for half an infantry, one, and two. */
static const double DUBIOUS_LOSS = 0.05;
static const double MISTAKE_LOSS = 0.10;
static const double BLUNDER_LOSS = 0.20;

/* A game is as good as decided where the chances are this near to 0 or 1. */
static const double DECIDED = 0.05;

enum {
    LOGISTIC_SCALE = 230,
    /* Material is counted after a turn, the reply, and the chance to take back. */
    EXCHANGE_TURNS = 3,
    /* Scores that are closer than this count as equal. */
    SCORE_MARGIN = 30,
    LARGEST_SCORE = 999999
};

double review_chances(TurnNote score) {
    if (score.score_kind == SCORE_MATE)
        return score.score > 0;
    return 1 / (1 + exp(-(double)score.score / LOGISTIC_SCALE));
}

void review_begin_game(Reviewer *reviewer, RuleChoice rules, int64_t turn_limit) {
    reviewer->turn_limit = turn_limit;
    reviewer->known_turn = 0;
    reviewer->client->wants_lines = true;
    uci_offer_option(reviewer->client, "UCI_ShowWDL", "true");
    uci_new_game(reviewer->client, rules, turn_limit);
}

static void append_actions(PlayLine *line, const Action *actions, int count) {
    for (int index = 0; index < count && line->count < MAX_LINE_ACTIONS; index++)
        line->actions[line->count++] = actions[index];
}

/* The best line, if it starts with the turn that the engine chose, and else that turn alone. */
static PlayLine line_of(const UciSearch *search) {
    const Turn *turn = &search->turn;
    bool agrees = search->line_count && search->lines->length >= turn->count;
    for (int index = 0; agrees && index < turn->count; index++)
        agrees = action_equal(search->lines->actions[index], turn->actions[index]);
    PlayLine line = {0};
    append_actions(&line, agrees ? search->lines->actions : turn->actions,
                   agrees ? search->lines->length : turn->count);
    return line;
}

static bool consider(Reviewer *reviewer, const Position *position, Opinion *opinion, Error *error) {
    UciClient *client = reviewer->client;
    uci_set_position(client, position);
    if (!uci_search(client, &reviewer->limits, error) &&
        (client->fault != FAULT_CRASH || !uci_search(client, &reviewer->limits, error)))
        return false;
    const SearchInfo *info = &client->search.info;
    if (info->score_kind == SCORE_NONE)
        return error_set(error, "the engine gives no score");
    opinion->score = (TurnNote){.score_kind = info->score_kind,
                                .score = int_clamp(info->score, -LARGEST_SCORE, LARGEST_SCORE),
                                .depth = int_clamp(info->depth, 0, 9999)};
    double games = (double)info->wdl[0] + info->wdl[1] + info->wdl[2];
    opinion->chances = info->has_wdl && games > 0 && info->score_kind == SCORE_CENTI
                           ? fmin(fmax((info->wdl[0] + info->wdl[1] / 2.0) / games, 0), 1)
                           : review_chances(opinion->score);
    opinion->line = line_of(&client->search);
    return true;
}

static bool is_open(const Reviewer *reviewer, const Position *position) {
    return !outcome_is_over(position->outcome) &&
           (!reviewer->turn_limit || position->turn.number <= reviewer->turn_limit);
}

/* Notes the turn if it is legal, and destroys something new with its last action. */
static void add_capture(Opinion *view, const Position *position, Turn turn) {
    Position now = *position;
    for (int index = 0; index < turn.count - 1; index++)
        if (position_try(&now, turn.actions[index]) || now.turn.side != position->turn.side)
            return;
    Action last = turn.actions[turn.count - 1];
    Position after = now;
    if (position_try(&after, last) || bitboard_has(&view->hanging, last.to))
        return;
    ActionEffect effect = position_effect(&now, last);
    if (effect.kind != EFFECT_ARSENAL && effect.removed == NO_SQUARE)
        return;
    if (after.turn.side == now.turn.side && !outcome_is_over(after.outcome))
        turn.actions[turn.count++] = action_plain(ACTION_PASS);
    bitboard_add(&view->hanging, last.to);
    if (view->capture_count < MAX_TRIED_CAPTURES)
        view->captures[view->capture_count++] = turn;
}

/* What the side to move could take: the arsenals that are a move away, and the units, if the engine
 * has the `captures` command. */
static void find_hanging(UciClient *client, const Position *position, Opinion *view) {
    ActionList list;
    position_legal_actions(position, &list);
    Terrain arsenal = terrain_arsenal(side_other(position->turn.side));
    for (const Action *move = list.actions; move < list.actions + list.count; move++)
        if (move->kind == ACTION_MOVE && position_terrain(position, move->to) == arsenal)
            add_capture(view, position, (Turn){1, {*move}});
    SCOPED(Text) reply = {0};
    Error ignored;
    /* An engine of protocol 1.0, which has no such option, may choke on a command that is new. */
    if (uci_has_option(client, "HouseRules"))
        uci_query(client, "captures", &reply, &ignored);
    ReportedThreat capture;
    for (Span rest = text_span(&reply); reply_take_threat(&rest, &capture);)
        if (capture.turn.actions[capture.turn.count - 1].kind == ACTION_ATTACK)
            add_capture(view, position, capture.turn);
}

/* Makes the other side's view of its reply the view of the turn before it. */
static void take_reply(Opinion *view, const Opinion *reply) {
    /* A win is counted in the winner's turns, this one included. */
    bool winning = reply->score.score_kind == SCORE_MATE && reply->score.score <= 0;
    view->score = reply->score;
    view->score.score = winning - reply->score.score;
    view->chances = 1 - reply->chances;
}

/* The mover's view of a turn, from the position after it. The line starts with that turn. `next`
 * gets the view of whoever moves there, if the game goes on. */
static bool weigh_turn(Reviewer *reviewer, const Position *before, const Turn *turn, Opinion *view,
                       Opinion *next, Error *error) {
    Position after = *before;
    record_play_turn(&after, turn);
    *view = (Opinion){.score.score_kind = SCORE_CENTI};
    append_actions(&view->line, turn->actions, turn->count);
    if (!is_open(reviewer, &after)) {
        if (outcome_is_win(after.outcome))
            view->score = (TurnNote){.score_kind = SCORE_MATE,
                                     .score = after.outcome.winner == before->turn.side ? 1 : -1};
        view->chances = review_chances(view->score);
        return true;
    }
    if (!consider(reviewer, &after, next, error))
        return false;
    view->score = next->score;
    view->chances = next->chances;
    if (after.turn.side != before->turn.side) {
        take_reply(view, next);
        find_hanging(reviewer->client, &after, view);
    }
    append_actions(&view->line, next->line.actions, next->line.count);
    return true;
}

static bool loses_to_reply(const Position *before, const PlayLine *line) {
    return explain_material(before, line, 2) < explain_material(before, line, 1);
}

/* A short search may pass over a capture, so each is played out. `taken` becomes the view of the
 * turn after the capture that is worst for the mover, or stays the same as `view`. */
static bool try_captures(Reviewer *reviewer, const Position *before, const Turn *turn,
                         const Opinion *view, Opinion *taken, Error *error) {
    Position after = *before;
    record_play_turn(&after, turn);
    *taken = *view;
    int count = loses_to_reply(before, &view->line) ? 0 : view->capture_count;
    for (int index = 0; index < count; index++) {
        Opinion reply;
        if (!weigh_turn(reviewer, &after, &view->captures[index], &reply, &(Opinion){0}, error))
            return false;
        if (index && 1 - reply.chances >= taken->chances)
            continue;
        take_reply(taken, &reply);
        taken->line.count = turn->count;
        append_actions(&taken->line, reply.line.actions, reply.line.count);
    }
    return true;
}

/* Searches on from the end of a line that is too short to count material by. */
static bool lengthen(Reviewer *reviewer, const Position *start, PlayLine *line, Error *error) {
    Position end = *start;
    for (int played = 0;;) {
        while (played < line->count)
            position_play(&end, line->actions[played++]);
        if (end.turn.number >= start->turn.number + EXCHANGE_TURNS || !is_open(reviewer, &end))
            return true;
        Opinion further;
        if (!consider(reviewer, &end, &further, error))
            return false;
        append_actions(line, further.line.actions, further.line.count);
    }
}

static bool is_mate(TurnNote score, int low, int high) {
    return score.score_kind == SCORE_MATE && score.score >= low && score.score <= high;
}

static bool is_win(TurnNote score) {
    return is_mate(score, 1, INT32_MAX);
}

static int glyph_for_chances(const Opinion *best, const Opinion *played) {
    double loss = best->chances - played->chances;
    if (loss >= BLUNDER_LOSS)
        return GLYPH_BLUNDER;
    if (loss >= MISTAKE_LOSS || (is_mate(best->score, 1, 1) && !is_mate(played->score, 1, 1)))
        return GLYPH_MISTAKE;
    return loss >= DUBIOUS_LOSS ? GLYPH_DUBIOUS : 0;
}

/* A faster win ranks above a slower one. */
static int rank_of(TurnNote score) {
    if (score.score_kind != SCORE_MATE)
        return score.score;
    return score.score > 0 ? 2 * LARGEST_SCORE - SCORE_MARGIN * int_min(score.score, 1000)
                           : -LARGEST_SCORE;
}

static bool scores_above(const Opinion *view, const Opinion *other) {
    return rank_of(view->score) - rank_of(other->score) >= SCORE_MARGIN;
}

/* The views of one turn. */
typedef struct {
    Opinion expected; /* before it */
    Opinion best;     /* after the engine's own turn */
    Opinion played;   /* after it */
    Opinion taken;    /* after it and the reply's best capture, if there is one */
    bool drops_win;   /* there was a forced win before it, and is none after */
} Views;

/* For a turn that leaves open what the best one keeps. A player wants to hear of that even where
 * the chances hardly move. */
static int glyph_for_material(const Position *before, const Views *views) {
    const Opinion *best = &views->best;
    const Opinion *taken = &views->taken;
    if (is_mate(best->score, -INT32_MAX, 0) || !loses_to_reply(before, &taken->line))
        return 0;
    int kept = explain_material(before, &taken->line, EXCHANGE_TURNS);
    bool behind = kept < explain_material(before, &best->line, EXCHANGE_TURNS);
    bool lost = best->chances < DECIDED;
    if (behind && !is_win(views->played.score) && !is_win(taken->score)) {
        if (scores_above(best, taken))
            return lost ? GLYPH_DUBIOUS : GLYPH_MISTAKE;
        /* A sacrifice has to score above both views of the best. That means little once the game is
         * decided. */
        bool pays = !lost && taken->chances <= 1 - DECIDED && scores_above(taken, best) &&
                    !scores_above(&views->expected, taken);
        if (kept < 0 && !pays)
            return GLYPH_DUBIOUS;
    }
    bool worse = scores_above(best, &views->played) ||
                 (is_win(views->expected.score) && scores_above(&views->expected, &views->played));
    return worse && !best->capture_count ? GLYPH_DUBIOUS : 0;
}

static void write_reason(const Position *before, const Opinion *best, const Opinion *played,
                         TurnReview *review) {
    Side side = before->turn.side;
    SCOPED(Text) text = {0};
    explain_mistake(&text, before, &played->line, &best->line, &played->hanging);
    explain_missed_gain(&text, before, &played->line, &best->line);
    if (is_mate(best->score, 2, INT32_MAX) && scores_above(best, played))
        text_printf(&text, "%s had a forced win in %d turns. ", side_title(side),
                    best->score.score);
    if (is_mate(played->score, -INT32_MAX, -2))
        text_printf(&text, "%s now has a forced win in %d turns. ", side_title(side_other(side)),
                    -played->score.score);
    if (!text.length)
        text_append(&text, "Nothing is lost at once, but the position gets worse. ");
    long from = lround(100 * best->chances);
    long to = lround(100 * played->chances);
    if (to < from)
        text_printf(&text, "%s's chances fall from %ld%% to %ld%%.", side_title(side), from, to);
    else
        text_printf(&text, "%s's chances stay at %ld%%.", side_title(side), to);
    snprintf(review->reason, sizeof review->reason, "%s", text_string(&text));
}

static void judge(const Position *before, const Views *views, TurnReview *review) {
    const Opinion *best = &views->best;
    Opinion worst = views->taken.chances <= views->played.chances ? views->taken : views->played;
    /* Scores swing with the side to move, so the loss must show against both views of the best. */
    int glyph = glyph_for_chances(&views->expected, &worst) ? glyph_for_chances(best, &worst) : 0;
    if (views->drops_win && !glyph)
        glyph = GLYPH_DUBIOUS;
    int for_material = glyph_for_material(before, views);
    review->glyph = for_material && (!glyph || glyph == GLYPH_DUBIOUS) ? for_material : glyph;
    if (!review->glyph)
        return;
    review->score = worst.score;
    review->chances = worst.chances;
    review->best_score = best->score;
    review->best_chances = best->chances;
    /* A capture that is answered by another is an exchange, and is told as a possibility. */
    if (explain_material(before, &views->taken.line, EXCHANGE_TURNS) < 0)
        worst.line = views->taken.line;
    write_reason(before, best, &worst, review);
}

static Turn first_turn(const Position *start, const PlayLine *line) {
    Turn turn = {0};
    for (Position now = *start;
         turn.count < line->count && now.turn.number == start->turn.number;) {
        turn.actions[turn.count] = line->actions[turn.count];
        position_play(&now, turn.actions[turn.count++]);
    }
    return turn;
}

/* A side sees its own forced win much sooner than the other sees the loss. So whether a win has
 * gone is asked of the winner, after the reply. */
static bool check_win(Reviewer *reviewer, const Position *before, Views *views, Error *error) {
    if (!is_win(views->expected.score) || is_win(views->played.score))
        return true;
    const PlayLine *line = &views->played.line;
    Position next = *before;
    for (int index = 0; index < line->count && next.turn.number < before->turn.number + 2; index++)
        position_play(&next, line->actions[index]);
    Opinion later = {0};
    if (is_open(reviewer, &next) && next.turn.side == before->turn.side &&
        !consider(reviewer, &next, &later, error))
        return false;
    views->drops_win = !is_win(later.score);
    return true;
}

bool review_turn(Reviewer *reviewer, const Position *before, const Turn *played, TurnReview *review,
                 Error *error) {
    Views views = {.expected = reviewer->known};
    bool known =
        reviewer->known_turn == before->turn.number && reviewer->known_key == position_key(before);
    reviewer->known_turn = 0;
    if ((!known && !consider(reviewer, before, &views.expected, error)) ||
        !weigh_turn(reviewer, before, played, &views.played, &reviewer->known, error))
        return false;
    Position after = *before;
    record_play_turn(&after, played);
    reviewer->known_turn = after.turn.number;
    reviewer->known_key = position_key(&after);
    *review = (TurnReview){.score = views.played.score,
                           .chances = views.played.chances,
                           .best = first_turn(before, &views.expected.line),
                           .best_score = views.expected.score,
                           .best_chances = views.expected.chances};

    Position other = *before;
    record_play_turn(&other, &review->best);
    if (position_key(&other) == position_key(&after))
        return true;
    if (!check_win(reviewer, before, &views, error))
        return false;
    if (!views.drops_win && !views.played.capture_count &&
        !loses_to_reply(before, &views.played.line) &&
        !glyph_for_chances(&views.expected, &views.played))
        return true;
    if (!weigh_turn(reviewer, before, &review->best, &views.best, &(Opinion){0}, error) ||
        !try_captures(reviewer, before, played, &views.played, &views.taken, error) ||
        !lengthen(reviewer, before, &views.best.line, error) ||
        !lengthen(reviewer, before, &views.taken.line, error))
        return false;
    if (views.drops_win && !is_win(views.best.score)) {
        views.best.score = views.expected.score;
        views.best.chances = views.expected.chances;
    }
    judge(before, &views, review);
    return true;
}
