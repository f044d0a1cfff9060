#include "tools/train/cycle.h"

#include "src/platform/clock.h"
#include "src/platform/folder.h"
#include "src/platform/memory.h"
#include "tools/train/calibrate.h"
#include "tools/train/gate.h"
#include "tools/train/net_files.h"
#include "tools/train/weights.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

#define NEWEST_FILE "newest.net"

/* The net that plays is the mean of the latest fitted ones: a quarter of them, up to so many. */
enum { MOST_AVERAGED = 4, GENERATIONS_PER_AVERAGED = 4 };

/* A high rate finds better weights, and a low one settles them. So it falls over a season of so
 * many generations, in equal steps, of which the usual rate is so many. */
enum { SEASON = 16, USUAL_RATE_STEPS = 3 };

/* No net counts as having learnt from fewer turns, and no rate is lowered by more. */
enum { LEAST_EXPERIENCE = 8000000, MOST_CAUTION = 16 };

enum { WORK_PER_TEST = 10 }; /* in time; so testing takes an eleventh of the whole */

enum { TEST_NODES = 2 }; /* times those of self-play, to be nearer to real games */

typedef struct {
    const Cycle *cycle;
    Team *team;
    State state;
    Net fitted; /* the last fit's, from which training goes on */
    Net newest; /* the mean */
} Loop;

/* Sets `*net` to NULL if it is gone. */
static bool load_fitted(const State *state, int generation, Net **net, Error *error) {
    char *path = state_generation_path(state, generation, ".net");
    bool loaded = net_at(path, net, error);
    free(path);
    if (*net)
        net_widen(*net, 0);
    return loaded;
}

static bool save_as(const Net *net, char *path, Error *error) {
    bool saved = net_save(net, path, error);
    free(path);
    return saved;
}

static void average(Loop *loop) {
    const State *state = &loop->state;
    int wanted =
        int_min(1 + (state->generation - state->origin) / GENERATIONS_PER_AVERAGED, MOST_AVERAGED);
    Net *nets[MOST_AVERAGED] = {&loop->fitted};
    int count = 1;
    Error ignored;
    while (count < wanted &&
           load_fitted(state, state->generation - count, &nets[count], &ignored) && nets[count])
        count++;
    loop->newest = loop->fitted;
    net_average(&loop->newest, (const Net *const *)nets, count);
    while (--count)
        net_destroy(nets[count]);
}

/* Training goes on from the folder's weights, unless they are lost or someone has put newer ones in
 * the output. */
static bool take_up(Loop *loop, const Net *first, const Net *best, Error *error) {
    State *state = &loop->state;
    Net *kept = NULL;
    if (!state->is_new && !load_fitted(state, state->generation, &kept, error))
        return false;
    bool goes_on =
        kept && (!best || best->turns <= kept->turns || net_checksum(best) == state->output);
    state->output = net_checksum(best);
    loop->fitted = goes_on ? *kept : best && !state->is_new ? *best : *first;
    net_destroy(kept);
    net_widen(&loop->fitted, 0);
    if (!state->is_new)
        fprintf(stderr, "going on after generation %d, from %s\n", state->generation,
                goes_on ? "its weights"
                : best  ? quote_path(loop->cycle->output).text
                        : "the first net");
    if (!goes_on)
        state->origin = state->generation;
    average(loop);
    return goes_on ||
           save_as(&loop->fitted, state_generation_path(state, state->generation, ".net"), error);
}

static bool check_output(const Loop *loop, Error *error) {
    static const char *const own[] = {NEWEST_FILE, CHALLENGER_FILE, ANCHOR_FILE};
    bool clashes = false;
    for (size_t index = 0; index < sizeof own / sizeof *own; index++) {
        char *path = state_path(&loop->state, own[index]);
        clashes |= file_is_same(path, loop->cycle->output);
        free(path);
    }
    return !clashes || error_set(error, "%s is one of the loop's own files; name another",
                                 quote_path(loop->cycle->output).text);
}

static bool choose_anchor(const Loop *loop, const Net *first, Error *error) {
    const Net *named = loop->cycle->anchor;
    char *path = state_path(&loop->state, ANCHOR_FILE);
    Net *kept = NULL;
    bool chosen = net_at(path, &kept, error) &&
                  ((kept && !named) || net_save(named ? named : first, path, error));
    net_destroy(kept);
    free(path);
    return chosen;
}

static bool begin(Loop *loop, const Net *first, Error *error) {
    const char *output = loop->cycle->output;
    Net *best = NULL;
    bool begun = check_output(loop, error) && net_at(output, &best, error) &&
                 take_up(loop, first, best, error) &&
                 choose_anchor(loop, best ? best : &loop->newest, error) &&
                 state_save(&loop->state, error) &&
                 (best || net_replace(output, 0, &loop->newest, error));
    net_destroy(best);
    return begun;
}

/* With the net's turns in it, a loop that has lost its folder does not play the same games again.
 */
static uint64_t seed_of(const Loop *loop) {
    return random_mix(random_mix(loop->cycle->play.seed) + (uint64_t)loop->fitted.turns);
}

/* Counts the games that a generation's file has already. A spoilt one is put aside. */
static bool count_games(const char *path, Inventory *inventory, Error *error) {
    FileKind kind = file_status(path).kind;
    if (kind == FILE_MISSING ||
        (kind == FILE_REGULAR &&
         corpus_add(&(Corpus){0}, path, (Selection){0}, &(Random){0}, inventory, error)))
        return true;
    *inventory = (Inventory){0};
    char *aside = string_printf("%s.%s.spoilt", path, clock_format_utc("%Y%m%d-%H%M%S").text);
    fprintf(stderr, "%s cannot be added to, and becomes %s\n", quote_path(path).text,
            quote_path(aside).text);
    bool moved = rename(path, aside) == 0 || error_set_system(error, path, errno);
    free(aside);
    return moved;
}

/* Plays the games that the generation's file still lacks. */
static bool play(const Loop *loop, Error *error) {
    char *path = state_generation_path(&loop->state, loop->state.generation + 1, GAMES_SUFFIX);
    SelfPlay settings = loop->cycle->play;
    Inventory inventory = {0};
    bool counted = count_games(path, &inventory, error);
    settings.first = int_min(inventory.games, settings.games);
    settings.net = settings.opponent = &loop->newest;
    settings.seed = seed_of(loop);
    SelfPlayResult result;
    bool played = counted && selfplay_run(&settings, path, loop->team, &result, error);
    free(path);
    return played;
}

/* Where the window lacks most of what the net has learnt from, a full rate would make it forget
 * more than those few games can teach. */
static float rate_factor(const Loop *loop, int64_t window_turns) {
    float season = (float)(SEASON - loop->state.generation % SEASON) / USUAL_RATE_STEPS;
    float share = (float)window_turns / fmaxf((float)loop->fitted.turns, LEAST_EXPERIENCE);
    return season * (loop->cycle->fit.is_new ? 1 : fminf(fmaxf(share, 1.0F / MOST_CAUTION), 1));
}

static bool fit(Loop *loop, Error *error) {
    FitSettings settings = loop->cycle->fit;
    settings.seed = seed_of(loop);
    settings.is_new &= !loop->fitted.turns;
    Corpus corpus = {0};
    Inventory window = {0};
    bool fitted = window_read(loop->cycle->window, &loop->state, &(Random){settings.seed}, &corpus,
                              &window, error);
    loop->fitted.turns += window.new_turns;
    settings.rate *= rate_factor(loop, window.turns);
    fitted = fitted && fit_net(&loop->fitted, &corpus, settings, loop->team, error);
    if (fitted)
        calibrate_net(&loop->fitted, &corpus);
    corpus_destroy(&corpus);
    return fitted;
}

/* The net is at its best when a season ends. At the end of a run it is tested in any case, unless
 * another one still is. */
static bool test(Loop *loop, bool is_last, Error *error) {
    State *state = &loop->state;
    bool due = state->generation % SEASON == 0 || (is_last && state->stage == TRIAL_NONE);
    Gate gate = {loop->cycle->output, TEST_NODES * loop->cycle->play.nodes, loop->team};
    return (!due || state->generation == state->origin ||
            gate_challenge(state, &loop->newest, error)) &&
           gate_run(&gate, state, error);
}

static bool run_generation(Loop *loop, Error *error) {
    State *state = &loop->state;
    int64_t started = clock_milliseconds();
    fprintf(stderr, "generation %d, after %lld turns\n", state->generation + 1,
            (long long)loop->fitted.turns);
    if (!play(loop, error) || !fit(loop, error) ||
        !save_as(&loop->fitted, state_generation_path(state, ++state->generation, ".net"), error))
        return false;
    state->credit += (clock_milliseconds() - started) / WORK_PER_TEST;
    average(loop);
    if (!state_save(state, error) || !save_as(&loop->newest, state_path(state, NEWEST_FILE), error))
        return false;
    if (state->generation >= MOST_AVERAGED) {
        char *outdated = state_generation_path(state, state->generation - MOST_AVERAGED, ".net");
        remove(outdated);
        free(outdated);
    }
    return true;
}

bool cycle_run(const Cycle *cycle, const Net *first, Team *team, Error *error) {
    Loop *loop = memory_aligned(1, sizeof *loop);
    loop->cycle = cycle;
    loop->team = team;
    bool going = state_open(&loop->state, cycle->folder, error) && begin(loop, first, error);
    /* A test comes first too, in case the last run was stopped just before one. */
    for (int left = cycle->generations; going && left >= 0; left--)
        going = test(loop, !left, error) && (!left || run_generation(loop, error));
    state_close(&loop->state);
    memory_free(loop);
    return going;
}
