#include "tools/play/game/engine_queries.h"

#include "src/notation/notation.h"

enum { MAX_QUERY_FAILURES = 2 };

static bool read_turn(Span list, const Position *position, Turn *turn) {
    Position scratch = *position;
    turn->count = 0;
    for (Span token; span_next_word(&list, ", \t", &token);) {
        Action action;
        if (scratch.turn.side != position->turn.side ||
            !notation_read_action(token, &action, &(Error){0}) || position_try(&scratch, action))
            return false;
        turn->actions[turn->count++] = action;
    }
    return turn->count;
}

bool engine_find_captures(UciClient *engine, int *failures, const Position *position,
                          Captures *captures) {
    captures->count = 0;
    if (engine->search.running || *failures >= MAX_QUERY_FAILURES)
        return false;
    Text reply = {0};
    uci_set_position(engine, position);
    uci_query(engine, "captures", &reply, &(Error){0});
    bool complete = false;
    Span lines = text_span(&reply);
    for (Span line, word;
         span_next_word(&lines, "\n", &line) && span_next_word(&line, " \t", &word);) {
        complete |= span_is(word, "ok");
        Turn *turn = &captures->turns[captures->count];
        captures->count += captures->count < MAX_UNITS && span_is(word, "capture") &&
                           span_next_word(&line, " \t", &word) && read_turn(line, position, turn);
    }
    text_destroy(&reply);
    *failures = complete ? 0 : *failures + 1;
    return complete;
}
