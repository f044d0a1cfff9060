#include "tools/match/report/report.h"

#include "src/base/json.h"
#include "src/base/utf8.h"
#include "src/platform/clock.h"
#include "tools/common/console.h"
#include "tools/common/elo.h"

#include <inttypes.h>
#include <math.h>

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

/* One line, for programs; docs/matches.md lists the keys. */
static void json_report_write(Text *text, const Scoreboard *scoreboard, TiebreakOrder tiebreaks) {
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

enum { CELL_SIZE = 48 };

typedef struct {
    const Scoreboard *scoreboard;
    TiebreakOrder tiebreaks;
    Standing rows[MAX_ENGINES];
    int name_width;
} CrossTable;

static int character_count(const char *name) {
    int count = 0;
    for (; *name; name++)
        count += !utf8_is_continuation(*name);
    return count;
}

static void write_name(Text *text, const CrossTable *table, const char *name) {
    text_printf(text, " %s%*s", name, table->name_width - character_count(name), "");
}

static void write_standing(Text *text, const CrossTable *table, const Standing *row) {
    const Event *event = table->scoreboard->event;
    text_printf(text, "%4d", row->rank);
    write_name(text, table, event->names[row->engine]);
    text_printf(text, " %5ld %4.0f %7.1f %6d %5.1f%% %5d %5d %6d", lround(row->rating.value),
                row->rating.margin, row->points, wdl_games(row->score), 100 * wdl_share(row->score),
                row->score.wins, row->score.draws, row->score.losses);
    if (event->format == FORMAT_SWISS)
        text_printf(text, " %4d", row->byes);
    for (int index = 0; index < table->tiebreaks.count; index++) {
        Tiebreak tiebreak = table->tiebreaks.items[index];
        text_printf(text, " %*.*f", (int)strlen(tiebreak_title(tiebreak)),
                    tiebreak == TIEBREAK_PERFORMANCE ? 0 : 2, row->tiebreaks[tiebreak]);
    }
    text_append_char(text, '\n');
}

static void write_standings(Text *text, const CrossTable *table) {
    const Event *event = table->scoreboard->event;
    text_append(text, "Rank");
    write_name(text, table, "Name");
    text_append(text, "   Elo  +/-  Points  Games  Score  Wins Draws Losses");
    if (event->format == FORMAT_SWISS)
        text_append(text, " Byes");
    for (int index = 0; index < table->tiebreaks.count; index++)
        text_printf(text, " %s", tiebreak_title(table->tiebreaks.items[index]));
    text_append_char(text, '\n');
    for (int place = 0; place < event->engine_count; place++)
        write_standing(text, table, &table->rows[place]);
}

/* Points out of games. Returns the length. */
static int format_cell(char cell[CELL_SIZE], const CrossTable *table, int row, int column) {
    WinDrawLoss score =
        table->scoreboard->scores[table->rows[row].engine][table->rows[column].engine];
    if (!wdl_games(score))
        return snprintf(cell, CELL_SIZE, "%s", row == column ? "x" : ".");
    return snprintf(cell, CELL_SIZE, "%.10g/%d", wdl_points(score), wdl_games(score));
}

static void write_grid(Text *text, const CrossTable *table) {
    const Event *event = table->scoreboard->event;
    char cell[CELL_SIZE];
    int width = 0;
    for (int row = 0; row < event->engine_count; row++)
        for (int column = 0; column < event->engine_count; column++)
            width = int_max(width, format_cell(cell, table, row, column) + 2);
    text_append(text, "   #");
    write_name(text, table, "Name");
    for (int column = 0; column < event->engine_count; column++)
        text_printf(text, "%*d", width, column + 1);
    text_append_char(text, '\n');
    for (int row = 0; row < event->engine_count; row++) {
        text_printf(text, "%4d", row + 1);
        write_name(text, table, event->names[table->rows[row].engine]);
        for (int column = 0; column < event->engine_count; column++) {
            format_cell(cell, table, row, column);
            text_printf(text, "%*s", width, cell);
        }
        text_append_char(text, '\n');
    }
}

static void write_cross_table(Text *text, const Scoreboard *scoreboard, TiebreakOrder tiebreaks) {
    CrossTable table = {
        .scoreboard = scoreboard, .tiebreaks = tiebreaks, .name_width = character_count("Name")};
    standings_rank(scoreboard, tiebreaks, table.rows);
    for (int engine = 0; engine < scoreboard->event->engine_count; engine++)
        table.name_width =
            int_max(table.name_width, character_count(scoreboard->event->names[engine]));
    write_standings(text, &table);
    text_append_char(text, '\n');
    write_grid(text, &table);
    text_append_char(text, '\n');
}

static void write_count(Text *text, const char *before, int count, const char *noun) {
    text_printf(text, "%s%d %s%s", before, count, noun, plural((size_t)count));
}

void report_write_start(Text *text, const Settings *settings, int games) {
    const Event *event = &settings->event;
    bool may_stop = games && (event->has_sprt || settings->duration);
    write_count(text, may_stop ? "Playing up to " : "Playing ", games, "game");
    if (settings->max_turns)
        write_count(text, " of at most ", settings->max_turns, "turn");
    text_append(text, settings->max_turns ? ", counting both sides'" : " of any number of turns");
    write_count(text, " (", event->rounds, "round");
    write_count(text, " of ", event_games_per_round(event), "game");
    text_append(text, settings->deploy.on ? ", from the engines' own deployments):"
                      : event_games_per_opening(event) == 2 ? ", each opening from both sides):"
                                                            : ", a new opening for each):");
    for (int engine = 0; engine < event->engine_count; engine++) {
        text_printf(text, "%s %s at ", engine ? "," : "", event->names[engine]);
        time_control_write(text, &settings->engines[engine].time);
    }
    text_append_char(text, '\n');
}

void report_write_game(Text *text, const GameRecord *record, const MatchInfo *info) {
    text_printf(text, "Finished game %d (%s vs %s): %s {", info->game,
                tags_get(&record->tags, tag_of_player(NORTH)),
                tags_get(&record->tags, tag_of_player(SOUTH)), game_result_name(record->result));
    match_info_write_ending(text, info, record->result, ending_name(info->ending));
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

static void write_two_player_stats(Text *text, const Scoreboard *scoreboard) {
    const Event *event = scoreboard->event;
    const Tally *tally = &scoreboard->tally;
    WinDrawLoss score = scoreboard_score(scoreboard, 0);
    text_printf(text, "Results of %s vs %s:\n", event->names[0], event->names[1]);
    text_printf(text, "Games: %d, Wins: %d, Losses: %d, Draws: %d, Points: %.1f (%.2f %%)\n",
                wdl_games(score), score.wins, score.losses, score.draws, wdl_points(score),
                100 * wdl_share(score));
    if (tally_samples(tally)) {
        EloReport report = elo_report(tally);
        text_printf(text, "Elo: %.2f +/- %.2f, nElo: %.2f +/- %.2f\nLOS: %.2f %%\n",
                    report.elo.value, report.elo.margin, report.normalized_elo.value,
                    report.normalized_elo.margin, 100 * report.superiority);
        if (report.padded)
            text_printf(text,
                        "Every %s scored alike, so Elo is given as if half of one more had been "
                        "won and half lost\n",
                        tally->games_per_sample == 2 ? "pair" : "game");
    }
    if (tally->games_per_sample == 2)
        for (int index = 0; index < PAIR_SCORES; index++)
            text_printf(text, "%s%" PRId64 "%s", index ? ", " : "Ptnml(0-2): [",
                        tally->counts[index], index == PAIR_SCORES - 1 ? "]\n" : "");
    if (event->has_sprt)
        write_sprt(text, &event->sprt, tally);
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

static void write_totals(Text *text, const Scoreboard *scoreboard) {
    Totals totals = scoreboard_totals(scoreboard);
    text_printf(text, "Played: %d of %d games, %.1f turns a game, North +%d =%d -%d\n",
                scoreboard->played, event_game_count(scoreboard->event),
                (double)totals.turns / int_max(scoreboard->played, 1), totals.north_half_points[2],
                totals.north_half_points[1], totals.north_half_points[0]);
    write_endings(text, "Endings", "", totals.endings);
    for (int engine = 0; engine < scoreboard->event->engine_count; engine++)
        write_endings(text, "Forfeits of ", scoreboard->event->names[engine],
                      totals.faults[engine]);
    text_printf(text, "Identical games: %d\n", scoreboard_count_identical(scoreboard));
}

void report_write(Text *text, const Scoreboard *scoreboard, const Settings *settings) {
    const Event *event = scoreboard->event;
    if (settings->json) {
        json_report_write(text, scoreboard, settings->tiebreaks);
        return;
    }
    if (event->engine_count > 2 || !event_is_fixed(event))
        write_cross_table(text, scoreboard, settings->tiebreaks);
    if (event->engine_count == 2)
        write_two_player_stats(text, scoreboard);
    write_totals(text, scoreboard);
}

void progress_init(Progress *progress, const Scoreboard *scoreboard, int games_left,
                   int64_t duration) {
    *progress = (Progress){.scoreboard = scoreboard,
                           .first = scoreboard->played,
                           .goal = scoreboard->played + games_left,
                           .start = clock_milliseconds(),
                           .duration = duration};
}

static int leader(const Scoreboard *scoreboard) {
    int best = 0;
    for (int engine = 1; engine < scoreboard->event->engine_count; engine++)
        if (wdl_share(scoreboard_score(scoreboard, engine)) >
            wdl_share(scoreboard_score(scoreboard, best)))
            best = engine;
    return best;
}

static void write_time_left(Text *text, const Progress *progress, int64_t elapsed) {
    int played = progress->scoreboard->played;
    int64_t left = elapsed * (progress->goal - played) / int_max(played - progress->first, 1);
    if (progress->duration && left > progress->duration - elapsed)
        left = progress->duration > elapsed ? progress->duration - elapsed : 0;
    int64_t seconds = (left + 999) / 1000;
    text_printf(text, ", %s%" PRId64 ":%02d:%02d left",
                progress->scoreboard->event->has_sprt ? "<" : "", seconds / 3600,
                (int)(seconds / 60 % 60), (int)(seconds % 60));
}

void progress_write(Text *text, const Progress *progress, int64_t elapsed) {
    const Scoreboard *scoreboard = progress->scoreboard;
    const Event *event = scoreboard->event;
    bool two = event->engine_count == 2;
    int engine = two ? 0 : leader(scoreboard);
    WinDrawLoss score = scoreboard_score(scoreboard, engine);
    Tally tally = tally_samples(&scoreboard->tally)
                      ? scoreboard->tally
                      : tally_of_games(score.losses, score.draws, score.wins);
    EloEstimate elo = elo_report(&tally).elo;
    text_printf(text, "%d/%d games, ", scoreboard->played, progress->goal);
    if (!two)
        text_printf(text, "%s ", event->names[engine]);
    text_printf(text, "score %.1f%%, Elo %+.1f +/- %.1f", 100 * wdl_share(score), elo.value,
                elo.margin);
    if (event->has_sprt)
        text_printf(text, ", LLR %.2f", sprt_report(&event->sprt, &scoreboard->tally).llr);
    write_time_left(text, progress, elapsed);
}

void progress_show(const Progress *progress) {
    int played = progress->scoreboard->played;
    SCOPED(Text) line = {0};
    progress_write(&line, progress, clock_milliseconds() - progress->start);
    console_show_progress(line.bytes, played == progress->first + 1 || played == progress->goal);
}
