#include "search/pending_turn.h"

#include "src/game/makemove.h"

void pending_turn_keep(PendingTurn *pending, const Position *position, const SearchReport *report) {
    const Turn *turn = &report->line.turns[0];
    Position stepped;
    position_copy(&stepped, position);
    *pending = (PendingTurn){
        .report = *report, .turn_number = position->turn.number, .count = turn->count - 1};
    for (int index = 0; index < pending->count; index++) {
        make_action(&stepped, turn->actions[index]);
        pending->keys[index] = position_key(&stepped);
    }
}

bool pending_turn_find(const PendingTurn *pending, const Position *position, SearchReport *report) {
    uint64_t key = position_key(position);
    for (int made = 1; made <= pending->count && position->turn.number == pending->turn_number;
         made++) {
        if (pending->keys[made - 1] != key)
            continue;
        *report = pending->report;
        report->nodes = 0;
        report->time_ms = 0;
        Turn *turn = &report->line.turns[0];
        turn->count -= made;
        memmove(turn->actions, turn->actions + made, turn->count * sizeof *turn->actions);
        return true;
    }
    return false;
}
