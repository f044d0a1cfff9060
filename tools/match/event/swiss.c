#include "tools/match/event/swiss.h"

#include <stdlib.h>
#include <string.h>

enum { SEARCH_STEPS = 200000 };

/* A backtracking search for the pairings of all the rounds that are left. */
typedef struct {
    const Event *event;
    int order[MAX_ENGINES]; /* the seats, best first; the bye is last */
    int imbalance_allowed;
    int steps_left;
    SwissHistory history;
    Pairing rounds[MAX_ENGINES][MAX_ENGINES / 2];
} PairingSearch;

static int seat_count(const Event *event) {
    return event->engine_count + event->engine_count % 2;
}

static uint64_t seat_bit(int seat) {
    return (uint64_t)1 << seat;
}

static bool is_bye(const Event *event, Pairing pairing) {
    return pairing.first == event->engine_count || pairing.second == event->engine_count;
}

/* The circle method of round robins gives the first way to pair them. */
void swiss_init(Swiss *swiss, const Event *event) {
    *swiss = (Swiss){.event = event};
    int circle = seat_count(event) - 1;
    for (int round = 0; round < event->rounds; round++) {
        swiss->rounds[round][0] = (Pairing){round, circle};
        for (int board = 1; board <= circle / 2; board++)
            swiss->rounds[round][board] =
                (Pairing){(round + board) % circle, (round + circle - board) % circle};
    }
}

/* North goes to the one that is more owed it; between equals, the first changes sides. */
static Pairing choose_sides(const SwissHistory *history, int a, int b) {
    int lead = history->balance[a] - history->balance[b];
    bool swap = lead ? lead > 0 : history->was_north[a];
    return swap ? (Pairing){b, a} : (Pairing){a, b};
}

static void note(SwissHistory *history, const Event *event, Pairing pairing) {
    history->met[pairing.first] |= seat_bit(pairing.second);
    history->met[pairing.second] |= seat_bit(pairing.first);
    if (is_bye(event, pairing))
        return;
    history->balance[pairing.first] += event->games % 2;
    history->balance[pairing.second] -= event->games % 2;
    history->was_north[pairing.first] = true;
    history->was_north[pairing.second] = false;
}

static bool pair_rest(PairingSearch *search, int round, int board, uint64_t seated);

/* Seats two on a board and pairs all that follows; on failure the history is as it was. */
static bool try_pairing(PairingSearch *search, int round, int board, uint64_t seated,
                        Pairing pairing) {
    SwissHistory *history = &search->history;
    const int seats[] = {pairing.first, pairing.second};
    uint64_t met[2];
    int balance[2];
    bool was_north[2];
    for (int index = 0; index < 2; index++) {
        met[index] = history->met[seats[index]];
        balance[index] = history->balance[seats[index]];
        was_north[index] = history->was_north[seats[index]];
    }
    note(history, search->event, pairing);
    search->rounds[round][board] = pairing;
    if (abs(history->balance[pairing.first]) <= search->imbalance_allowed &&
        abs(history->balance[pairing.second]) <= search->imbalance_allowed &&
        pair_rest(search, round, board + 1,
                  seated | seat_bit(pairing.first) | seat_bit(pairing.second)))
        return true;
    for (int index = 0; index < 2; index++) {
        history->met[seats[index]] = met[index];
        history->balance[seats[index]] = balance[index];
        history->was_north[seats[index]] = was_north[index];
    }
    return false;
}

static bool pair_rest(PairingSearch *search, int round, int board, uint64_t seated) {
    const Event *event = search->event;
    int seats = seat_count(event);
    if (board == seats / 2)
        return round + 1 == event->rounds || pair_rest(search, round + 1, 0, 0);
    /* The bye picks first, from the bottom; then the best seat left picks, from the top. */
    bool bye_picks = board == 0 && seats > event->engine_count;
    int place = bye_picks ? seats - 1 : 0;
    while (seated & seat_bit(search->order[place]))
        place++;
    int seat = search->order[place];
    int step = bye_picks ? -1 : 1;
    for (place += step; place >= 0 && place < seats; place += step) {
        int other = search->order[place];
        if ((seated | search->history.met[seat]) & seat_bit(other))
            continue;
        if (search->steps_left-- <= 0)
            return false;
        if (try_pairing(search, round, board, seated, choose_sides(&search->history, seat, other)))
            return true;
    }
    return false;
}

static void rank_seats(const Event *event, const double *points, int *order) {
    for (int seat = 0; seat < seat_count(event); seat++) {
        int place = seat;
        for (; seat < event->engine_count && place && points[seat] > points[order[place - 1]];
             place--)
            order[place] = order[place - 1];
        order[place] = seat;
    }
}

/* Keeps the old pairings if no new ones are found in time. */
static void replan_rounds(Swiss *swiss, const double *points) {
    PairingSearch search = {.event = swiss->event, .history = swiss->history};
    rank_seats(swiss->event, points, search.order);
    const int imbalances[] = {1, 2, MAX_ENGINES};
    for (size_t attempt = 0; attempt < sizeof imbalances / sizeof *imbalances; attempt++) {
        search.imbalance_allowed = imbalances[attempt];
        search.steps_left = SEARCH_STEPS;
        if (pair_rest(&search, swiss->round, 0, 0)) {
            memcpy(swiss->rounds, search.rounds, sizeof swiss->rounds);
            return;
        }
    }
}

void swiss_pair_round(Swiss *swiss, const double points[MAX_ENGINES],
                      Pairing pairings[MAX_ENGINES / 2]) {
    replan_rounds(swiss, points);
    int count = 0;
    for (int board = 0; board < seat_count(swiss->event) / 2; board++) {
        Pairing pairing = swiss->rounds[swiss->round][board];
        if (swiss->history.balance[pairing.first] > swiss->history.balance[pairing.second])
            pairing = pairing_swapped(pairing);
        note(&swiss->history, swiss->event, pairing);
        if (!is_bye(swiss->event, pairing))
            pairings[count++] = pairing;
    }
    swiss->round++;
}
