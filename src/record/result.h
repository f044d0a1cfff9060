/* The result of a game, and the reasons that a match adds to those of the rules. */
#pragma once

#include "src/base/error.h"
#include "src/game/outcome.h"

typedef enum { RESULT_UNFINISHED, RESULT_NORTH_WINS, RESULT_SOUTH_WINS, RESULT_DRAW } GameResult;

GameResult game_result_of(Outcome outcome);

static inline GameResult game_result_of_win(Side winner) {
    return winner == NORTH ? RESULT_NORTH_WINS : RESULT_SOUTH_WINS;
}

/* "*", "1-0", "0-1" or "1/2-1/2". */
const char *game_result_name(GameResult result);

/* Takes a result off the start of the text, as people write it: 1-0, 0:1, ½–½, "South resigns". */
bool game_result_take(Span *rest, GameResult *result);

/* The same for a text that holds nothing else. */
bool game_result_read(Span text, GameResult *result);

/* The first values are the EndConditions of the rules. */
typedef enum {
    ENDING_BY_RULES_FIRST = END_UNIT_ELIMINATION,
    ENDING_ADJUDICATED_WIN = END_AGREEMENT + 1,
    ENDING_ADJUDICATED_DRAW,
    /* The loser's faults. */
    ENDING_CRASH,
    ENDING_HANG,
    ENDING_FLOOD,
    ENDING_REFUSAL,
    ENDING_ILLEGAL_ACTION,
    ENDING_TIME_FORFEIT,
    ENDINGS
} Ending;

/* The code, such as unit_elimination, and the same for a sentence. */
const char *ending_name(Ending ending);
Quote ending_words(Ending ending);

/* For the Termination tag, in the words of the PGN standard. */
const char *ending_termination(Ending ending);

static inline bool ending_is_fault(Ending ending) {
    return ending >= ENDING_CRASH;
}
