#include "tools/train/gate.h"

#include "src/platform/clock.h"
#include "src/platform/file.h"
#include "tools/common/elo.h"
#include "tools/train/net_files.h"

#include <stdio.h>

enum {
    PAIRS_PER_THREAD = 8, /* between two looks at the verdict and the time */
    NODES_PER_MS = 200,   /* a guess, by which a round is not begun without the time for it */
    TURNS_PER_PAIR = 250,
    MOST_LOG_BYTES = MEBIBYTE,
    ANCHOR_PAIRS = 400,
    ANCHOR_GROWTH = 20 /* the percentage by which the turns grow between two ratings */
};

typedef struct {
    const Gate *gate;
    State *state;
    char *challenger_path, *anchor_path, *log_path;
    Net *challenger;
} Testing;

static bool can_afford_round(const Testing *testing) {
    return testing->state->credit >
           (int64_t)PAIRS_PER_THREAD * TURNS_PER_PAIR * testing->gate->nodes / NODES_PER_MS;
}

static void begin_stage(State *state, TrialStage stage) {
    state->stage = stage;
    state->tally = (Tally){.games_per_sample = 2};
}

static void announce(const Testing *testing, const char *opponent, const char *outcome) {
    Text text = {0};
    trial_describe(&testing->state->tally, &text);
    fprintf(stderr, "test: the net of %lld turns scored %s against %s%s\n",
            (long long)testing->challenger->turns, text_string(&text), opponent, outcome);
    text_destroy(&text);
}

static bool judge_gate(const Testing *testing, Error *error) {
    State *state = testing->state;
    SprtVerdict verdict = trial_verdict(&state->tally);
    if (verdict == SPRT_CONTINUE)
        return true;
    bool wins = verdict == SPRT_ACCEPT_H1;
    if (wins && !net_replace(testing->gate->best, state->opponent, testing->challenger, error))
        return false;
    announce(testing, "the best", wins ? ", and replaces it" : ", and is not proven better");
    bool rates = testing->challenger->turns / (100 + ANCHOR_GROWTH) >= state->rated / 100;
    begin_stage(state, rates ? TRIAL_ANCHOR : TRIAL_NONE);
    return true;
}

/* A run that was stopped before it saved its state comes here twice with the same net. */
static bool log_rating(const Testing *testing, const Net *anchor, Error *error) {
    const Tally *tally = &testing->state->tally;
    EloEstimate elo = elo_report(tally).elo;
    SCOPED(char) *start = string_printf("\n%lld\t", (long long)testing->challenger->turns);
    SCOPED(Text) rows = {0};
    SCOPED(Text) line = {0};
    AppendFile log;
    bool logged = append_file_open(&log, testing->log_path, error) &&
                  file_read_text(testing->log_path, MOST_LOG_BYTES, &rows, error);
    if (!rows.length)
        text_append(&line, "# version 1\nturns\telo\tlow\thigh\tgames\tnodes\tanchor_turns");
    text_printf(&line, "%s%.0f\t%.0f\t%.0f\t%lld\t%d\t%lld\n", start + (rows.length > 0), elo.value,
                elo.value - elo.margin, elo.value + elo.margin,
                (long long)tally_samples(tally) * SIDES, testing->gate->nodes,
                (long long)anchor->turns);
    logged = logged && (strstr(text_string(&rows), start) || append_file_add(&log, &line, error));
    append_file_close(&log);
    return logged;
}

static bool judge_anchor(const Testing *testing, const Net *anchor, Error *error) {
    State *state = testing->state;
    if (tally_samples(&state->tally) < ANCHOR_PAIRS)
        return true;
    announce(testing, "the anchor", "");
    bool logged = log_rating(testing, anchor, error);
    state->rated = testing->challenger->turns;
    begin_stage(state, TRIAL_NONE);
    return logged;
}

/* The opponent is read anew for each round, since a person or another trainer may have changed it.
 */
static bool play_round(const Testing *testing, Error *error) {
    State *state = testing->state;
    const Gate *gate = testing->gate;
    int64_t started = clock_milliseconds();
    Net *opponent = net_load(state->stage == TRIAL_GATE ? gate->best : testing->anchor_path, error);
    if (!opponent)
        return false;
    if (net_checksum(opponent) != state->opponent)
        begin_stage(state, state->stage);
    state->opponent = net_checksum(opponent);
    bool going = true;
    if (state->stage == TRIAL_GATE && state->opponent == net_checksum(testing->challenger)) {
        begin_stage(state, TRIAL_NONE);
    } else {
        Trial trial = {testing->challenger, opponent, gate->nodes,
                       (uint64_t)testing->challenger->turns + state->stage};
        trial_play(&trial, PAIRS_PER_THREAD * team_size(gate->team), gate->team, &state->tally);
        going = state->stage == TRIAL_GATE ? judge_gate(testing, error)
                                           : judge_anchor(testing, opponent, error);
    }
    net_destroy(opponent);
    state->credit -= clock_milliseconds() - started;
    return going && state_save(state, error);
}

static bool spend_credit(Testing *testing, Error *error) {
    State *state = testing->state;
    bool going = net_at(testing->challenger_path, &testing->challenger, error);
    if (going && !testing->challenger)
        begin_stage(state, TRIAL_NONE);
    while (going && state->stage != TRIAL_NONE && can_afford_round(testing))
        going = play_round(testing, error);
    return going;
}

/* The state is saved first, so that no tally outlives its challenger. */
bool gate_challenge(State *state, const Net *net, Error *error) {
    SCOPED(char) *path = state_path(state, CHALLENGER_FILE);
    Net *last = NULL;
    if (!net_at(path, &last, error))
        return false;
    bool is_known = net_checksum(last) == net_checksum(net);
    net_destroy(last);
    if (!is_known)
        begin_stage(state, TRIAL_GATE);
    return is_known || (state_save(state, error) && net_save(net, path, error));
}

bool gate_run(const Gate *gate, State *state, Error *error) {
    Testing testing = {gate,
                       state,
                       state_path(state, CHALLENGER_FILE),
                       state_path(state, ANCHOR_FILE),
                       state_path(state, "elo.tsv"),
                       NULL};
    bool done = spend_credit(&testing, error);
    net_destroy(testing.challenger);
    free(testing.challenger_path);
    free(testing.anchor_path);
    free(testing.log_path);
    return done;
}
