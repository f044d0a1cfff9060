/* The shape of a match or tournament: who takes part, and how its games are numbered.
 *
 * A round is made of encounters, and an encounter is the games that two engines play in a row.
 * Games, encounters and rounds count from 0 here; files and reports count from 1. */
#pragma once

#include "tools/common/sprt.h"

#include <stdbool.h>

enum { MAX_ENGINES = 64, MAX_GAMES = 10000000, NAME_SIZE = 224, NOBODY = -1 };

typedef enum {
    FORMAT_ROUND_ROBIN,
    FORMAT_GAUNTLET,
    FORMAT_SWISS,
    FORMAT_ARENA,
    FORMATS
} EventFormat;

typedef struct {
    EventFormat format;
    int engine_count;
    char names[MAX_ENGINES][NAME_SIZE]; /* distinct and printable */
    int seeds;                          /* a gauntlet's first engines, which meet all others */
    int rounds;
    int games;        /* in an encounter */
    bool fixed_sides; /* the first engine of each encounter always has the side to move */
    bool has_sprt;
    Sprt sprt;
} Event;

/* Two engines, by their number in the event. The first is North in an encounter's first game. */
typedef struct {
    int first, second;
} Pairing;

static inline Pairing pairing_swapped(Pairing pairing) {
    return (Pairing){pairing.second, pairing.first};
}

const char *event_format_name(EventFormat format);
bool event_find_format(const char *name, EventFormat *format);

/* NULL if the event can be played, or else the reason as a constant phrase. The functions below
 * need one that can. */
const char *event_refusal(const Event *event);

int event_encounters_per_round(const Event *event);
int event_games_per_round(const Event *event);
int event_game_count(const Event *event);
int event_round_of(const Event *event, int game);

/* How many games in a row share an opening: 2, one from each side, or 1. */
int event_games_per_opening(const Event *event);

/* Whether the pairings are known before any game is played. */
bool event_is_fixed(const Event *event);

/* The number of the engine with this name, or NOBODY. */
int event_find_engine(const Event *event, const char *name);

/* Names an engine, in printable characters, and with " #2" or the like if the name is taken. */
void event_name_engine(Event *event, int engine, const char *name);

/* Takes a name as it is. False unless it is one that event_name_engine could have given. */
bool event_restore_name(Event *event, int engine, const char *name);
