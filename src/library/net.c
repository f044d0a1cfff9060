/* The net's scores. This is the one file of src that uses search, so only libmarengo links it. */
#include "search/eval/scorer.h"
#include "src/library/guard.h"
#include "src/library/objects.h"

struct MarengoNet {
    Net *loaded; /* NULL for the shipped one */
    Scorer *scorer;
};

typedef struct {
    const Position *position;
    Outcome outcome;
    int32_t *score;
} Request;

MarengoNet *marengo_net_open(const char *path, MarengoError *error) {
    LIBRARY_GUARD(error, NULL);
    Error reason;
    Net *loaded = path ? net_load(path, &reason) : NULL;
    if (path && !loaded) {
        library_fail(error, reason.message);
        return NULL;
    }
    MarengoNet *net = heap_zeroed(1, sizeof *net);
    *net = (MarengoNet){loaded, scorer_create(path ? loaded : net_shipped())};
    return net;
}

void marengo_net_free(MarengoNet *net) {
    if (!net)
        return;
    scorer_destroy(net->scorer);
    net_destroy(net->loaded);
    free(net);
}

static int compare_maps(const void *left, const void *right) {
    uint64_t a = ((const Request *)left)->position->map->key;
    uint64_t b = ((const Request *)right)->position->map->key;
    return (a > b) - (a < b);
}

/* Map by map, since the scorer takes long to learn a new one. It frees the requests. */
static void answer(MarengoNet *net, Request *requests, size_t count) {
    qsort(requests, count, sizeof *requests, compare_maps);
    for (const Request *request = requests; request < requests + count; request++) {
        Outcome outcome = request->outcome;
        if (outcome_is_win(outcome))
            *request->score =
                outcome.winner == request->position->turn.side ? MARENGO_WON : -MARENGO_WON;
        else
            *request->score =
                outcome_is_over(outcome) ? 0 : scorer_score(net->scorer, request->position);
    }
    free(requests);
}

bool marengo_net_score_games(MarengoNet *net, const MarengoGame *const *games, size_t count,
                             int32_t *scores) {
    LIBRARY_GUARD(NULL, false);
    bool given = net && (!count || (games && scores));
    for (size_t index = 0; given && index < count; index++)
        given = games[index];
    if (!given)
        return false;
    Request *requests = heap_zeroed(count, sizeof *requests);
    for (size_t index = 0; index < count; index++) {
        const Game *game = games[index]->game;
        requests[index].position = game_position(game);
        requests[index].outcome = game_outcome(game);
        requests[index].score = &scores[index];
    }
    answer(net, requests, count);
    return true;
}

bool marengo_net_score_batch(MarengoNet *net, const MarengoBatch *batch, int32_t *scores) {
    LIBRARY_GUARD(NULL, false);
    if (!net || !batch || !batch->begun || !scores)
        return false;
    Request *requests = heap_zeroed(batch->size, sizeof *requests);
    for (size_t index = 0; index < batch->size; index++) {
        requests[index].position = &batch->games[index].position;
        requests[index].score = &scores[index];
    }
    answer(net, requests, batch->size);
    return true;
}
