/* Perft and the search against the node rate of a fixed engine. */
#include "benchmarks/speed/parts.h"
#include "benchmarks/support/pipes.h"

enum { OUR_PERFT, OUR_SEARCH, THEIR_SEARCH, RUNNERS };

typedef struct {
    Client *ours, *theirs;
} Rivals;

static uint64_t count_leaves(Client *client) {
    client_send(client, "go perft 4");
    for (const char *line; (line = client_read_line(client, pipes_deadline()));) {
        const char *total = reply_after(line, "Nodes");
        if (total && (total = reply_after(total, "searched:")))
            return strtoull(total, NULL, 10);
    }
    return 0;
}

static uint64_t ask(void *context, int runner) {
    const Rivals *rivals = context;
    Client *client = runner == THEIR_SEARCH ? rivals->theirs : rivals->ours;
    client_send(client, "ucinewgame");
    client_send(client, "position startpos");
    if (runner == OUR_PERFT)
        return count_leaves(client);
    client_send(client, "go nodes 100000");
    BestMove best;
    return client_await_bestmove(client, pipes_deadline(), &best) ? (uint64_t)best.info.nodes : 0;
}

bool measure_yardstick(const Workload workloads[WORKLOADS], Error *error) {
    const char *command = getenv("YARDSTICK");
    if (!command || !*command)
        return true;
    Rivals rivals = {.theirs = pipes_open(command, error)};
    if (!rivals.theirs)
        return false;
    rivals.ours = pipes_open(PIPES_ENGINE, error);
    double rates[RUNNERS];
    bool ok = rivals.ours != NULL;
    if (ok && !race_run(ask, &rivals, RUNNERS, WALL_TIME, rates)) {
        error_set(error, "an engine reported no nodes");
        ok = false;
    }
    ok &= pipes_close(rivals.theirs, error);
    ok &= rivals.ours && pipes_close(rivals.ours, error);
    if (!ok)
        return false;
    const char *from = workloads[WORKLOAD_START].name;
    race_print((Row){"`go perft 4` against the yardstick's nodes", from, simd_name(simd_best()),
                     "million/s", rates[OUR_PERFT] / 1e6, rates[THEIR_SEARCH] / 1e6, "5000"});
    race_print((Row){"Search against the yardstick", from, simd_name(simd_best()),
                     "thousand nodes/s", rates[OUR_SEARCH] / 1e3, rates[THEIR_SEARCH] / 1e3, "5"});
    return true;
}
