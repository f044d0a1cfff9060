/* The one long piece of work that may run beside the commands: a search, perft or bench. It has a
 * thread of its own. All these functions are for the thread that runs the commands. */
#pragma once

#include "protocol/info.h"
#include "protocol/writer.h"
#include "search/search.h"

typedef enum { JOB_SEARCH, JOB_PERFT_BY_DEPTH, JOB_PERFT_BY_ACTION, JOB_BENCH } JobKind;

/* What it points to must not change until the job is idle again. */
typedef struct {
    JobKind kind;
    const Position *position; /* NULL for the search of a game that is over */
    SearchSettings settings;  /* bench uses only the path, and perft the threads too */
    int perft_depth;
    size_t perft_hash_mib; /* 0 for no table */
    Searcher *searcher;
    SearchLimits limits;
    InfoStyle style;
    bool infinite, ponder;
} JobSpec;

typedef enum {
    JOB_IDLE,
    JOB_WORKING,
    JOB_HOLDING /* an infinite or pondering search has ended, but may not answer yet */
} JobState;

typedef struct {
    JobState state;
    JobSpec spec;
    SearchSignals signals;
    Writer *writer;
    pthread_t thread;
    int done_pipe[2];
    Text text; /* the search composes its lines here, and leaves the bestmove */
} Job;

bool job_init(Job *job, Writer *writer, Error *error);

/* Stops any work, and drops its answer. */
void job_destroy(Job *job);

/* The job must be idle. */
bool job_start(Job *job, const JobSpec *spec, Error *error);

/* Becomes readable when the work has ended; call job_collect then. */
int job_descriptor(const Job *job);
void job_collect(Job *job);

/* These do nothing to an idle job. */
void job_stop(Job *job);
void job_ponder_hit(Job *job);

bool job_is_idle(const Job *job);
bool job_is_search(const Job *job);

/* Whether it is a search that would never answer of its own accord. */
bool job_is_open_ended(const Job *job);
