/* What marengo-match reads before it plays. The first line is its command line, and the rest is
 * both its file of openings and the PGN that it is to add to. */
#include "tests/fuzz/harness.h"
#include "tools/match/files/pgn_file.h"
#include "tools/match/files/stored_settings.h"

#include <stdio.h>
#include <stdlib.h>

static void check_stored(const Settings *settings, const Openings *openings) {
    Error error = {"memory"};
    Event event;
    json_t *stored = stored_settings_create(settings, openings);
    fuzz_require(stored && stored_settings_read_event(stored, &event, &error), error.message);
    fuzz_require(event_game_count(&event) == event_game_count(&settings->event),
                 "the stored settings give the same games");
    json_decref(stored);
}

static void read_openings(const Settings *settings) {
    Error error;
    Openings openings;
    if (openings_init(&openings, settings, &error)) {
        Game *game = openings_start_game(&openings, 0, &error);
        fuzz_require(game, "an opening that was accepted starts a game");
        game_destroy(game);
        check_stored(settings, &openings);
    } else {
        fuzz_check_refusal(&error);
    }
    openings_destroy(&openings);
}

static void read_files(Settings *settings, Span contents) {
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fuzz_file(contents));
    settings->openings.path = settings->pgn.path = path;
    for (int engine = 0; engine < settings->event.engine_count; engine++)
        event_name_engine(&settings->event, engine, settings->engines[engine].command);
    read_openings(settings);

    Error error;
    Scoreboard scoreboard;
    PgnContents found = {0};
    scoreboard_init(&scoreboard, &settings->event);
    if (!pgn_file_scan(settings, &scoreboard, &found, &error))
        fuzz_check_refusal(&error);
    free(found.present);
    scoreboard_destroy(&scoreboard);
}

void fuzz_one(Span input) {
    Span first;
    if (!span_next_word(&input, "\n", &first))
        return;
    Error error;
    Argv words = {0};
    char *line = span_copy(first);
    fuzz_require(line, "memory");
    Settings *settings =
        argv_split(&words, line, &error)
            ? settings_create((Arguments){(const char *const *)words.items, (int)words.count},
                              &error)
            : NULL;
    if (!settings)
        fuzz_check_refusal(&error);
    else if (settings->task == MATCH_PLAY)
        read_files(settings, input);
    settings_destroy(settings);
    argv_destroy(&words);
    free(line);
}
