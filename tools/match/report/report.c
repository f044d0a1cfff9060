#include "tools/match/report/report.h"

#include "tools/common/elo.h"
#include "tools/match/report/cross_table.h"

#include <inttypes.h>

void report_write_game(Text *text, const ResultLine *line) {
    text_printf(text, "Finished game %d (%s vs %s): %s {", line->game, line->names[NORTH],
                line->names[SOUTH], game_result_name(line->result));
    result_line_write_ending(text, line);
    text_append(text, "}\n");
}

static void write_sprt(Text *text, const Sprt *sprt, const Tally *tally) {
    static const char *const verdicts[] = {[SPRT_CONTINUE] = "no verdict yet",
                                           [SPRT_ACCEPT_H0] = "H0 was accepted",
                                           [SPRT_ACCEPT_H1] = "H1 was accepted"};
    SprtReport report = sprt_report(sprt, tally);
    text_printf(text, "LLR: %.2f (%.2f, %.2f) [%.2f, %.2f] %s\nSPRT: %s\n", report.llr,
                report.lower_bound, report.upper_bound, sprt->elo0, sprt->elo1,
                sprt->model == SPRT_LOGISTIC ? "logistic" : "normalized", verdicts[report.verdict]);
}

static void write_duel(Text *text, const Ledger *ledger) {
    const Plan *plan = ledger->plan;
    const Tally *tally = &ledger->tally;
    Score score = ledger_score(ledger, 0);
    text_printf(text, "Results of %s vs %s:\n", plan->names[0], plan->names[1]);
    text_printf(text, "Games: %d, Wins: %d, Losses: %d, Draws: %d, Points: %.1f (%.2f %%)\n",
                score_games(score), score.wins, score.losses, score.draws, score_points(score),
                100 * score_share(score));
    if (tally_samples(tally)) {
        EloReport report = elo_report(tally);
        text_printf(text, "Elo: %.2f +/- %.2f, nElo: %.2f +/- %.2f\nLOS: %.2f %%\n",
                    report.elo.value, report.elo.margin, report.normalized_elo.value,
                    report.normalized_elo.margin, 100 * report.superiority);
    }
    if (tally->games_per_sample == 2)
        for (int index = 0; index < PAIR_SCORES; index++)
            text_printf(text, "%s%" PRId64 "%s", index ? ", " : "Ptnml(0-2): [",
                        tally->counts[index], index == PAIR_SCORES - 1 ? "]\n" : "");
    if (plan->has_sprt)
        write_sprt(text, &plan->sprt, tally);
}

typedef struct {
    int endings[ENDINGS];
    int faults[MAX_ENGINES][ENDINGS];
    int north_half_points[3]; /* the games in which North scored so many */
    int64_t turns;
} Census;

static void take_census(const Ledger *ledger, Census *census) {
    for (int game = 0; game < ledger->size; game++) {
        const Entry *entry = ledger_entry(ledger, game);
        if (!entry)
            continue;
        census->endings[entry->ending]++;
        census->north_half_points[entry->half_points[NORTH]]++;
        census->turns += entry->turns;
        if (ending_is_fault(entry->ending))
            census->faults[entry->engines[entry->half_points[NORTH] ? SOUTH : NORTH]]
                          [entry->ending]++;
    }
}

/* Writes nothing if all the counts are 0. */
static void write_endings(Text *text, const char *title, const char *name, const int *counts) {
    bool begun = false;
    for (Ending ending = ENDING_BY_RULES_FIRST; ending < ENDINGS; ending++) {
        if (!counts[ending])
            continue;
        if (!begun)
            text_printf(text, "%s%s:", title, name);
        text_printf(text, "%s %s %d", begun ? "," : "", ending_name(ending), counts[ending]);
        begun = true;
    }
    if (begun)
        text_append_char(text, '\n');
}

static void write_census(Text *text, const Ledger *ledger) {
    Census census = {0};
    take_census(ledger, &census);
    text_printf(text, "Played: %d of %d games, %.1f turns a game, North +%d =%d -%d\n",
                ledger->played, plan_game_count(ledger->plan),
                (double)census.turns / int_max(ledger->played, 1), census.north_half_points[2],
                census.north_half_points[1], census.north_half_points[0]);
    write_endings(text, "Endings", "", census.endings);
    for (int engine = 0; engine < ledger->plan->engine_count; engine++)
        write_endings(text, "Forfeits of ", ledger->plan->names[engine], census.faults[engine]);
    int identical = ledger_count_identical(ledger);
    text->failed |= identical < 0;
    text_printf(text, "Identical games: %d\n", identical);
}

void report_write(Text *text, const Ledger *ledger, TiebreakOrder tiebreaks) {
    const Plan *plan = ledger->plan;
    if (plan->engine_count > 2 || !plan_is_fixed(plan))
        cross_table_write(text, ledger, tiebreaks);
    if (plan->engine_count == 2)
        write_duel(text, ledger);
    write_census(text, ledger);
}
