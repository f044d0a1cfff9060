#include "tools/train/branches.h"

#include "src/game/army.h"
#include "tools/train/replay.h"

enum { MOST_TURNS_BACK = 8, MOST_REMOVED = 4, THINNED_PERCENT = 40, RAIDED_PERCENT = 20 };

/* By how much the turn and the next changed the expected result, squared. */
static double swing_at(const PlayedGame *game, int turn) {
    const PlayedTurn *played = &game->turns[turn];
    double change = games_value(played[0].score, STORED_SCORE_PER_LOGIT) -
                    games_value(played[2].score, STORED_SCORE_PER_LOGIT);
    bool chosen = game->kind == GAME_SIEGE || (!played[0].explored && !played[1].explored);
    return !chosen ? 0 : change * change;
}

/* With a chance in proportion to its swing; -1 if there is none. */
static int draw_turn(const PlayedGame *game, Random *random) {
    enum { GRAIN = 1 << 20 };
    double total = 0;
    int drawn = -1;
    for (int turn = 0; turn + 2 < game->count; turn++) {
        double swing = swing_at(game, turn);
        total += swing;
        if (random_below(random, GRAIN) * total < GRAIN * swing)
            drawn = turn;
    }
    return drawn;
}

static void remove_fighters(Setup *setup, const Army *army, Random *random) {
    for (int count = 1 + random_below(random, MOST_REMOVED); count > 0; count--) {
        int unit = random_below(random, bits_last(army->alive) + 1);
        if (bits_have(army->alive & ~army->relays, unit)) {
            Cell *cell = &setup->cells[army_square(army, unit)];
            *cell = (Cell){.terrain = cell->terrain};
        }
    }
}

/* Games seldom show a side that wins with fewer units, or that has to hold its last arsenal. The
 * side is drawn blindly: were it the better one, the net would take a lack of units for a good
 * sign. */
static void vary(Setup *setup, const Position *position, Random *random) {
    if (random_below(random, 100) < THINNED_PERCENT)
        remove_fighters(setup, &position->armies[random_below(random, SIDES)], random);
    Side side = (Side)random_below(random, SIDES);
    int arsenals = position->armies[side].arsenal_count;
    if (arsenals > 1 && random_below(random, 100) < RAIDED_PERCENT)
        setup->cells[position_arsenal(position, side, random_below(random, arsenals))->square]
            .terrain = TERRAIN_PLAIN;
}

bool branch_choose(const PlayedGame *game, Random *random, PlayedGame *branch) {
    int swing = draw_turn(game, random);
    if (swing < 0)
        return false;
    int first = int_max(swing - random_below(random, MOST_TURNS_BACK), 0);
    Replay replay;
    const Position *position = &replay.position;
    replay_start(&replay, game);
    for (int turn = 0; turn < first || (turn <= swing && position->turn.must_retreat != NO_SQUARE);
         turn++)
        replay_turn(&replay, game->turns[turn].plan);
    /* A game's record cannot start with a retreat. */
    if (position->turn.must_retreat != NO_SQUARE)
        return false;
    branch->rules = game->rules;
    branch->kind = GAME_BRANCH;
    branch->count = 0;
    position_describe(position, &branch->start);
    branch->start.turn = turn_state_begin(position->turn.side, 1);
    vary(&branch->start, position, random);
    replay_start(&replay, branch);
    return !outcome_is_over(position->outcome);
}
