#include "tools/train/paces.h"

#include "src/base/heap.h"
#include "tools/train/replay.h"

/* Logarithms of factors: of a nudge, and of a step for each standard error of the evidence. */
static const double NUDGE = 0.6, STEP = 0.08, LONGEST_STEP = 0.4;

static const double DISCOUNT = 0.99; /* of a win, for each turn */

enum { LEAST_PACE = NEURON_ONE / 16 };

typedef struct {
    uint64_t key; /* of its start */
    size_t place; /* in the corpus's bytes */
    double reward;
} Siege;

static uint64_t key_of(const PlayedGame *game) {
    Replay replay;
    replay_start(&replay, game);
    return position_key(&replay.position);
}

/* Which way the first siege from a start nudges a pace. */
static int sign_of(uint64_t key, Route route) {
    return random_mix(key) >> route & 1 ? 1 : -1;
}

/* Their mean stays 1, since how hard to press is the search's to say. */
static void scale_paces(Net *net, const double logarithms[ROUTES]) {
    double paces[ROUTES];
    double sum = 0;
    for (Route route = 0; route < ROUTES; route++)
        sum += paces[route] =
            fmax((NEURON_ONE + net->weights.paces[route]) * exp(logarithms[route]), LEAST_PACE);
    for (Route route = 0; route < ROUTES; route++)
        net->weights.paces[route] = (int16_t)lround((paces[route] * ROUTES / sum - 1) * NEURON_ONE);
}

void paces_nudge(Net *net, const PlayedGame *game, bool second) {
    uint64_t key = key_of(game);
    double nudges[ROUTES];
    for (Route route = 0; route < ROUTES; route++)
        nudges[route] = (second ? -NUDGE : NUDGE) * sign_of(key, route);
    scale_paces(net, nudges);
}

static int compare_sieges(const void *a, const void *b) {
    const Siege *first = a;
    const Siege *second = b;
    return first->key != second->key
               ? (first->key > second->key) - (first->key < second->key)
               : (first->place > second->place) - (first->place < second->place);
}

void paces_learn(Net *net, const Corpus *corpus) {
    Siege *sieges = heap_resize(NULL, corpus->count + 1, sizeof *sieges);
    size_t count = 0;
    PlayedGame game;
    for (size_t index = 0; index < corpus->count; index++) {
        corpus_game(corpus, index, &game);
        if (game.kind == GAME_SIEGE)
            sieges[count++] = (Siege){key_of(&game), corpus->starts[index],
                                      fmax(games_result(&game, game.start.turn.side), 0) *
                                          pow(DISCOUNT, game.count)};
    }
    qsort(sieges, count, sizeof *sieges, compare_sieges);

    double steps[ROUTES] = {0};
    double variance = 1; /* so that a few sieges move nothing far */
    for (size_t index = 0; index + 1 < count; index++) {
        if (sieges[index].key != sieges[index + 1].key)
            continue;
        double gain = sieges[index].reward - sieges[index + 1].reward;
        variance += gain * gain;
        for (Route route = 0; route < ROUTES; route++)
            steps[route] += gain * sign_of(sieges[index].key, route);
        index++;
    }
    free(sieges);
    for (Route route = 0; route < ROUTES; route++)
        steps[route] =
            fmin(fmax(STEP * steps[route] / sqrt(variance), -LONGEST_STEP), LONGEST_STEP);
    scale_paces(net, steps);
}
