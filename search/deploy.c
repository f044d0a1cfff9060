#include "search/deploy.h"

#include "search/eval/scorer.h"
#include "search/formation.h"
#include "src/platform/clock.h"
#include "src/platform/memory.h"
#include "src/platform/thread.h"

#include <limits.h>

enum {
    DEFAULT_NODES = 40000,
    DEFAULT_TIME_MS = 1500,
    MOST_NODES = 1000000,
    OPPONENTS = 12,
    RANDOM_SHARE = 40,        /* percent of the nodes, for random formations */
    FAULT_SHARE = 50,         /* percent of a formation's faults that come off its score */
    NODES_PER_FORMATION = 30, /* what making a random one costs */
    ATTEMPTS = 8              /* at a first formation, before the map is taken to have no room */
};

typedef struct {
    Position alone; /* without an opponent */
    Formation formation;
    int merit;
} Deployment;

typedef struct {
    Deployment best;
    Position games[OPPONENTS]; /* each against another army that the opponent might deploy */
    const DeployRequest *request;
    Random random;
    Scorer *scorer;
    int64_t deadline_ms;
    int nodes;
    int game_count;
    Setup terrain;
    Map map;
    Rules rules;
    Formation first; /* the one that stands in `games` */
} Deployer;

static bool may_go_on(const Deployer *deployer, int nodes) {
    const atomic_bool *stop = deployer->request->stop;
    thread_yield();
    return deployer->nodes < nodes && !(stop && *stop) &&
           clock_milliseconds() < deployer->deadline_ms;
}

static bool draw_formation(Deployer *deployer, Side side, Formation *formation) {
    deployer->nodes += NODES_PER_FORMATION;
    return formation_random(&deployer->terrain, deployer->rules, side, &deployer->random,
                            formation);
}

/* `opponent` may be NULL. */
static void set_up(Deployer *deployer, const Formation *opponent, Side mover, Position *position) {
    Setup setup = deployer->terrain;
    setup.turn = turn_state_begin(mover, 1);
    formation_place(&deployer->first, &setup);
    if (opponent)
        formation_place(opponent, &setup);
    position_init(position, &deployer->map, &setup, deployer->rules);
    deployer->map.path = deployer->request->path;
}

/* There are none if the other half has no room for an army. Each side begins in half of them. */
static void set_up_games(Deployer *deployer, int nodes) {
    for (int attempt = 0; attempt < OPPONENTS; attempt++) {
        if (attempt >= SIDES && !may_go_on(deployer, nodes))
            return;
        Formation opponent;
        if (draw_formation(deployer, side_other(deployer->first.side), &opponent))
            set_up(deployer, &opponent, (Side)(attempt % SIDES),
                   &deployer->games[deployer->game_count++]);
    }
}

/* The net's mean score over the games. */
static int score_formation(Deployer *deployer, const Formation *formation) {
    int sum = 0;
    for (int index = 0; index < deployer->game_count; index++) {
        Position position;
        position_copy(&position, &deployer->games[index]);
        formation_switch(&position, &deployer->first, formation);
        int score = scorer_score(deployer->scorer, &position);
        sum += position.turn.side == formation->side ? score : -score;
    }
    deployer->nodes += deployer->game_count;
    return sum / int_max(deployer->game_count, 1);
}

/* The faults keep the army among those that the net has seen in training. */
static void consider(Deployer *deployer, const Formation *formation) {
    Deployment next = {.formation = *formation};
    position_copy(&next.alone, &deployer->best.alone);
    formation_switch(&next.alone, &deployer->best.formation, formation);
    const Army *army = &next.alone.armies[formation->side];
    deployer->nodes++;
    if (army->online != army->alive)
        return;
    next.merit = score_formation(deployer, formation) -
                 formation_faults(&next.alone, formation->side) * FAULT_SHARE / 100;
    if (next.merit >= deployer->best.merit)
        deployer->best = next;
}

/* Takes the best of some random formations, and then changes it a unit at a time. */
static void choose(Deployer *deployer, int nodes) {
    deployer->best = (Deployment){.formation = deployer->first, .merit = INT_MIN};
    set_up(deployer, NULL, NORTH, &deployer->best.alone);
    set_up_games(deployer, nodes);
    consider(deployer, &deployer->first);
    Formation formation;
    while (may_go_on(deployer, nodes * RANDOM_SHARE / 100))
        if (draw_formation(deployer, deployer->first.side, &formation))
            consider(deployer, &formation);
    while (may_go_on(deployer, nodes)) {
        formation = deployer->best.formation;
        formation_mutate(&formation, &deployer->best.alone, &deployer->random);
        consider(deployer, &formation);
    }
}

static bool deploy(Deployer *deployer, const Position *position, Setup *setup, Error *error) {
    const DeployRequest *request = deployer->request;
    deployer->rules = position->rules;
    deployer->random = (Random){random_mix(request->seed) + request->side};
    int64_t time_ms = request->has_move_time ? request->move_time_ms : DEFAULT_TIME_MS;
    bool timed = (request->has_move_time || !request->nodes) && time_ms < INT32_MAX;
    deployer->deadline_ms = timed ? clock_milliseconds() + time_ms : INT64_MAX;
    position_describe(position, &deployer->terrain);
    deployer->terrain.turn = turn_state_begin(NORTH, 1);
    for (Cell *cell = deployer->terrain.cells; cell < deployer->terrain.cells + SQUARES; cell++)
        *cell = (Cell){.terrain = cell->terrain};

    for (int attempt = 1; !draw_formation(deployer, request->side, &deployer->first); attempt++)
        if (attempt == ATTEMPTS)
            return error_set(error, "%s's half has no room for %d units that are online",
                             side_title(request->side), ARMY_UNITS);
    uint64_t nodes = request->nodes ? request->nodes : DEFAULT_NODES;
    choose(deployer, nodes < MOST_NODES ? (int)nodes : MOST_NODES);
    *setup = deployer->terrain;
    formation_place(&deployer->best.formation, setup);
    return true;
}

bool deploy_army(const Position *position, const DeployRequest *request, Setup *setup,
                 Error *error) {
    Deployer *deployer = memory_aligned(1, sizeof *deployer);
    deployer->request = request;
    deployer->scorer = scorer_create(request->net ? request->net : net_shipped());
    bool deployed = deploy(deployer, position, setup, error);
    scorer_destroy(deployer->scorer);
    memory_free(deployer);
    return deployed;
}
