#include "tools/match/event/tiebreak.h"

const char *tiebreak_title(Tiebreak tiebreak) {
    static const char *const titles[TIEBREAKS] = {"Buchholz", "Sonneborn-Berger", "Progressive",
                                                  "Performance"};
    return titles[tiebreak];
}

TiebreakOrder tiebreak_default_order(void) {
    return (TiebreakOrder){
        {TIEBREAK_BUCHHOLZ, TIEBREAK_SONNEBORN_BERGER, TIEBREAK_PROGRESSIVE, TIEBREAK_PERFORMANCE},
        TIEBREAKS};
}

static bool find(Span name, Tiebreak *tiebreak) {
    if (span_is(name, "sb"))
        name = span_of(tiebreak_title(TIEBREAK_SONNEBORN_BERGER));
    for (*tiebreak = 0; *tiebreak < TIEBREAKS; ++*tiebreak)
        if (span_is(name, tiebreak_title(*tiebreak)))
            return true;
    return false;
}

bool tiebreak_read_order(Span list, TiebreakOrder *order, Error *error) {
    bool listed[TIEBREAKS] = {false};
    order->count = 0;
    if (span_is(list, "none"))
        return true;
    for (Span name; span_next_word(&list, ", ", &name);) {
        Tiebreak tiebreak;
        if (!find(name, &tiebreak))
            return error_set(error, "expected buchholz, sonneborn-berger, progressive or "
                                    "performance, parted by commas");
        if (listed[tiebreak])
            return error_set(error, "%s is there twice", quote_span(name).text);
        listed[tiebreak] = true;
        order->items[order->count++] = tiebreak;
    }
    return true;
}
