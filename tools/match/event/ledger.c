#include "tools/match/event/ledger.h"

#include "src/base/array.h"
#include "tools/match/hash.h"

void ledger_init(Ledger *ledger, const Plan *plan) {
    *ledger = (Ledger){.plan = plan, .tally.games_per_sample = plan_games_per_opening(plan)};
}

void ledger_destroy(Ledger *ledger) {
    free(ledger->entries);
    ledger->entries = NULL;
}

const Entry *ledger_entry(const Ledger *ledger, int game) {
    return game < ledger->size && ledger->entries[game].played ? &ledger->entries[game] : NULL;
}

static bool reserve(Ledger *ledger, int size) {
    Entry *grown = array_reserve(ledger->entries, &ledger->capacity, (size_t)size, sizeof *grown);
    if (!grown)
        return false;
    ledger->entries = grown;
    while (ledger->size < size)
        ledger->entries[ledger->size++] = (Entry){0};
    return true;
}

static uint64_t hash_course(const ResultLine *line) {
    uint64_t hash = hash_text(0, span_of(line->opening));
    for (size_t turn = 0; turn < line->turn_count; turn++)
        for (int index = 0; index < line->turns[turn].count; index++) {
            Action action = line->turns[turn].actions[index];
            hash = random_mix(hash + (uint64_t)((action.from + 1) * (SQUARES + 1) + action.to + 2));
        }
    return hash;
}

static void add_to_scores(Ledger *ledger, const Entry *entry) {
    for (Side side = NORTH; side <= SOUTH; side++) {
        Score *score = &ledger->scores[entry->engines[side]][entry->engines[side_other(side)]];
        score->wins += entry->half_points[side] == 2;
        score->draws += entry->half_points[side] == 1;
        score->losses += entry->half_points[side] == 0;
    }
}

static void add_to_tally(Ledger *ledger, int game) {
    int sample_size = ledger->tally.games_per_sample;
    int half_points = 0;
    for (int leg = 0; leg < sample_size; leg++) {
        const Entry *entry = ledger_entry(ledger, game - game % sample_size + leg);
        if (!entry)
            return;
        half_points += entry->half_points[entry->engines[NORTH] == 0 ? NORTH : SOUTH];
    }
    ledger->tally.counts[half_points]++;
}

bool ledger_add(Ledger *ledger, const ResultLine *line, Error *error) {
    int game = line->game - 1;
    int north = plan_find_engine(ledger->plan, line->names[NORTH]);
    int south = plan_find_engine(ledger->plan, line->names[SOUTH]);
    if (game >= plan_game_count(ledger->plan))
        return error_set(error, "the match has no game %d", line->game);
    if (north == NOBODY || south == NOBODY || north == south)
        return error_set(error, "its players are not two engines of the match");
    if (ledger_entry(ledger, game))
        return true;
    if (!reserve(ledger, game + 1))
        return error_set(error, "out of memory");
    int half_points = 1 + (line->result == RESULT_NORTH_WINS) - (line->result == RESULT_SOUTH_WINS);
    ledger->entries[game] =
        (Entry){.played = true,
                .engines = {(uint8_t)north, (uint8_t)south},
                .half_points = {(uint8_t)half_points, (uint8_t)(2 - half_points)},
                .ending = (uint8_t)line->ending,
                .turns = (int)line->turn_count,
                .course = hash_course(line)};
    ledger->played++;
    add_to_scores(ledger, &ledger->entries[game]);
    if (ledger->plan->engine_count == 2)
        add_to_tally(ledger, game);
    return true;
}

Score ledger_score(const Ledger *ledger, int engine) {
    Score total = {0};
    for (int other = 0; other < ledger->plan->engine_count; other++) {
        total.wins += ledger->scores[engine][other].wins;
        total.draws += ledger->scores[engine][other].draws;
        total.losses += ledger->scores[engine][other].losses;
    }
    return total;
}

bool ledger_has_round(const Ledger *ledger, int round) {
    int games = plan_games_per_round(ledger->plan);
    for (int game = round * games; game < (round + 1) * games; game++)
        if (!ledger_entry(ledger, game))
            return false;
    return true;
}

SprtVerdict ledger_verdict(const Ledger *ledger) {
    const Plan *plan = ledger->plan;
    return plan->has_sprt ? sprt_report(&plan->sprt, &ledger->tally).verdict : SPRT_CONTINUE;
}

static int compare_courses(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

int ledger_count_identical(const Ledger *ledger) {
    uint64_t *courses = malloc(((size_t)ledger->played + 1) * sizeof *courses);
    if (!courses)
        return -1;
    size_t count = 0;
    for (int game = 0; game < ledger->size; game++)
        if (ledger->entries[game].played)
            courses[count++] = ledger->entries[game].course;
    qsort(courses, count, sizeof *courses, compare_courses);
    int identical = 0;
    for (size_t index = 1; index < count; index++)
        identical += courses[index] == courses[index - 1];
    free(courses);
    return identical;
}
