#include "tests/match/paper.h"

#include <check.h>

Event paper_event(EventFormat format, int engines, int rounds, int games) {
    Event event = {
        .format = format, .engine_count = engines, .seeds = 1, .rounds = rounds, .games = games};
    for (int engine = 0; engine < engines; engine++)
        event_name_engine(&event, engine, (const char[]){(char)('A' + engine % 26), '\0'});
    ck_assert_pstr_eq(event_refusal(&event), NULL);
    return event;
}

void paper_record(Scoreboard *scoreboard, int game, Pairing north_south, GameResult result) {
    const Event *event = scoreboard->event;
    GameRecord record = {.result = result};
    tags_set(&record.tags, tag_of_player(NORTH), event->names[north_south.first]);
    tags_set(&record.tags, tag_of_player(SOUTH), event->names[north_south.second]);
    tags_set(&record.tags, "FEN", "");
    Error error;
    if (!scoreboard_add(scoreboard, &record,
                        &(MatchInfo){.game = game + 1, .ending = ENDING_BY_RULES_FIRST}, &error))
        ck_abort_msg("%s", error.message);
    record_destroy(&record);
}
