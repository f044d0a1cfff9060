#include "tools/match/report/json_report.h"

#include "src/base/json.h"

enum { REPORT_VERSION = 1, DIGITS = 10 };

static json_t *score_json(WinDrawLoss score) {
    return json_pack("{si si si}", "wins", score.wins, "draws", score.draws, "losses",
                     score.losses);
}

/* The counts, followed by the keys of `more`. */
static json_t *score_with(WinDrawLoss score, json_t *more) {
    json_t *object = score_json(score);
    if (json_object_update_new(object, more) != 0)
        heap_exhausted();
    return object;
}

static json_t *elo_json(EloEstimate elo) {
    return json_pack("{sf sf}", "value", elo.value, "margin", elo.margin);
}

static json_t *endings_json(const int counts[ENDINGS]) {
    json_t *object = json_object();
    for (Ending ending = ENDING_BY_RULES_FIRST; ending < ENDINGS; ending++)
        if (counts[ending])
            json_put(object, ending_name(ending), json_integer(counts[ending]));
    return object;
}

static json_t *engine_json(const Scoreboard *scoreboard, const Standing *row, TiebreakOrder order,
                           const Totals *totals) {
    json_t *against = json_array();
    json_t *tiebreaks = json_object();
    for (int other = 0; other < scoreboard->event->engine_count; other++)
        json_add(against, score_json(scoreboard->scores[row->engine][other]));
    for (const Tiebreak *item = order.items; item < order.items + order.count; item++)
        json_put(tiebreaks, tiebreak_title(*item), json_real(row->tiebreaks[*item]));
    json_t *more =
        json_pack("{ss si sf si so so so so}", "name", scoreboard->event->names[row->engine],
                  "rank", row->rank, "points", row->points, "byes", row->byes, "rating",
                  elo_json(row->rating), "tiebreaks", tiebreaks, "forfeits",
                  endings_json(totals->faults[row->engine]), "against", against);
    return score_with(row->score, more);
}

static json_t *engines_json(const Scoreboard *scoreboard, TiebreakOrder order,
                            const Totals *totals) {
    Standing rows[MAX_ENGINES];
    standings_rank(scoreboard, order, rows);
    json_t *engines = json_array();
    for (int engine = 0; engine < scoreboard->event->engine_count; engine++) {
        const Standing *row = rows;
        while (row->engine != engine)
            row++;
        json_add(engines, engine_json(scoreboard, row, order, totals));
    }
    return engines;
}

static json_t *sprt_json(const Sprt *sprt, const Tally *tally) {
    static const char *const verdicts[] = {[SPRT_ACCEPT_H0] = "H0", [SPRT_ACCEPT_H1] = "H1"};
    SprtReport report = sprt_report(sprt, tally);
    return json_pack("{sf sf sf ss?}", "llr", report.llr, "lower", report.lower_bound, "upper",
                     report.upper_bound, "verdict", verdicts[report.verdict]);
}

static json_t *pairs_json(const Tally *tally) {
    json_t *pairs = json_array();
    for (int score = 0; score < PAIR_SCORES; score++)
        json_add(pairs, json_integer(tally->counts[score]));
    return pairs;
}

static json_t *match_json(const Scoreboard *scoreboard) {
    const Event *event = scoreboard->event;
    const Tally *tally = &scoreboard->tally;
    EloReport report = elo_report(tally);
    bool known = tally_samples(tally);
    return score_with(
        scoreboard_score(scoreboard, 0),
        json_pack("{so so so so so}", "elo", known ? elo_json(report.elo) : json_null(),
                  "normalized_elo", known ? elo_json(report.normalized_elo) : json_null(), "los",
                  known ? json_real(report.superiority) : json_null(), "pairs",
                  tally->games_per_sample == 2 ? pairs_json(tally) : json_null(), "sprt",
                  event->has_sprt ? sprt_json(&event->sprt, tally) : json_null()));
}

void json_report_write(Text *text, const Scoreboard *scoreboard, TiebreakOrder tiebreaks) {
    const Event *event = scoreboard->event;
    Totals totals = scoreboard_totals(scoreboard);
    const int *north = totals.north_half_points;
    int identical = scoreboard_count_identical(scoreboard);
    json_t *report = json_pack(
        "{si si si sI si so so so so}", "version", REPORT_VERSION, "played", scoreboard->played,
        "planned", event_game_count(event), "turns", (json_int_t)totals.turns, "identical",
        identical, "north", score_json((WinDrawLoss){north[2], north[1], north[0]}), "endings",
        endings_json(totals.endings), "engines", engines_json(scoreboard, tiebreaks, &totals),
        "match", event->engine_count == 2 ? match_json(scoreboard) : json_null());
    json_write(text, report, JSON_REAL_PRECISION(DIGITS));
    text_append_char(text, '\n');
}
