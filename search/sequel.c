#include "search/sequel.h"

#include "src/game/core/play.h"

void sequel_keep(Sequel *sequel, const Position *position, const SearchReport *report) {
    const Turn *turn = &report->line.turns[0];
    Position stepped;
    position_copy(&stepped, position);
    *sequel =
        (Sequel){.report = *report, .turn_number = position->turn.number, .count = turn->count - 1};
    for (int index = 0; index < sequel->count; index++) {
        play_action(&stepped, turn->actions[index]);
        sequel->keys[index] = position_key(&stepped);
    }
}

bool sequel_find(const Sequel *sequel, const Position *position, SearchReport *report) {
    uint64_t key = position_key(position);
    for (int made = 1; made <= sequel->count && position->turn.number == sequel->turn_number;
         made++) {
        if (sequel->keys[made - 1] != key)
            continue;
        *report = sequel->report;
        report->nodes = 0;
        report->time_ms = 0;
        Turn *turn = &report->line.turns[0];
        turn->count -= made;
        memmove(turn->actions, turn->actions + made, turn->count * sizeof *turn->actions);
        return true;
    }
    return false;
}
