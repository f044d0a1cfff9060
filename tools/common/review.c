#include "tools/common/review.h"

#include "src/base/pattern.h"
#include "src/notation/notation.h"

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
    /* Material that costs less than this was given for something. */
    SACRIFICE_COST = 30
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
                                .score = int_clamp(info->score, -999999, 999999),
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

/* What the side to move could take: the units, if the engine has the `captures` command, and the
 * arsenals that are a move away. */
static void find_hanging(UciClient *client, const Position *position, Opinion *view) {
    static Pattern capture = {.source = "(?mi)^capture\\s++(\\w++)"};
    Text reply = {0};
    Error ignored;
    /* An engine of protocol 1.0, which has no such option, may choke on a command that is new. */
    if (uci_has_option(client, "HouseRules"))
        uci_query(client, "captures", &reply, &ignored);
    Match match;
    Square target = NO_SQUARE;
    for (Span rest = text_span(&reply); pattern_take(&capture, &rest, &match);)
        if (notation_read_square(match.groups[1], &target, &ignored) &&
            position_holds(position, side_other(position->turn.side), target))
            bitboard_add(&view->hanging, target);
    text_destroy(&reply);
    ActionList list;
    position_legal_actions(position, &list);
    Terrain arsenal = terrain_arsenal(side_other(position->turn.side));
    for (const Action *move = list.actions; move < list.actions + list.count; move++)
        if (move->kind == ACTION_MOVE && position_terrain(position, move->to) == arsenal &&
            position_effect(position, *move).kind == EFFECT_ARSENAL)
            bitboard_add(&view->hanging, move->to);
    FOR_EACH_SQUARE(square, &view->hanging)
    view->hanging_count++;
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
        /* A win is counted in the winner's turns, this one included. */
        bool winning = next->score.score_kind == SCORE_MATE && next->score.score <= 0;
        view->score.score = winning - next->score.score;
        view->chances = 1 - next->chances;
        find_hanging(reviewer->client, &after, view);
    }
    append_actions(&view->line, next->line.actions, next->line.count);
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

static int glyph_for_chances(const Opinion *best, const Opinion *played) {
    double loss = best->chances - played->chances;
    if (loss >= BLUNDER_LOSS)
        return GLYPH_BLUNDER;
    if (loss >= MISTAKE_LOSS || (is_mate(best->score, 1, 1) && !is_mate(played->score, 1, 1)))
        return GLYPH_MISTAKE;
    return loss >= DUBIOUS_LOSS ? GLYPH_DUBIOUS : 0;
}

static bool loses_to_reply(const Position *before, const PlayLine *line) {
    return explain_material(before, line, 2) < explain_material(before, line, 1);
}

/* Whether the turn gives away material that the best one keeps. A player wants to hear of that even
 * where the chances hardly move. */
static bool gives_away(const Position *before, const Opinion *best, const Opinion *played,
                       bool decided) {
    if (is_mate(played->score, 1, INT32_MAX) || is_mate(best->score, -INT32_MAX, 0))
        return false;
    bool costly = played->score.score_kind == SCORE_MATE || best->score.score_kind == SCORE_MATE ||
                  best->score.score - played->score.score >= SACRIFICE_COST;
    /* Scores mean little in a decided game, where the engine may not even bother to take. */
    if (played->hanging_count && !best->hanging_count)
        return costly || decided;
    return costly && loses_to_reply(before, &played->line) &&
           explain_material(before, &played->line, EXCHANGE_TURNS) <
               explain_material(before, &best->line, EXCHANGE_TURNS);
}

static int judge(const Position *before, const Opinion *expected, const Opinion *best,
                 const Opinion *played) {
    /* Scores swing with the side to move, so the loss must show against both views of the best. */
    int glyph = glyph_for_chances(expected, played) ? glyph_for_chances(best, played) : 0;
    bool decided = best->chances < DECIDED || played->chances > 1 - DECIDED;
    if ((glyph && glyph != GLYPH_DUBIOUS) || !gives_away(before, best, played, decided))
        return glyph;
    return decided || !loses_to_reply(before, &played->line) ? GLYPH_DUBIOUS : GLYPH_MISTAKE;
}

static void write_reason(const Position *before, const Opinion *best, const Opinion *played,
                         TurnReview *review) {
    Side side = before->turn.side;
    Text text = {0};
    explain_mistake(&text, before, &played->line, &best->line, &played->hanging);
    explain_missed_gain(&text, before, &played->line, &best->line);
    if (is_mate(best->score, 2, INT32_MAX) && !is_mate(played->score, 1, INT32_MAX))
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
    text_destroy(&text);
}

bool review_is_reason(const char *comment) {
    static Pattern ending = {.source = "'s chances (?:fall from \\d++% to|stay at) \\d++%\\.$"};
    return pattern_match(&ending, span_of(comment), NULL);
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

bool review_turn(Reviewer *reviewer, const Position *before, const Turn *played, TurnReview *review,
                 Error *error) {
    Opinion expected = reviewer->known;
    Opinion actual;
    bool known =
        reviewer->known_turn == before->turn.number && reviewer->known_key == position_key(before);
    reviewer->known_turn = 0;
    if ((!known && !consider(reviewer, before, &expected, error)) ||
        !weigh_turn(reviewer, before, played, &actual, &reviewer->known, error))
        return false;
    Position after = *before;
    record_play_turn(&after, played);
    reviewer->known_turn = after.turn.number;
    reviewer->known_key = position_key(&after);
    *review = (TurnReview){.score = actual.score,
                           .chances = actual.chances,
                           .best = first_turn(before, &expected.line),
                           .best_score = expected.score,
                           .best_chances = expected.chances};

    Position other = *before;
    record_play_turn(&other, &review->best);
    if (position_key(&other) == position_key(&after) ||
        (!actual.hanging_count && !loses_to_reply(before, &actual.line) &&
         !glyph_for_chances(&expected, &actual)))
        return true;
    Opinion best;
    if (!weigh_turn(reviewer, before, &review->best, &best, &(Opinion){0}, error) ||
        !lengthen(reviewer, before, &best.line, error) ||
        !lengthen(reviewer, before, &actual.line, error))
        return false;
    review->glyph = judge(before, &expected, &best, &actual);
    if (review->glyph) {
        review->best_score = best.score;
        review->best_chances = best.chances;
        write_reason(before, &best, &actual, review);
    }
    return true;
}
