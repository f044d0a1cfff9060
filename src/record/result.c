#include "src/record/result.h"

#include "src/base/pattern.h"
#include "src/notation/typed.h"

#define DASH TYPED_BLANK "?(?:" TYPED_DASH "|:)" TYPED_BLANK "?"
#define HALF "(?:1/2|½|0[.,]5)"
/* "North wins a unit" and "draw offered" end no game. */
#define ALONE "(?! ++(?!agreed\\b|by\\b|on time\\b)[a-z])"
#define WINS(winner, loser) "(?:" winner ")[ _](?:wins|won)" ALONE "|(?:" loser ") resign(?:s|ed)"
#define NORTH_WINS "1" DASH "0|" WINS("north|white", "south|black")
#define SOUTH_WINS "0" DASH "1|" WINS("south|black", "north|white")
/* Within a line, "=" is a judgement of the position. */
#define DRAWN HALF DASH HALF "|(?:1/2|½|drawn?)" ALONE "|=(?=\\s*+$)"

GameResult game_result_of(Outcome outcome) {
    if (outcome_is_win(outcome))
        return game_result_of_win(outcome.winner);
    return outcome_is_over(outcome) ? RESULT_DRAW : RESULT_UNFINISHED;
}

const char *game_result_name(GameResult result) {
    static const char *const names[] = {[RESULT_UNFINISHED] = "*",
                                        [RESULT_NORTH_WINS] = "1-0",
                                        [RESULT_SOUTH_WINS] = "0-1",
                                        [RESULT_DRAW] = "1/2-1/2"};
    return names[result];
}

bool game_result_take(Span *rest, GameResult *result) {
    /* A group for each result but the first, in their order. */
    static Pattern form = {.source = "(?i)^(?:result\\s*+:?\\s*+)?(?:\\*|(?:(" NORTH_WINS
                                     ")|(" SOUTH_WINS ")|(" DRAWN "))(?![\\w/]))[.!]?"};
    Match match;
    if (!pattern_take(&form, rest, &match))
        return false;
    *result = RESULT_DRAW;
    while (*result != RESULT_UNFINISHED && !match.groups[*result].start)
        --*result;
    return true;
}

bool game_result_read(Span text, GameResult *result) {
    text = span_trim(text);
    return game_result_take(&text, result) && !text.length;
}

const char *ending_name(Ending ending) {
    static const char *const names[] = {
        "adjudicated_win", "adjudicated_draw", "crash",          "hang",
        "flood",           "refusal",          "illegal_action", "time_forfeit"};
    return ending < ENDING_ADJUDICATED_WIN ? outcome_condition_name((EndCondition)ending)
                                           : names[ending - ENDING_ADJUDICATED_WIN];
}

Quote ending_words(Ending ending) {
    Quote words = quote(ending_name(ending));
    for (char *gap; (gap = strchr(words.text, '_'));)
        *gap = ' ';
    return words;
}

const char *ending_termination(Ending ending) {
    if (ending == ENDING_TIME_FORFEIT)
        return "time forfeit";
    if (ending == ENDING_ILLEGAL_ACTION)
        return "rules infraction";
    if (ending_is_fault(ending))
        return "abandoned";
    return ending >= ENDING_ADJUDICATED_WIN ? "adjudication" : "normal";
}
