#include "src/record/ending.h"

const char *ending_name(Ending ending) {
    static const char *const names[] = {
        "adjudicated_win", "adjudicated_draw", "crash",          "hang",
        "flood",           "refusal",          "illegal_action", "time_forfeit"};
    return ending < ENDING_ADJUDICATED_WIN ? outcome_condition_name((EndCondition)ending)
                                           : names[ending - ENDING_ADJUDICATED_WIN];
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
