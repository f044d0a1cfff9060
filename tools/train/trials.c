#include "tools/train/trials.h"

#include "src/notation/kfen.h"
#include "src/platform/memory.h"
#include "tools/common/elo.h"
#include "tools/train/players.h"

/* A net that is not proven by then gives way to a newer one. */
enum { MOST_PAIRS = 1500 };

/* The test's bounds assume many samples, and a short run of luck would pass them too often. */
enum { LEAST_PAIRS = 30 };

extern const Span embedded_book_txt;

typedef struct {
    const Trial *trial;
    Players *players;
    int64_t first; /* pair */
    int *results;  /* of each game, for the first net */
    _Atomic int64_t turns;
} Round;

/* The book's openings come one after another, from a place that the seed picks. */
static void start_from_book(uint64_t number, PlayedGame *game) {
    Span line;
    uint64_t count = 0;
    for (Span rest = embedded_book_txt; span_next_word(&rest, "\r\n", &line);)
        count += *line.start != '#';
    number %= count ? count : 1;
    for (Span rest = embedded_book_txt; span_next_word(&rest, "\r\n", &line);)
        if (*line.start != '#' && !number--)
            break;
    Error error;
    game->rules = rules_of_preset(PRESET_STANDARD);
    Game *opening = kfen_read(line, game->rules, &error);
    position_describe(game_position(opening), &game->start);
    game_destroy(opening);
}

static void play_game(void *context, int thread, int index) {
    Round *round = context;
    Players *players = &round->players[thread];
    uint64_t pair = random_mix(round->trial->seed) / 2 + (uint64_t)(round->first + index / SIDES);
    Side own = (Side)(index % SIDES);
    PlayedGame game = {0};
    start_from_book(pair, &game);
    players->random = (Random){random_mix(pair) + own};
    players_seat(players, own, round->trial->net, round->trial->opponent);
    players_compete(players, &game, round->trial->nodes);
    round->results[index] = games_result(&game, own);
    round->turns += game.count;
}

int64_t trial_play(const Trial *trial, int pairs, Team *team, Tally *tally) {
    Round round = {trial, players_create(team_size(team)), tally_samples(tally),
                   memory_aligned((size_t)pairs * SIDES, sizeof(int)), 0};
    team_run(team, pairs * SIDES, play_game, &round);
    for (int game = 0; game < pairs * SIDES; game += SIDES)
        tally->counts[SIDES + round.results[game] + round.results[game + 1]]++;
    players_destroy(round.players, team_size(team));
    memory_free(round.results);
    return round.turns;
}

SprtVerdict trial_verdict(const Tally *tally) {
    static const Sprt gate = {SPRT_LOGISTIC, .elo0 = 0, .elo1 = 27, .alpha = 0.04, .beta = 0.08};
    int64_t pairs = tally_samples(tally);
    SprtVerdict verdict = pairs < LEAST_PAIRS ? SPRT_CONTINUE : sprt_report(&gate, tally).verdict;
    return verdict == SPRT_CONTINUE && pairs >= MOST_PAIRS ? SPRT_ACCEPT_H0 : verdict;
}

void trial_describe(const Tally *tally, Text *text) {
    EloEstimate elo = elo_report(tally).elo;
    text_printf(text, "%+.0f +/- %.0f Elo in %lld games", elo.value, elo.margin,
                (long long)tally_samples(tally) * SIDES);
}
