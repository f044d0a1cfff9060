#include "tools/play/game/phrases.h"

#include "src/base/utf8.h"

#include <stdio.h>

Token phrase_unit(const Position *position, Square square) {
    UnitInfo unit;
    position_unit_at(position, square, &unit);
    Token token;
    snprintf(token.text, sizeof token.text, "%c%.3s", unit_letter(unit.side, unit.kind),
             notation_square(square).text);
    return token;
}

void phrase_occupant(Text *text, const Position *position, Square square) {
    UnitInfo unit;
    position_unit_at(position, square, &unit);
    text_printf(text, "%s's %s on %s", side_title(unit.side), unit_words(unit.kind),
                notation_square(square).text);
}

void phrase_units(Text *text, const char *verb, const Position *position, Side side,
                  Bitboard squares) {
    bool any = false;
    FOR_EACH_SQUARE (square, &squares) {
        if (!position_holds(position, side, square))
            continue;
        if (!any)
            text_printf(text, "%s %s's", verb, side_title(side));
        text_printf(text, " %s", phrase_unit(position, square).text);
        any = true;
    }
    text_append(text, any ? ".\n" : "");
}

void phrase_score(Text *text, const SearchInfo *info, Side mover) {
    const char *leader = side_title(info->score >= 0 ? mover : side_other(mover));
    double lead = (info->score < 0 ? -0.01 : 0.01) * info->score;
    if (info->score_kind == SCORE_MATE)
        text_printf(text, "%s is winning", leader);
    else if (lead < 0.05)
        text_append(text, "even");
    else
        text_printf(text, "%s +%.1f", leader, lead);
}

void phrase_outcome(Text *text, Outcome outcome) {
    static const char *const causes[] = {[END_UNIT_ELIMINATION] = "has no army left",
                                         [END_ARSENAL_DESTRUCTION] = "has no arsenal left",
                                         [END_NETWORK_COLLAPSE] = "has no relay and no unit online",
                                         [END_SURRENDER] = "surrendered",
                                         [END_MUTUAL_DEFEAT] = "both sides are beaten",
                                         [END_TURN_LIMIT] = "the turn limit is reached",
                                         [END_AGREEMENT] = "it was agreed"};
    if (outcome_is_draw(outcome))
        text_printf(text, "A draw: %s.", causes[outcome.condition]);
    else
        text_printf(text, "%s wins: %s %s.", side_title(outcome.winner),
                    side_title(side_other(outcome.winner)), causes[outcome.condition]);
}

bool wrap_line(Span *rest, int width, Span *line) {
    if (!rest->length)
        return false;
    Span scan = *rest;
    size_t space = 0;
    for (int count = 0; count < width && scan.length && scan.start[0] != '\n'; count++) {
        if (scan.start[0] == ' ')
            space = rest->length - scan.length;
        utf8_next(&scan);
    }
    size_t length = rest->length - scan.length;
    if (scan.length && scan.start[0] != '\n' && scan.start[0] != ' ' && space)
        length = space;
    *line = (Span){rest->start, length};
    *rest = span_after(*rest, length);
    if (rest->length && (rest->start[0] == ' ' || rest->start[0] == '\n'))
        *rest = span_after(*rest, 1);
    return true;
}
