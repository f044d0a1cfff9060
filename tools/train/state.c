#include "tools/train/state.h"

#include "src/base/heap.h"
#include "src/base/integer.h"
#include "src/base/pattern.h"
#include "src/platform/file.h"
#include "src/platform/folder.h"

#include <stdio.h>

#define STATE_FILE "state.json"
#define STATE_FORMAT "{s:i, s:i, s:i, s:O, s:I, s:I, s:i, s:I, s:I, s:[IIIII]}"

enum { STATE_VERSION = 1, MAX_STATE_BYTES = 16 * MEBIBYTE, MOST_GENERATIONS = 1000000000 };

char *state_path(const State *state, const char *name) {
    return string_printf("%s/%s", state->folder, name);
}

char *state_generation_path(const State *state, int generation, const char *suffix) {
    return string_printf("%s/generation-%05d%s", state->folder, generation, suffix);
}

/* A new loop in a used folder numbers its files after those that are there. */
static void pass_generation(void *context, const char *name) {
    static Pattern numbered = {.source = "^generation-([0-9]{5,8})\\."};
    State *state = context;
    Match match;
    int64_t number = 0;
    if (pattern_match(&numbered, span_of(name), &match) &&
        number_parse(match.groups[1], 0, MOST_GENERATIONS, &number))
        state->origin = state->generation = int_max(state->generation, (int)number + 1);
}

bool state_exists(const char *folder) {
    char *path = state_path(&(State){.folder = folder}, STATE_FILE);
    bool exists = file_status(path).kind != FILE_MISSING;
    free(path);
    return exists;
}

static bool unpack(State *state, json_t *root) {
    int version = 0;
    int stage = 0;
    json_int_t credit = 0;
    json_int_t rated = 0;
    json_int_t opponent = 0;
    json_int_t output = 0;
    json_int_t pairs[PAIR_SCORES] = {0};
    bool sound =
        !json_unpack(root, STATE_FORMAT, "version", &version, "generation", &state->generation,
                     "origin", &state->origin, "fitted", &state->fitted, "credit", &credit, "rated",
                     &rated, "stage", &stage, "opponent", &opponent, "output", &output, "pairs",
                     pairs, pairs + 1, pairs + 2, pairs + 3, pairs + 4);
    state->credit = credit;
    state->rated = rated;
    state->stage = (TrialStage)stage;
    state->opponent = (uint32_t)opponent;
    state->output = (uint32_t)output;
    for (int score = 0; score < PAIR_SCORES; score++) {
        state->tally.counts[score] = pairs[score];
        sound &= pairs[score] >= 0 && pairs[score] <= INT32_MAX;
    }
    return sound && version == STATE_VERSION && json_is_object(state->fitted) && stage >= 0 &&
           stage < TRIAL_STAGES && state->origin >= 0 && state->origin <= state->generation &&
           state->generation < MOST_GENERATIONS;
}

static bool load(State *state, Error *error) {
    char *path = state_path(state, STATE_FILE);
    Text text = {0};
    JsonFault fault;
    bool read = file_read_text(path, MAX_STATE_BYTES, &text, error);
    json_t *root = read ? json_parse(text_span(&text), 0, &fault) : NULL;
    bool loaded = read && ((root && unpack(state, root)) ||
                           error_set(error, "%s: not the state of a loop, in version %d",
                                     quote_path(path).text, STATE_VERSION));
    json_decref(root);
    text_destroy(&text);
    free(path);
    return loaded;
}

bool state_open(State *state, const char *folder, Error *error) {
    *state = (State){.folder = folder, .tally.games_per_sample = 2};
    state->lock_path = state_path(state, "lock");
    if (!folder_create(folder, error) || !append_file_open(&state->lock, state->lock_path, error))
        return false;
    if (!append_file_lock(&state->lock))
        return error_set(error, "%s: another trainer is at work there", quote_path(folder).text);
    state->is_new = !state_exists(folder);
    if (state->is_new)
        state->fitted = json_object();
    return state->is_new ? folder_list(folder, pass_generation, state, error) : load(state, error);
}

void state_close(State *state) {
    json_decref(state->fitted);
    append_file_close(&state->lock);
    free(state->lock_path);
}

bool state_save(State *state, Error *error) {
    const int64_t *pairs = state->tally.counts;
    json_t *root =
        json_pack(STATE_FORMAT, "version", STATE_VERSION, "generation", state->generation, "origin",
                  state->origin, "fitted", state->fitted, "credit", (json_int_t)state->credit,
                  "rated", (json_int_t)state->rated, "stage", (int)state->stage, "opponent",
                  (json_int_t)state->opponent, "output", (json_int_t)state->output, "pairs",
                  (json_int_t)pairs[0], (json_int_t)pairs[1], (json_int_t)pairs[2],
                  (json_int_t)pairs[3], (json_int_t)pairs[4]);
    char *text = heap_check(json_dumps(root, JSON_INDENT(2)));
    char *path = state_path(state, STATE_FILE);
    bool saved = file_write_atomic(path, span_of(text), error);
    free(path);
    free(text);
    json_decref(root);
    return saved;
}
