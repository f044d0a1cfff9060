#include "tools/compare/compare.h"

#include "src/platform/thread.h"
#include "tools/compare/difference.h"

#include <stdio.h>

/* What was found in one game. */
typedef struct {
    Text report;
    size_t positions;
    bool differs;
    bool refused; /* by both engines */
} GameReport;

typedef struct {
    const CompareOptions *options;
    Mutex reading; /* over the next three */
    RecordReader *reader;
    size_t games;
    bool drained;
    Mutex lock; /* over the rest, and standard output */
    Condition turn_taken;
    size_t reported, positions, differing, refused;
    bool troubled;
    Error *error;
} MovesComparison;

typedef struct {
    MovesComparison *shared;
    Thread thread;
    bool started;
    ComparedEngine engines[ENGINES];
    /* The game in hand. */
    size_t number, line;
    Text kfen, moves;
    GameReport found;
    Error error;
} MovesWorker;

typedef enum { STEP_GO_ON, STEP_GAME_ENDS, STEP_TROUBLE } Step;

static void write_heading(MovesWorker *worker, GameLine at, const char *what) {
    size_t played = 0;
    for (Span action; span_next_word(&at.moves, " ", &action);)
        played++;
    text_printf(&worker->found.report, "Game %zu (line %zu), after %zu action%s: %s\n",
                worker->number, worker->line, played, plural(played), what);
}

/* Sets the position on both engines. Returns how many refuse it, or -1 on trouble. */
static int set_on_both(MovesWorker *worker, GameLine at, Text *refusals) {
    int refused = 0;
    for (int side = 0; side < ENGINES; side++) {
        ComparedEngine *engine = &worker->engines[side];
        Answer answer = compared_set_position(engine, at, NULL, &worker->error);
        if (answer == ANSWER_TROUBLE)
            return -1;
        if (answer == ANSWER_NO && refusals)
            text_printf(refusals, "  %c: %s\n", engine->letter, worker->error.message);
        refused += answer == ANSWER_NO;
    }
    return refused;
}

static Step report_refusal(MovesWorker *worker, GameLine at, int refused) {
    GameReport *found = &worker->found;
    found->refused = refused == ENGINES;
    found->differs |= !found->refused;
    write_heading(worker, at,
                  found->refused ? "both engines refuse it" : "only one engine accepts it");
    difference_write_line(&found->report, at);
    return set_on_both(worker, at, &found->report) < 0 ? STEP_TROUBLE : STEP_GAME_ENDS;
}

/* The engines have the position. */
static Step compare_actions(MovesWorker *worker, GameLine at) {
    for (int side = 0; side < ENGINES; side++)
        if (!compared_legal_actions(&worker->engines[side], &worker->error))
            return STEP_TROUBLE;
    GameReport *found = &worker->found;
    found->positions++;
    if (counts_have_same_actions(&worker->engines[0].counts, &worker->engines[1].counts))
        return STEP_GO_ON;
    found->differs = true;
    write_heading(worker, at, "the legal actions differ");
    bool diverged = false;
    if (!difference_describe(worker->engines, at, &found->report, &diverged, &worker->error))
        return STEP_TROUBLE;
    return diverged ? STEP_GAME_ENDS : STEP_GO_ON;
}

/* Goes through the positions of a game, up to the first that an engine refuses. */
static Step scan(MovesWorker *worker, GameLine end, bool compare) {
    GameLine at = {end.kfen, {end.moves.start, 0}};
    Span rest = end.moves;
    for (Span action = {0};; at.moves.length = (size_t)(rest.start - end.moves.start)) {
        int refused = set_on_both(worker, at, NULL);
        if (refused)
            return refused < 0 ? STEP_TROUBLE : report_refusal(worker, at, refused);
        Step step = compare ? compare_actions(worker, at) : STEP_GO_ON;
        if (step != STEP_GO_ON || !span_next_word(&rest, " ", &action))
            return step;
    }
}

static Step check_game(MovesWorker *worker) {
    const CompareOptions *options = worker->shared->options;
    if (!worker->started &&
        !compared_engines_init(worker->engines, options, worker->number == 1, &worker->error))
        return STEP_TROUBLE;
    worker->started = true;
    GameLine end = game_line_of(&worker->kfen, &worker->moves);
    if (options->full_game)
        return scan(worker, end, true);
    int refused = set_on_both(worker, end, NULL);
    if (refused < 0)
        return STEP_TROUBLE;
    return refused ? scan(worker, end, false) : compare_actions(worker, end);
}

/* Only READ_GAME and READ_FAILED take a number, and must be reported. */
static ReadStatus take_game(MovesWorker *worker) {
    MovesComparison *shared = worker->shared;
    SCOPED(GameRecord) record = {0};
    mutex_lock(&shared->reading);
    ReadStatus status =
        shared->drained ? READ_END : record_reader_next(shared->reader, &record, &worker->error);
    worker->line = shared->reader->first_line;
    if (status == READ_GAME &&
        !game_line_of_record(&record, &worker->kfen, &worker->moves, &worker->error)) {
        error_prefix(&worker->error, "%s: line %zu: ", shared->reader->name.text, worker->line);
        status = READ_FAILED;
    }
    shared->drained |= status != READ_GAME;
    worker->number = shared->games += status != READ_END;
    mutex_unlock(&shared->reading);
    return status == READ_BAD_GAME ? READ_FAILED : status;
}

/* Waits for the games before it, so that the report is in order. False once there is trouble. */
static bool report_game(MovesWorker *worker, bool troubled) {
    MovesComparison *shared = worker->shared;
    GameReport *found = &worker->found;
    mutex_lock(&shared->lock);
    while (shared->reported + 1 != worker->number)
        condition_wait(&shared->turn_taken, &shared->lock, CLOCK_NEVER);
    if (!shared->troubled && found->report.length) {
        puts(found->report.bytes);
        fflush(stdout);
    }
    if (!shared->troubled && troubled)
        *shared->error = worker->error;
    bool goes_on = !(shared->troubled |= troubled);
    shared->positions += found->positions;
    shared->differing += found->differs;
    shared->refused += found->refused;
    shared->reported++;
    condition_broadcast(&shared->turn_taken);
    mutex_unlock(&shared->lock);
    text_destroy(&found->report);
    *found = (GameReport){0};
    return goes_on;
}

static void work(void *context) {
    MovesWorker *worker = context;
    for (ReadStatus status; (status = take_game(worker)) != READ_END;) {
        bool troubled = status != READ_GAME || check_game(worker) == STEP_TROUBLE;
        if (troubled && status == READ_GAME && worker->started)
            error_prefix(&worker->error, "game %zu (line %zu): ", worker->number, worker->line);
        if (!report_game(worker, troubled))
            break;
    }
    if (worker->started)
        compared_engines_destroy(worker->engines);
    text_destroy(&worker->kfen);
    text_destroy(&worker->moves);
}

/* This thread is the first worker, so the work gets done even if no other will start. */
static void run_workers(MovesComparison *shared, MovesWorker *workers) {
    int started = 1;
    for (; started < shared->options->workers; started++) {
        workers[started].shared = shared;
        if (!thread_start(&workers[started].thread, work, &workers[started], &workers[0].error))
            break;
    }
    workers[0].shared = shared;
    work(&workers[0]);
    while (--started)
        thread_join(&workers[started].thread);
}

static Verdict sum_up(const MovesComparison *shared) {
    printf("%zu game%s, %zu position%s: ", shared->games, plural(shared->games), shared->positions,
           plural(shared->positions));
    if (shared->differing)
        printf("the engines differ in %zu game%s.\n", shared->differing, plural(shared->differing));
    else
        puts("the engines agree.");
    if (!shared->refused)
        return shared->differing ? VERDICT_DIFFER : VERDICT_AGREE;
    error_set(shared->error, "both engines refuse %zu game%s; for other rules, give --rules",
              shared->refused, plural(shared->refused));
    return VERDICT_TROUBLE;
}

Verdict compare_moves(const CompareOptions *options, Error *error) {
    MovesComparison shared = {.options = options, .error = error};
    shared.reader =
        record_reader_open(options->source, game_line_read_options(options->rules), error);
    if (!shared.reader)
        return VERDICT_TROUBLE;
    mutex_init(&shared.reading);
    mutex_init(&shared.lock);
    condition_init(&shared.turn_taken);
    MovesWorker *workers = heap_zeroed((size_t)options->workers, sizeof *workers);
    run_workers(&shared, workers);
    free(workers);
    condition_destroy(&shared.turn_taken);
    mutex_destroy(&shared.lock);
    mutex_destroy(&shared.reading);
    record_reader_close(shared.reader);
    return shared.troubled ? VERDICT_TROUBLE : sum_up(&shared);
}
