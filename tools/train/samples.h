/* What the nets learn from: a game's positions, in a form of fixed size. */
#pragma once

#include "search/eval/scorer.h"
#include "src/record/training_games.h"

/* Enough for whole armies. A game with larger ones gives no samples. */
enum { SAMPLE_UNITS = 17, SAMPLE_MOVES = 32 };

typedef struct {
    uint8_t alive, row, column, bucket;
    uint8_t traits[UNIT_TRAITS], measures[UNIT_MEASURES];
} SampleUnit;

typedef struct {
    SampleUnit units[ROLES][SAMPLE_UNITS];
    uint8_t armies[ROLES][ARMY_TRAITS], common[ROLES][COMMON_TRAITS];
    uint8_t held_out; /* its game is only for measuring the loss */
} SampleBoard;

typedef struct {
    SampleBoard board;
    uint8_t victim; /* the opponent's unit that the mover can destroy, or SAMPLE_UNITS */
    uint8_t wins;   /* at once, which the search knows without the net */
    float value;    /* the mover's expected result, from -1 to 1 */
    float outcome;  /* the same from the game alone, which measures a fit */
} ValueSample;

typedef struct {
    MoveFeatures features;
    float target; /* the chance that the policy should give it */
} SampleMove;

/* Some moves of the search's turn have been made. Here are the rest, and a draw of others. */
typedef struct {
    SampleBoard board;
    uint8_t buckets[ROLES][SAMPLE_UNITS];
    uint8_t stage, count;
    SampleMove moves[SAMPLE_MOVES];
} PolicySample;

/* One for each turn. Targets come from the scorer's net if `relabels`, and else from the stored
 * scores alone. Both return how many samples they wrote. */
int samples_of_values(const PlayedGame *game, Scorer *scorer, bool relabels,
                      ValueSample samples[MAX_GAME_TURNS]);

/* One for each of about `percent` of the turns. */
int samples_of_moves(const PlayedGame *game, Scorer *scorer, Random *random, int percent,
                     PolicySample samples[MAX_GAME_TURNS]);
