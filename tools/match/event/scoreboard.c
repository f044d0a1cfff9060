#include "tools/match/event/scoreboard.h"

#include "src/base/checksum.h"
#include "src/book/deployment.h"
#include "src/notation/kfen.h"

enum { STREAK_THAT_DOUBLES = 2 };

void scoreboard_init(Scoreboard *scoreboard, const Event *event) {
    *scoreboard =
        (Scoreboard){.event = event, .tally.games_per_sample = event_games_per_opening(event)};
}

void scoreboard_destroy(Scoreboard *scoreboard) {
    free(scoreboard->games);
    scoreboard->games = NULL;
}

const PlayedGame *scoreboard_game(const Scoreboard *scoreboard, int game) {
    return game < scoreboard->size && scoreboard->games[game].played ? &scoreboard->games[game]
                                                                     : NULL;
}

static uint64_t hash_first_position(const GameRecord *record) {
    const char *tag = tags_get(&record->tags, "FEN");
    SCOPED(Game) *start = tag ? NULL : deployment_start_game(record->rules);
    return hash_text(0, span_of(tag ? tag : kfen_of(game_position(start)).text));
}

uint64_t scoreboard_hash_game(const GameRecord *record) {
    uint64_t hash = hash_first_position(record);
    for (const RecordItem *item = NULL; (item = variation_next_turn(&record->main, item));)
        for (int index = 0; index < item->turn.count; index++) {
            Action action = item->turn.actions[index];
            hash = random_mix(hash + (uint64_t)((action.from + 1) * (SQUARES + 1) + action.to + 2));
        }
    return hash;
}

static void add_to_scores(Scoreboard *scoreboard, const PlayedGame *played) {
    for (Side side = NORTH; side <= SOUTH; side++) {
        WinDrawLoss *score =
            &scoreboard->scores[played->engines[side]][played->engines[side_other(side)]];
        score->wins += played->half_points[side] == 2;
        score->draws += played->half_points[side] == 1;
        score->losses += played->half_points[side] == 0;
    }
}

static void add_to_tally(Scoreboard *scoreboard, int game) {
    int sample_size = scoreboard->tally.games_per_sample;
    int half_points = 0;
    for (int leg = 0; leg < sample_size; leg++) {
        const PlayedGame *played = scoreboard_game(scoreboard, game - game % sample_size + leg);
        if (!played)
            return;
        half_points += played->half_points[played->engines[NORTH] == 0 ? NORTH : SOUTH];
    }
    scoreboard->tally.counts[half_points]++;
}

bool scoreboard_add(Scoreboard *scoreboard, const GameRecord *record, const MatchInfo *info,
                    Error *error) {
    int game = info->game - 1;
    int north = event_find_engine(scoreboard->event, tags_get(&record->tags, tag_of_player(NORTH)));
    int south = event_find_engine(scoreboard->event, tags_get(&record->tags, tag_of_player(SOUTH)));
    if (game >= event_game_count(scoreboard->event))
        return error_set(error, "the match has no game %d", info->game);
    if (north == NOBODY || south == NOBODY || north == south)
        return error_set(error, "its players are not two engines of the match");
    if (scoreboard_game(scoreboard, game))
        return true;
    scoreboard->games = array_reserve(scoreboard->games, &scoreboard->capacity, (size_t)game + 1,
                                      sizeof(PlayedGame));
    while (scoreboard->size <= game)
        scoreboard->games[scoreboard->size++] = (PlayedGame){0};
    int half_points =
        1 + (record->result == RESULT_NORTH_WINS) - (record->result == RESULT_SOUTH_WINS);
    scoreboard->games[game] =
        (PlayedGame){.played = true,
                     .engines = {(uint8_t)north, (uint8_t)south},
                     .half_points = {(uint8_t)half_points, (uint8_t)(2 - half_points)},
                     .ending = (uint8_t)info->ending,
                     .turns = (int)variation_count(&record->main, ITEM_TURN),
                     .hash = scoreboard_hash_game(record)};
    scoreboard->played++;
    add_to_scores(scoreboard, &scoreboard->games[game]);
    if (scoreboard->event->engine_count == 2)
        add_to_tally(scoreboard, game);
    return true;
}

WinDrawLoss scoreboard_score(const Scoreboard *scoreboard, int engine) {
    WinDrawLoss total = {0};
    for (int other = 0; other < scoreboard->event->engine_count; other++) {
        total.wins += scoreboard->scores[engine][other].wins;
        total.draws += scoreboard->scores[engine][other].draws;
        total.losses += scoreboard->scores[engine][other].losses;
    }
    return total;
}

bool scoreboard_has_round(const Scoreboard *scoreboard, int round) {
    int games = event_games_per_round(scoreboard->event);
    for (int game = round * games; game < (round + 1) * games; game++)
        if (!scoreboard_game(scoreboard, game))
            return false;
    return true;
}

SprtVerdict scoreboard_verdict(const Scoreboard *scoreboard) {
    const Event *event = scoreboard->event;
    return event->has_sprt ? sprt_report(&event->sprt, &scoreboard->tally).verdict : SPRT_CONTINUE;
}

static int compare_hashes(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

int scoreboard_count_identical(const Scoreboard *scoreboard) {
    uint64_t *hashes = heap_zeroed((size_t)scoreboard->played, sizeof *hashes);
    size_t count = 0;
    for (int game = 0; game < scoreboard->size; game++)
        if (scoreboard->games[game].played)
            hashes[count++] = scoreboard->games[game].hash;
    qsort(hashes, count, sizeof *hashes, compare_hashes);
    int identical = 0;
    for (size_t index = 1; index < count; index++)
        identical += hashes[index] == hashes[index - 1];
    free(hashes);
    return identical;
}

int scoreboard_bye(const Scoreboard *scoreboard, int round) {
    const Event *event = scoreboard->event;
    if (event->format != FORMAT_SWISS || !scoreboard_has_round(scoreboard, round))
        return NOBODY;
    bool played[MAX_ENGINES] = {false};
    int games = event_games_per_round(event);
    for (int game = round * games; game < (round + 1) * games; game++)
        for (Side side = NORTH; side <= SOUTH; side++)
            played[scoreboard->games[game].engines[side]] = true;
    for (int engine = 0; engine < event->engine_count; engine++)
        if (!played[engine])
            return engine;
    return NOBODY;
}

void scoreboard_add_round_points(const Scoreboard *scoreboard, int round,
                                 double points[MAX_ENGINES]) {
    int games = event_games_per_round(scoreboard->event);
    for (int game = round * games; game < (round + 1) * games; game++) {
        const PlayedGame *played = scoreboard_game(scoreboard, game);
        for (Side side = NORTH; played && side <= SOUTH; side++)
            points[played->engines[side]] += played->half_points[side] / 2.0;
    }
    int bye = scoreboard_bye(scoreboard, round);
    if (bye != NOBODY)
        points[bye] += scoreboard->event->games;
}

void scoreboard_arena_points(const Scoreboard *scoreboard, double points[MAX_ENGINES]) {
    int streaks[MAX_ENGINES] = {0};
    memset(points, 0, MAX_ENGINES * sizeof *points);
    for (int game = 0; game < scoreboard->size; game++) {
        const PlayedGame *played = scoreboard_game(scoreboard, game);
        for (Side side = NORTH; played && side <= SOUTH; side++) {
            int engine = played->engines[side];
            int scored = played->half_points[side];
            points[engine] += streaks[engine] >= STREAK_THAT_DOUBLES ? 2 * scored : scored;
            streaks[engine] = scored == 2 ? streaks[engine] + 1 : 0;
        }
    }
}

Totals scoreboard_totals(const Scoreboard *scoreboard) {
    Totals totals = {0};
    for (int game = 0; game < scoreboard->size; game++) {
        const PlayedGame *played = scoreboard_game(scoreboard, game);
        if (!played)
            continue;
        totals.endings[played->ending]++;
        totals.north_half_points[played->half_points[NORTH]]++;
        totals.turns += played->turns;
        if (ending_is_fault(played->ending))
            totals.faults[played->engines[played->half_points[NORTH] ? SOUTH : NORTH]]
                         [played->ending]++;
    }
    return totals;
}
