/* The commands that start and steer a job. */
#include "protocol/commands/handlers.h"

static JobOrder order_for(const Session *session, JobKind kind) {
    return (JobOrder){.kind = kind,
                      .position = session_position(session),
                      .settings = options_search_settings(&session->options)};
}

bool handle_go(Request *request) {
    Session *session = request->session;
    const GoArguments *go = &request->command->go;
    Side mover = session_position(session)->turn.side;
    JobOrder order = order_for(session, JOB_SEARCH);
    if (session_game_is_over(session))
        order.position = NULL;
    order.searcher = session->searcher;
    order.limits = go->limits;
    order.limits.clock_ms = go->clock_ms[mover];
    order.limits.increment_ms = go->increment_ms[mover];
    order.style = (ReportStyle){.whole_turns = options_whole_turns(&session->options),
                                .offer_ponder = options_offer_ponder(&session->options),
                                .show_rank = order.settings.multi_pv > 1};
    order.infinite = go->infinite;
    order.ponder = go->ponder;
    return job_start(&session->job, &order, &request->error);
}

bool handle_perft(Request *request) {
    Session *session = request->session;
    JobOrder order =
        order_for(session, request->command->kind == COMMAND_GO_PERFT ? JOB_PERFT_BY_ACTION
                                                                      : JOB_PERFT_BY_DEPTH);
    order.perft_depth = request->command->depth;
    if (session->options.numbers[OPTION_PERFT_HASH]) {
        order.perft_hash_mib = (size_t)session->options.numbers[OPTION_HASH];
        /* A new table for the search holds no memory yet, which leaves all of Hash to perft. */
        if (!searcher_resize_hash(session->searcher, order.perft_hash_mib))
            return error_set(&request->error, "Out of memory");
    }
    return job_start(&session->job, &order, &request->error);
}

bool handle_bench(Request *request) {
    Session *session = request->session;
    JobOrder order = order_for(session, JOB_BENCH);
    return job_start(&session->job, &order, &request->error);
}

/* It acted when it arrived. Waiting for its turn only keeps later replies behind the bestmove. */
bool handle_stop(Request *request) {
    (void)request;
    return true;
}

bool handle_ponder_hit(Request *request) {
    job_ponder_hit(&request->session->job);
    return true;
}
