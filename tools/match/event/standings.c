#include "tools/match/event/standings.h"

#include "tools/match/event/points.h"
#include "tools/match/event/ratings.h"

#include <math.h>

enum { LARGEST_PERFORMANCE_GAP = 800 };

/* Sums the points round by round, which also gives the byes and the progressive score. */
static void add_rounds(const Ledger *ledger, double *points, Standing *rows) {
    int rounds = ledger->size ? plan_round_of(ledger->plan, ledger->size - 1) + 1 : 0;
    for (int round = 0; round < rounds; round++) {
        points_add_round(ledger, round, points);
        for (int engine = 0; engine < ledger->plan->engine_count; engine++)
            rows[engine].tiebreaks[TIEBREAK_PROGRESSIVE] += points[engine];
        int bye = points_bye(ledger, round);
        if (bye != NOBODY)
            rows[bye].byes++;
    }
}

static void weigh_opponents(const Ledger *ledger, const double *points, const Estimate *ratings,
                            Standing *row) {
    double opponent_points = 0;
    double opponent_ratings = 0;
    for (int other = 0; other < ledger->plan->engine_count; other++) {
        Score score = ledger->scores[row->engine][other];
        opponent_points += score_games(score) * points[other];
        opponent_ratings += score_games(score) * ratings[other].value;
        row->tiebreaks[TIEBREAK_SONNEBORN_BERGER] += score_points(score) * points[other];
    }
    row->tiebreaks[TIEBREAK_BUCHHOLZ] = opponent_points / ledger->plan->games;
    double gap = elo_of_score(score_share(row->score));
    gap = fmax(-LARGEST_PERFORMANCE_GAP, fmin(gap, LARGEST_PERFORMANCE_GAP));
    /* Whole points, so that what looks equal in the table is equal. */
    row->tiebreaks[TIEBREAK_PERFORMANCE] =
        (double)lround(opponent_ratings / int_max(score_games(row->score), 1) + gap);
}

/* Above 0 if `a` ranks before `b`, and 0 if nothing parts them. */
static double lead(const Standing *a, const Standing *b, Format format, TiebreakOrder order) {
    double difference = format == FORMAT_GAUNTLET ? score_share(a->score) - score_share(b->score)
                                                  : a->points - b->points;
    for (int index = 0; difference == 0 && index < order.count; index++)
        difference = a->tiebreaks[order.items[index]] - b->tiebreaks[order.items[index]];
    return difference;
}

static void sort(const Plan *plan, TiebreakOrder order, Standing *rows) {
    for (int next = 1; next < plan->engine_count; next++) {
        Standing row = rows[next];
        int place = next;
        for (; place > 0 && lead(&row, &rows[place - 1], plan->format, order) > 0; place--)
            rows[place] = rows[place - 1];
        rows[place] = row;
    }
    for (int place = 0; place < plan->engine_count; place++) {
        bool tied = place > 0 && lead(&rows[place - 1], &rows[place], plan->format, order) == 0;
        rows[place].rank = tied ? rows[place - 1].rank : place + 1;
    }
}

void standings_rank(const Ledger *ledger, TiebreakOrder order, Standing rows[MAX_ENGINES]) {
    const Plan *plan = ledger->plan;
    double points[MAX_ENGINES] = {0};
    Estimate ratings[MAX_ENGINES];
    ratings_fit(ledger, ratings);
    for (int engine = 0; engine < plan->engine_count; engine++)
        rows[engine] = (Standing){
            .engine = engine, .score = ledger_score(ledger, engine), .rating = ratings[engine]};
    add_rounds(ledger, points, rows);
    for (int engine = 0; engine < plan->engine_count; engine++)
        weigh_opponents(ledger, points, ratings, &rows[engine]);
    if (plan->format == FORMAT_ARENA)
        points_of_arena(ledger, points);
    for (int engine = 0; engine < plan->engine_count; engine++)
        rows[engine].points = points[engine];
    sort(plan, order, rows);
}
