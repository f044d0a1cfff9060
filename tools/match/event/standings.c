#include "tools/match/event/standings.h"

#include "tools/match/event/scoreboard.h"

#include <math.h>

enum { LARGEST_PERFORMANCE_GAP = 800, MAX_PASSES = 10000 };

static const double ELO_PER_LOGIT = 400 / M_LN10;
static const double SETTLED = 1e-9;

/* One step of Zermelo's iteration, for odds against an opponent whose strength is 1. */
static double refit(const Scoreboard *scoreboard, const double *strengths, int engine) {
    double points = 0.5;
    double weight = 1 / (strengths[engine] + 1);
    for (int other = 0; other < scoreboard->event->engine_count; other++) {
        WinDrawLoss score = scoreboard->scores[engine][other];
        points += wdl_points(score);
        weight += wdl_games(score) / (strengths[engine] + strengths[other]);
    }
    return points / weight;
}

/* Refits every engine, and moves the geometric mean to 1. Returns the largest change, in logits. */
static double refit_all(const Scoreboard *scoreboard, double *strengths) {
    int count = scoreboard->event->engine_count;
    double before[MAX_ENGINES];
    double mean_logit = 0;
    for (int engine = 0; engine < count; engine++) {
        before[engine] = strengths[engine];
        strengths[engine] = refit(scoreboard, strengths, engine);
        mean_logit += log(strengths[engine]) / count;
    }
    double change = 0;
    for (int engine = 0; engine < count; engine++) {
        strengths[engine] /= exp(mean_logit);
        change = fmax(change, fabs(log(strengths[engine] / before[engine])));
    }
    return change;
}

/* In logits, with the other ratings taken as known and draws as coin tosses: the first makes it
 * too narrow, and the second too wide. */
static double standard_error(const Scoreboard *scoreboard, const double *strengths, int engine) {
    double strength = strengths[engine];
    double information = strength / ((strength + 1) * (strength + 1));
    for (int other = 0; other < scoreboard->event->engine_count; other++) {
        double expected = strength / (strength + strengths[other]);
        information += wdl_games(scoreboard->scores[engine][other]) * expected * (1 - expected);
    }
    return 1 / sqrt(information);
}

void ratings_fit(const Scoreboard *scoreboard, EloEstimate ratings[MAX_ENGINES]) {
    double strengths[MAX_ENGINES];
    for (int engine = 0; engine < MAX_ENGINES; engine++)
        strengths[engine] = 1;
    for (int pass = 0; pass < MAX_PASSES; pass++)
        if (refit_all(scoreboard, strengths) < SETTLED)
            break;
    for (int engine = 0; engine < scoreboard->event->engine_count; engine++)
        ratings[engine] = (EloEstimate){ELO_PER_LOGIT * log(strengths[engine]),
                                        ELO_PER_LOGIT * QUANTILE_95 *
                                            standard_error(scoreboard, strengths, engine)};
}

const char *tiebreak_title(Tiebreak tiebreak) {
    static const char *const titles[TIEBREAKS] = {"Buchholz", "Sonneborn-Berger", "Progressive",
                                                  "Performance"};
    return titles[tiebreak];
}

TiebreakOrder tiebreak_default_order(void) {
    return (TiebreakOrder){
        {TIEBREAK_BUCHHOLZ, TIEBREAK_SONNEBORN_BERGER, TIEBREAK_PROGRESSIVE, TIEBREAK_PERFORMANCE},
        TIEBREAKS};
}

static bool find(Span name, Tiebreak *tiebreak) {
    if (span_is(name, "sb"))
        name = span_of(tiebreak_title(TIEBREAK_SONNEBORN_BERGER));
    for (*tiebreak = 0; *tiebreak < TIEBREAKS; ++*tiebreak)
        if (span_is(name, tiebreak_title(*tiebreak)))
            return true;
    return false;
}

bool tiebreak_read_order(Span list, TiebreakOrder *order, Error *error) {
    bool listed[TIEBREAKS] = {false};
    order->count = 0;
    if (span_is(list, "none"))
        return true;
    for (Span name; span_next_word(&list, ", ", &name);) {
        Tiebreak tiebreak;
        if (!find(name, &tiebreak))
            return error_set(error, "expected buchholz, sonneborn-berger, progressive or "
                                    "performance, parted by commas");
        if (listed[tiebreak])
            return error_set(error, "%s is there twice", quote_span(name).text);
        listed[tiebreak] = true;
        order->items[order->count++] = tiebreak;
    }
    return true;
}

/* Sums the points round by round, which also gives the byes and the progressive score. */
static void add_rounds(const Scoreboard *scoreboard, double *points, Standing *rows) {
    int rounds = scoreboard->size ? event_round_of(scoreboard->event, scoreboard->size - 1) + 1 : 0;
    for (int round = 0; round < rounds; round++) {
        scoreboard_add_round_points(scoreboard, round, points);
        for (int engine = 0; engine < scoreboard->event->engine_count; engine++)
            rows[engine].tiebreaks[TIEBREAK_PROGRESSIVE] += points[engine];
        int bye = scoreboard_bye(scoreboard, round);
        if (bye != NOBODY)
            rows[bye].byes++;
    }
}

static void weigh_opponents(const Scoreboard *scoreboard, const double *points,
                            const EloEstimate *ratings, Standing *row) {
    double opponent_points = 0;
    double opponent_ratings = 0;
    for (int other = 0; other < scoreboard->event->engine_count; other++) {
        WinDrawLoss score = scoreboard->scores[row->engine][other];
        opponent_points += wdl_games(score) * points[other];
        opponent_ratings += wdl_games(score) * ratings[other].value;
        row->tiebreaks[TIEBREAK_SONNEBORN_BERGER] += wdl_points(score) * points[other];
    }
    row->tiebreaks[TIEBREAK_BUCHHOLZ] = opponent_points / scoreboard->event->games;
    double gap = elo_of_score(wdl_share(row->score));
    gap = fmax(-LARGEST_PERFORMANCE_GAP, fmin(gap, LARGEST_PERFORMANCE_GAP));
    /* Whole points, so that what looks equal in the table is equal. */
    row->tiebreaks[TIEBREAK_PERFORMANCE] =
        (double)lround(opponent_ratings / int_max(wdl_games(row->score), 1) + gap);
}

/* Above 0 if `a` ranks before `b`, and 0 if nothing parts them. */
static double lead(const Standing *a, const Standing *b, EventFormat format, TiebreakOrder order) {
    double difference = format == FORMAT_GAUNTLET ? wdl_share(a->score) - wdl_share(b->score)
                                                  : a->points - b->points;
    for (int index = 0; difference == 0 && index < order.count; index++)
        difference = a->tiebreaks[order.items[index]] - b->tiebreaks[order.items[index]];
    return difference;
}

static void sort(const Event *event, TiebreakOrder order, Standing *rows) {
    for (int next = 1; next < event->engine_count; next++) {
        Standing row = rows[next];
        int place = next;
        for (; place > 0 && lead(&row, &rows[place - 1], event->format, order) > 0; place--)
            rows[place] = rows[place - 1];
        rows[place] = row;
    }
    for (int place = 0; place < event->engine_count; place++) {
        bool tied = place > 0 && lead(&rows[place - 1], &rows[place], event->format, order) == 0;
        rows[place].rank = tied ? rows[place - 1].rank : place + 1;
    }
}

void standings_rank(const Scoreboard *scoreboard, TiebreakOrder order, Standing rows[MAX_ENGINES]) {
    const Event *event = scoreboard->event;
    double points[MAX_ENGINES] = {0};
    EloEstimate ratings[MAX_ENGINES];
    ratings_fit(scoreboard, ratings);
    for (int engine = 0; engine < event->engine_count; engine++)
        rows[engine] = (Standing){.engine = engine,
                                  .score = scoreboard_score(scoreboard, engine),
                                  .rating = ratings[engine]};
    add_rounds(scoreboard, points, rows);
    for (int engine = 0; engine < event->engine_count; engine++)
        weigh_opponents(scoreboard, points, ratings, &rows[engine]);
    if (event->format == FORMAT_ARENA)
        scoreboard_arena_points(scoreboard, points);
    for (int engine = 0; engine < event->engine_count; engine++)
        rows[engine].points = points[engine];
    sort(event, order, rows);
}
