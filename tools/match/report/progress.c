#include "tools/match/report/progress.h"

#include "src/platform/clock.h"
#include "tools/common/console.h"
#include "tools/common/elo.h"

#include <inttypes.h>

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
