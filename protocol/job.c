#include "protocol/job.h"

#include "protocol/bench.h"
#include "protocol/perft_output.h"

#include <errno.h>
#include <unistd.h>

/* Some systems give a thread far less by default than a deep search needs. */
enum { STACK_BYTES = 16 << 20 };

bool job_init(Job *job, Writer *writer, Error *error) {
    *job = (Job){.state = JOB_IDLE, .writer = writer};
    return pipe(job->done_pipe) == 0 || error_set_system(error, "pipe", errno);
}

void job_destroy(Job *job) {
    if (job->state == JOB_WORKING) {
        atomic_store(&job->signals.stop, true);
        pthread_join(job->thread, NULL);
    }
    close(job->done_pipe[0]);
    close(job->done_pipe[1]);
    text_destroy(&job->text);
}

static void print_info(void *context, const SearchReport *report) {
    Job *job = context;
    info_write(&job->text, report, job->spec.style);
    writer_send(job->writer, &job->text);
    text_clear(&job->text);
    if (writer_failure(job->writer))
        atomic_store(&job->signals.stop, true);
}

static void search(Job *job) {
    const JobSpec *spec = &job->spec;
    SearchReport report = {0};
    if (spec->position)
        report = searcher_run(spec->searcher, spec->position, &spec->limits, &spec->settings,
                              &job->signals, (SearchListener){print_info, job});
    info_write_best_move(&job->text, &report.line, spec->style);
}

static bool measure(Job *job, Error *error) {
    const JobSpec *spec = &job->spec;
    if (spec->kind == JOB_BENCH)
        return bench_run(job->writer, spec->settings.path, &job->signals, error);
    PerftOrder perft = {.kernel = game_kernel(spec->settings.path),
                        .position = spec->position,
                        .depth = spec->perft_depth,
                        .threads = spec->settings.threads,
                        .aids.stop = &job->signals.stop};
    if (spec->perft_hash_mib) {
        perft.aids.table = perft_table_create(spec->perft_hash_mib);
        if (!perft.aids.table)
            return error_set(error, "Out of memory");
    }
    bool complete =
        (spec->kind == JOB_PERFT_BY_DEPTH ? perft_print_by_depth
                                          : perft_print_by_action)(job->writer, &perft, error);
    perft_table_destroy(perft.aids.table);
    return complete;
}

static void *work(void *context) {
    Job *job = context;
    Error error;
    if (job->spec.kind == JOB_SEARCH)
        search(job);
    else if (!measure(job, &error))
        writer_error(job->writer, &error);
    while (write(job->done_pipe[1], "", 1) < 0 && errno == EINTR)
        continue;
    return NULL;
}

bool job_start(Job *job, const JobSpec *spec, Error *error) {
    job->spec = *spec;
    text_clear(&job->text);
    atomic_store(&job->signals.stop, false);
    atomic_store(&job->signals.pondering, spec->ponder);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int failure = pthread_create(&job->thread, &attributes, work, job);
    pthread_attr_destroy(&attributes);
    if (failure)
        return error_set_system(error, "Cannot start a thread", failure);
    job->state = JOB_WORKING;
    return true;
}

int job_descriptor(const Job *job) {
    return job->done_pipe[0];
}

static void answer_if_due(Job *job) {
    if (job->state != JOB_HOLDING || job_is_open_ended(job))
        return;
    writer_send(job->writer, &job->text);
    job->state = JOB_IDLE;
}

void job_collect(Job *job) {
    char byte = 0;
    if (read(job->done_pipe[0], &byte, 1) != 1)
        return;
    pthread_join(job->thread, NULL);
    job->state = JOB_HOLDING;
    answer_if_due(job);
}

void job_stop(Job *job) {
    atomic_store(&job->signals.stop, true);
    answer_if_due(job);
}

void job_ponder_hit(Job *job) {
    atomic_store(&job->signals.pondering, false);
    answer_if_due(job);
}

bool job_is_idle(const Job *job) {
    return job->state == JOB_IDLE;
}

bool job_is_search(const Job *job) {
    return !job_is_idle(job) && job->spec.kind == JOB_SEARCH;
}

bool job_is_open_ended(const Job *job) {
    return job_is_search(job) && !atomic_load(&job->signals.stop) &&
           (job->spec.infinite || atomic_load(&job->signals.pondering));
}
