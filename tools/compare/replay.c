#include "tools/compare/replay.h"

#include "tools/compare/difference.h"
#include "tools/compare/input.h"

#include <pthread.h>
#include <stdio.h>

/* What was found in one game. */
typedef struct {
    Text report;
    size_t positions, differences;
    bool refused; /* by both engines */
    bool done;
} Finding;

typedef struct {
    const Options *options;
    Records records;
    Finding *findings;
    pthread_mutex_t lock; /* for what follows, each finding's `done`, and standard output */
    size_t claimed, printed;
    bool troubled;
    Error *error;
} Replay;

typedef struct {
    Replay *replay;
    pthread_t thread;
    Subject subjects[ENGINES];
    Counts counts[ENGINES];
    size_t game;
    Error error;
} Worker;

typedef enum { STEP_GO_ON, STEP_GAME_ENDS, STEP_TROUBLE } Step;

static Finding *finding_of(const Worker *worker) {
    return &worker->replay->findings[worker->game];
}

static void write_heading(const Worker *worker, Place place, const char *what) {
    size_t played = 0;
    for (Span action; span_next_word(&place.moves, " ", &action);)
        played++;
    text_printf(&finding_of(worker)->report, "Game %zu (line %zu), after %zu action%s: %s\n",
                worker->game + 1, worker->replay->records.items[worker->game].line, played,
                plural(played), what);
}

/* Sets the position on both engines. Returns how many refuse it, or -1 on trouble. */
static int visit(Worker *worker, Place place, Text *refusals) {
    int refused = 0;
    for (int side = 0; side < ENGINES; side++) {
        Subject *subject = &worker->subjects[side];
        Answer answer = subject_visit(subject, place, NULL, &worker->error);
        if (answer == ANSWER_TROUBLE)
            return -1;
        if (answer == ANSWER_NO && refusals)
            text_printf(refusals, "  %c: %s\n", subject->letter, worker->error.message);
        refused += answer == ANSWER_NO;
    }
    return refused;
}

static Step report_refusal(Worker *worker, Place place, int refused) {
    Finding *finding = finding_of(worker);
    finding->refused = refused == ENGINES;
    finding->differences += !finding->refused;
    write_heading(worker, place,
                  finding->refused ? "both engines refuse it" : "only one engine accepts it");
    difference_write_place(&finding->report, place);
    return visit(worker, place, &finding->report) < 0 ? STEP_TROUBLE : STEP_GAME_ENDS;
}

/* The engines are at the place. */
static Step compare_actions(Worker *worker, Place place) {
    for (int side = 0; side < ENGINES; side++)
        if (!subject_legal_actions(&worker->subjects[side], &worker->counts[side], &worker->error))
            return STEP_TROUBLE;
    Finding *finding = finding_of(worker);
    finding->positions++;
    if (counts_have_same_actions(&worker->counts[0], &worker->counts[1]))
        return STEP_GO_ON;
    finding->differences++;
    write_heading(worker, place, "the legal actions differ");
    bool diverged = false;
    if (!difference_describe(worker->subjects, place, worker->counts, &finding->report, &diverged,
                             &worker->error))
        return STEP_TROUBLE;
    return diverged ? STEP_GAME_ENDS : STEP_GO_ON;
}

/* Goes through the positions of a game, up to the first that an engine refuses. */
static Step scan(Worker *worker, Place end, bool compare) {
    Place place = {end.kfen, {end.moves.start, 0}};
    Span rest = end.moves;
    for (Span action = {0};; place.moves.length = (size_t)(rest.start - end.moves.start)) {
        int refused = visit(worker, place, NULL);
        if (refused)
            return refused < 0 ? STEP_TROUBLE : report_refusal(worker, place, refused);
        Step step = compare ? compare_actions(worker, place) : STEP_GO_ON;
        if (step != STEP_GO_ON || !span_next_word(&rest, " ", &action))
            return step;
    }
}

static Step check_game(Worker *worker) {
    const Record *record = &worker->replay->records.items[worker->game];
    Place end = {record->kfen.bytes, text_span(&record->moves)};
    if (worker->replay->options->full_game)
        return scan(worker, end, true);
    int refused = visit(worker, end, NULL);
    if (refused < 0)
        return STEP_TROUBLE;
    return refused ? scan(worker, end, false) : compare_actions(worker, end);
}

static bool claim_game(Worker *worker) {
    Replay *replay = worker->replay;
    pthread_mutex_lock(&replay->lock);
    worker->game = replay->claimed;
    bool claimed = !replay->troubled && replay->claimed < replay->records.count;
    replay->claimed += claimed;
    pthread_mutex_unlock(&replay->lock);
    return claimed;
}

static void note_trouble(Replay *replay, const Error *error) {
    pthread_mutex_lock(&replay->lock);
    if (!replay->troubled)
        *replay->error = *error;
    replay->troubled = true;
    pthread_mutex_unlock(&replay->lock);
}

static void finish_game(const Worker *worker) {
    Replay *replay = worker->replay;
    pthread_mutex_lock(&replay->lock);
    finding_of(worker)->done = true;
    while (replay->printed < replay->records.count && replay->findings[replay->printed].done) {
        Text *report = &replay->findings[replay->printed++].report;
        if (report->length)
            puts(report->bytes);
        text_destroy(report);
    }
    fflush(stdout);
    pthread_mutex_unlock(&replay->lock);
}

static void work(Worker *worker, bool warn) {
    Replay *replay = worker->replay;
    if (!subjects_init(worker->subjects, replay->options, warn, &worker->error)) {
        note_trouble(replay, &worker->error);
        return;
    }
    while (claim_game(worker)) {
        if (check_game(worker) == STEP_TROUBLE) {
            error_prefix(&worker->error, "game %zu (line %zu): ", worker->game + 1,
                         replay->records.items[worker->game].line);
            note_trouble(replay, &worker->error);
        }
        finish_game(worker);
    }
    subjects_destroy(worker->subjects);
    for (int side = 0; side < ENGINES; side++)
        counts_destroy(&worker->counts[side]);
}

static void *help(void *worker) {
    work(worker, false);
    return NULL;
}

/* This thread is the first worker, so the work gets done even if no other will start. */
static void run_workers(Replay *replay, Worker *workers, size_t count) {
    size_t started = 1;
    for (; started < count; started++) {
        workers[started].replay = replay;
        if (pthread_create(&workers[started].thread, NULL, help, &workers[started]))
            break;
    }
    workers[0].replay = replay;
    work(&workers[0], true);
    while (--started)
        pthread_join(workers[started].thread, NULL);
}

static Verdict sum_up(const Replay *replay) {
    size_t games = replay->records.count;
    size_t positions = 0;
    size_t differing = 0;
    size_t refused = 0;
    for (size_t game = 0; game < games; game++) {
        positions += replay->findings[game].positions;
        differing += replay->findings[game].differences > 0;
        refused += replay->findings[game].refused;
    }
    printf("%zu game%s, %zu position%s: ", games, plural(games), positions, plural(positions));
    if (differing)
        printf("the engines differ in %zu game%s.\n", differing, plural(differing));
    else
        puts("the engines agree.");
    if (!refused)
        return differing ? VERDICT_DIFFER : VERDICT_AGREE;
    error_set(replay->error, "both engines refuse %zu game%s; for other rules, give --rules",
              refused, plural(refused));
    return VERDICT_TROUBLE;
}

static Verdict check_games(Replay *replay) {
    size_t games = replay->records.count;
    size_t wanted = (size_t)replay->options->workers;
    size_t count = wanted < games ? wanted : games;
    Worker *workers = calloc(count, sizeof *workers);
    replay->findings = calloc(games, sizeof *replay->findings);
    Verdict verdict = VERDICT_TROUBLE;
    if (workers && replay->findings) {
        run_workers(replay, workers, count);
        verdict = replay->troubled ? VERDICT_TROUBLE : sum_up(replay);
    } else {
        error_set(replay->error, "out of memory");
    }
    free(workers);
    free(replay->findings);
    return verdict;
}

Verdict replay_run(const Options *options, Error *error) {
    Replay replay = {.options = options, .lock = PTHREAD_MUTEX_INITIALIZER, .error = error};
    Verdict verdict = VERDICT_TROUBLE;
    if (input_read_games(&replay.records, options->source, options->rules, error))
        verdict = check_games(&replay);
    records_destroy(&replay.records);
    return verdict;
}
