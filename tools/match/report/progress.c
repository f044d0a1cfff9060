#include "tools/match/report/progress.h"

#include "src/platform/clock.h"
#include "tools/common/elo.h"

#include <inttypes.h>
#include <unistd.h>

enum { LINE_INTERVAL = 5000 };

void progress_init(Progress *progress, const Ledger *ledger, int games_left, int64_t duration) {
    const char *terminal = getenv("TERM");
    int64_t now = clock_milliseconds();
    *progress =
        (Progress){.ledger = ledger,
                   .first = ledger->played,
                   .goal = ledger->played + games_left,
                   .start = now,
                   .latest = now - LINE_INTERVAL,
                   .duration = duration,
                   .in_place = isatty(STDERR_FILENO) && terminal && strcmp(terminal, "dumb") != 0};
}

static int leader(const Ledger *ledger) {
    int best = 0;
    for (int engine = 1; engine < ledger->plan->engine_count; engine++)
        if (score_share(ledger_score(ledger, engine)) > score_share(ledger_score(ledger, best)))
            best = engine;
    return best;
}

static void write_time_left(Text *text, const Progress *progress, int64_t elapsed) {
    int played = progress->ledger->played;
    int64_t left = elapsed * (progress->goal - played) / int_max(played - progress->first, 1);
    if (progress->duration && left > progress->duration - elapsed)
        left = progress->duration > elapsed ? progress->duration - elapsed : 0;
    int64_t seconds = (left + 999) / 1000;
    text_printf(text, ", %s%" PRId64 ":%02d:%02d left", progress->ledger->plan->has_sprt ? "<" : "",
                seconds / 3600, (int)(seconds / 60 % 60), (int)(seconds % 60));
}

void progress_write(Text *text, const Progress *progress, int64_t elapsed) {
    const Ledger *ledger = progress->ledger;
    const Plan *plan = ledger->plan;
    bool duel = plan->engine_count == 2;
    int engine = duel ? 0 : leader(ledger);
    Score score = ledger_score(ledger, engine);
    Tally tally = tally_samples(&ledger->tally)
                      ? ledger->tally
                      : tally_of_games(score.losses, score.draws, score.wins);
    Estimate elo = elo_report(&tally).elo;
    text_printf(text, "%d/%d games, ", ledger->played, progress->goal);
    if (!duel)
        text_printf(text, "%s ", plan->names[engine]);
    text_printf(text, "score %.1f%%, Elo %+.1f +/- %.1f", 100 * score_share(score), elo.value,
                elo.margin);
    if (plan->has_sprt)
        text_printf(text, ", LLR %.2f", sprt_report(&plan->sprt, &ledger->tally).llr);
    write_time_left(text, progress, elapsed);
}

void progress_show(Progress *progress) {
    int64_t now = clock_milliseconds();
    bool last = progress->ledger->played == progress->goal;
    if (!progress->in_place && !last && now - progress->latest < LINE_INTERVAL)
        return;
    Text line = {0};
    progress_write(&line, progress, now - progress->start);
    /* In place, wrapping is off while it is drawn: a second row could not be erased. */
    fprintf(stderr, progress->in_place ? "\r\033[K\033[?7l%s\033[?7h" : "%s\n", text_string(&line));
    text_destroy(&line);
    progress->latest = now;
    progress->visible = progress->in_place;
}

void progress_hide(Progress *progress) {
    if (progress->visible)
        fputs("\r\033[K", stderr);
    progress->visible = false;
}
