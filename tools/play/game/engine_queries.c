#include "tools/play/game/engine_queries.h"

#include "src/base/pattern.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"

static bool read_threat(Span line, const Position *position, ReportedThreat *threat) {
    static Pattern form = {.source = "(?i)^threat\\s+(?:(capture|arsenal)\\s+(\\S+)|win)\\s+(.+)$"};
    Match match;
    Error ignored;
    if (!pattern_match(&form, line, &match))
        return false;
    *threat = (ReportedThreat){.target = THREATENS_WIN, .square = NO_SQUARE};
    if (match.groups[1].start) {
        threat->target = span_is(match.groups[1], "capture") ? THREATENS_UNIT : THREATENS_ARSENAL;
        if (!notation_read_square(match.groups[2], &threat->square, &ignored))
            return false;
    }
    return notation_read_turn(match.groups[3], &threat->turn, &ignored) &&
           (threat->target != THREATENS_UNIT ||
            position_holds(position, position->turn.side, threat->square));
}

static int compare_threats(const void *a, const void *b) {
    const ReportedThreat *first = a;
    const ReportedThreat *second = b;
    return first->target == second->target ? first->square - second->square
                                           : (int)second->target - (int)first->target;
}

bool engine_query_threats(UciClient *engine, const Position *position, ThreatList *threats) {
    Text reply = {0};
    uci_set_position(engine, position);
    bool answered = uci_query(engine, "threats", &reply, &(Error){0});
    bool complete = false;
    threats->count = 0;
    Span lines = text_span(&reply);
    for (Span line; span_next_word(&lines, "\n", &line);) {
        complete |= span_is(line, "ok");
        if (threats->count < MAX_REPORTED_THREATS &&
            read_threat(line, position, &threats->items[threats->count]))
            threats->count++;
    }
    text_destroy(&reply);
    qsort(threats->items, (size_t)threats->count, sizeof *threats->items, compare_threats);
    return answered && complete;
}

bool engine_query_deployment(UciClient *engine, const Position *position, Side side, Setup *setup) {
    Text reply = {0};
    Error ignored;
    uci_set_position(engine, position);
    bool answered =
        uci_query(engine, side == NORTH ? "deploy north" : "deploy south", &reply, &ignored);
    Span lines = text_span(&reply);
    bool found = false;
    for (Span line, word; answered && !found && span_next_word(&lines, "\n", &line);)
        found = span_next_word(&line, " \t", &word) && span_is(word, "deploy") &&
                kfen_read_rows(span_trim(line), position->rules, setup, &ignored);
    text_destroy(&reply);
    return found;
}
