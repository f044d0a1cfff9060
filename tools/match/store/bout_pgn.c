#include "tools/match/store/bout_pgn.h"

#include "tools/match/play/game_clock.h"

#include <inttypes.h>

/* The texts of a game's tags and of its last comment. */
enum { DATE, ROUND, GAME, NORTH_LIMITS, SOUTH_LIMITS, LAST_TURN, COMMENT, TEXTS };

static void write_texts(Text texts[TEXTS], const Bout *bout) {
    const ResultLine *line = &bout->line;
    text_printf(&texts[DATE], "%.4s.%.2s.%.2s", line->date, line->date + strlen("2026-"),
                line->date + strlen("2026-01-"));
    text_printf(&texts[ROUND], "%d", line->round);
    text_printf(&texts[GAME], "%d", line->game);
    time_control_write(&texts[NORTH_LIMITS], &bout->players[NORTH]->settings->time);
    time_control_write(&texts[SOUTH_LIMITS], &bout->players[SOUTH]->settings->time);
    text_printf(&texts[LAST_TURN], "%" PRId64, bout_last_turn(bout));
    result_line_write_ending(&texts[COMMENT], line);
}

/* A plain clock is written as PGN has it, without the key. */
static const char *time_control_tag(const Text *limits) {
    const char *clock = word_after(text_string(limits), "tc=");
    return clock && !strchr(clock, ' ') ? clock : text_string(limits);
}

void bout_pgn_write(Text *text, const Bout *bout) {
    const ResultLine *line = &bout->line;
    Text texts[TEXTS] = {{0}};
    write_texts(texts, bout);
    const char *north_limits = time_control_tag(&texts[NORTH_LIMITS]);
    const char *south_limits = time_control_tag(&texts[SOUTH_LIMITS]);
    PgnTag tags[5] = {{"GameNumber", text_string(&texts[GAME])},
                      {"Termination", ending_termination(line->ending)}};
    size_t count = 2;
    if (strcmp(north_limits, south_limits) == 0) {
        tags[count++] = (PgnTag){"TimeControl", north_limits};
    } else {
        tags[count++] = (PgnTag){"NorthTimeControl", north_limits};
        tags[count++] = (PgnTag){"SouthTimeControl", south_limits};
    }
    if (bout_last_turn(bout))
        tags[count++] = (PgnTag){"TurnLimit", text_string(&texts[LAST_TURN])};
    pgn_write(text, &(PgnGame){.event = bout->settings->event,
                               .site = bout->settings->site,
                               .round = text_string(&texts[ROUND]),
                               .date = text_string(&texts[DATE]),
                               .north = line->names[NORTH],
                               .south = line->names[SOUTH],
                               .result = line->result,
                               .rules = line->rules,
                               .tags = tags,
                               .tag_count = count,
                               .game = bout->game,
                               .notes = line->notes,
                               .note_count = line->turn_count,
                               .last_comment = text_string(&texts[COMMENT])});
    for (int index = 0; index < TEXTS; index++) {
        text->failed |= texts[index].failed;
        text_destroy(&texts[index]);
    }
}
