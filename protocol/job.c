#include "protocol/job.h"

#include "protocol/bench_positions.h"
#include "src/notation/kfen.h"
#include "src/notation/kfen_board.h"
#include "src/notation/notation.h"
#include "src/platform/clock.h"

#include <inttypes.h>

typedef struct {
    Writer *writer;
    Searcher *searcher;
    SearchSettings settings;
    SearchSignals *signals;
    uint64_t nodes;
} Bench;

static bool search_position(Bench *bench, const BenchPosition *entry, Error *error) {
    SCOPED(Game) *game = kfen_read(span_of(entry->kfen), rules_of_preset(entry->preset), error);
    if (!game)
        return false;
    searcher_clear(bench->searcher);
    SearchReport report =
        searcher_run(bench->searcher, game_position(game), &(SearchLimits){.depth = BENCH_DEPTH},
                     &bench->settings, bench->signals, (SearchListener){0});
    if (atomic_load(&bench->signals->stop) || writer_failure(bench->writer))
        return error_set(error, "Stopped: bench did not finish");
    writer_line(bench->writer, "%-8s %-24s %9" PRIu64 " nodes", rules_preset_name(entry->preset),
                entry->name, report.nodes);
    bench->nodes += report.nodes;
    return true;
}

bool bench_run(Writer *writer, SimdPath path, SearchSignals *signals, Error *error) {
    Bench bench = {.writer = writer,
                   .searcher = heap_check(searcher_create(BENCH_HASH_MIB)),
                   .settings = {.path = path, .threads = 1, .multi_pv = 1, .level = MAX_LEVEL},
                   .signals = signals};
    int64_t start = clock_milliseconds();
    bool complete = true;
    for (int index = 0; complete && index < BENCH_POSITION_COUNT; index++)
        complete = search_position(&bench, &BENCH_POSITIONS[index], error);
    int64_t time_ms = clock_milliseconds() - start;
    searcher_destroy(bench.searcher);
    if (complete)
        writer_line(writer,
                    "Vector path: %s\nTotal time (ms): %" PRId64 "\nNodes/second: %" PRIu64
                    "\nNodes searched: %" PRIu64,
                    simd_name(path), time_ms, info_nodes_per_second(bench.nodes, time_ms),
                    bench.nodes);
    return complete;
}

static bool check_count(const Writer *writer, const PerftParams *params, uint64_t count,
                        Error *error) {
    if (perft_stopped(params) || writer_failure(writer))
        return error_set(error, "Stopped: perft did not finish");
    return count != PERFT_OVERFLOW ||
           error_set(error, "Overflow: perft %d is %" PRIu64 " or more", params->depth, count);
}

bool perft_print_by_depth(Writer *writer, const PerftParams *params, Error *error) {
    PerftParams level = *params;
    for (level.depth = 1; level.depth <= params->depth; level.depth++) {
        uint64_t count = perft_run(&level);
        if (!check_count(writer, &level, count, error))
            return false;
        writer_line(writer, "%d: %" PRIu64, level.depth, count);
    }
    writer_line(writer, "ok");
    return true;
}

static bool print_action(void *writer, Action action, uint64_t count) {
    writer_line(writer, "%s: %" PRIu64, notation_action(action).text, count);
    return !writer_failure(writer);
}

static bool perft_print_by_action(Writer *writer, const PerftParams *params, Error *error) {
    PerftParams divided = *params;
    divided.divide = print_action;
    divided.context = writer;
    uint64_t total = perft_run(&divided);
    if (!check_count(writer, params, total, error))
        return false;
    writer_line(writer, "\nNodes searched: %" PRIu64 "\n", total);
    return true;
}

void job_destroy(Job *job) {
    atomic_store(&job->signals.stop, true);
    if (job->state == JOB_WORKING)
        thread_join(&job->thread);
    text_destroy(&job->text);
}

static void print_info(void *context, const SearchReport *report) {
    Job *job = context;
    info_write(&job->text, report, job->spec.search.style);
    writer_send(job->writer, &job->text);
    text_clear(&job->text);
    if (writer_failure(job->writer))
        atomic_store(&job->signals.stop, true);
}

static bool run_search(Job *job) {
    const JobSpec *spec = &job->spec;
    SearchReport report = {0};
    if (spec->position)
        report = searcher_run(spec->search.searcher, spec->position, &spec->search.limits,
                              &spec->settings, &job->signals, (SearchListener){print_info, job});
    info_write_best_move(&job->text, &report.line, spec->search.style);
    return true;
}

static bool run_perft(Job *job, Error *error) {
    const JobSpec *spec = &job->spec;
    PerftParams perft = {.position = spec->position,
                         .depth = spec->perft.depth,
                         .threads = spec->settings.threads,
                         .stop = &job->signals.stop};
    if (spec->perft.hash_mib) {
        perft.table = perft_table_create(spec->perft.hash_mib);
        if (!perft.table)
            return error_set(error, "Not enough memory for Hash");
    }
    bool complete = spec->kind == JOB_PERFT_BY_DEPTH
                        ? perft_print_by_depth(job->writer, &perft, error)
                        : perft_print_by_action(job->writer, &perft, error);
    perft_table_destroy(perft.table);
    return complete;
}

static bool run_deploy(Job *job, Error *error) {
    DeployRequest request = job->spec.deploy;
    request.seed = job->spec.settings.seed;
    request.path = job->spec.settings.path;
    request.stop = &job->signals.stop;
    Setup setup;
    if (!deploy_army(job->spec.position, &request, &setup, error))
        return error_prefix(error, "Cannot deploy: ");
    text_append(&job->text, "deploy ");
    kfen_board_write(&job->text, &setup);
    text_append_char(&job->text, '\n');
    return true;
}

static bool run(Job *job, Error *error) {
    switch (job->spec.kind) {
    case JOB_SEARCH:
        return run_search(job);
    case JOB_BENCH:
        return bench_run(job->writer, job->spec.settings.path, &job->signals, error);
    case JOB_DEPLOY:
        return run_deploy(job, error);
    default:
        return run_perft(job, error);
    }
}

static void work(void *context) {
    Job *job = context;
    Error error;
    if (!run(job, &error))
        writer_error(job->writer, &error);
    atomic_store(&job->finished, true);
    if (job->poller)
        poller_wake(job->poller);
}

bool job_start(Job *job, const JobSpec *spec, Error *error) {
    job->spec = *spec;
    text_clear(&job->text);
    atomic_store(&job->finished, false);
    atomic_store(&job->signals.stop, false);
    atomic_store(&job->signals.pondering, spec->kind == JOB_SEARCH && spec->search.ponder);
    if (!thread_start(&job->thread, work, job, error))
        return false;
    job->state = JOB_WORKING;
    return true;
}

static void answer_if_due(Job *job) {
    if (job->state != JOB_HOLDING || job_is_open_ended(job))
        return;
    writer_send(job->writer, &job->text);
    job->state = JOB_IDLE;
}

void job_wait(Job *job) {
    if (job->state != JOB_WORKING)
        return;
    thread_join(&job->thread);
    job->state = JOB_HOLDING;
    answer_if_due(job);
}

void job_poll(Job *job) {
    if (atomic_load(&job->finished))
        job_wait(job);
}

void job_stop(Job *job) {
    atomic_store(&job->signals.stop, true);
    answer_if_due(job);
}

void job_ponder_hit(Job *job) {
    atomic_store(&job->signals.pondering, false);
    answer_if_due(job);
}

bool job_is_open_ended(const Job *job) {
    return !job_is_idle(job) && job->spec.kind == JOB_SEARCH && !atomic_load(&job->signals.stop) &&
           (job->spec.search.infinite || atomic_load(&job->signals.pondering));
}
