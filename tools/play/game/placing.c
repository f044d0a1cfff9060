#include "tools/play/game/placing.h"

#include "src/base/pattern.h"
#include "tools/play/game/files.h"
#include "tools/play/view/words.h"

static bool find_kind(Span name, UnitKind *kind) {
    for (*kind = INFANTRY; *kind <= SWIFT_RELAY; ++*kind) {
        const UnitType *type = unit_type(*kind);
        if (span_is(name, (char[]){type->letter, 0}) || span_is(name, type->name) ||
            span_is(name, words_kind(*kind)))
            return true;
    }
    return false;
}

static bool report(Table *table, bool done, const Error *error) {
    if (!done)
        return table_say(table, "%s", error->message);
    table_note_change(table);
    return true;
}

static bool read_square(Span word, Square *square, Error *error) {
    return notation_read_square(word, square, error) ||
           error_set(error, "No square is called \"%s\": they run from 1A to 25T.",
                     quote_span(word).text);
}

bool placing_place(Table *table, Span arguments) {
    static Pattern form = {.source = "^(\\D+?)\\s*(\\d.*)$"};
    Match match;
    UnitKind kind = INFANTRY;
    if (!pattern_match(&form, arguments, &match) || !find_kind(match.groups[1], &kind))
        return table_say(table, "Name a unit (I, C, K, W, R or X) and its squares: place I 5F 6F.");
    Square squares[MAX_UNITS];
    int count = 0;
    Error error;
    for (Span word; count < MAX_UNITS && span_next_word(&match.groups[2], " \t,", &word);)
        if (!read_square(word, &squares[count++], &error))
            return report(table, false, &error);
    return report(table, muster_place(table->muster, kind, squares, count, &error), &error);
}

bool placing_remove(Table *table, Span arguments) {
    Square square = NO_SQUARE;
    Error error;
    bool done =
        read_square(arguments, &square, &error) && muster_remove(table->muster, square, &error);
    return report(table, done, &error);
}

bool placing_auto(Table *table) {
    muster_fill(table->muster);
    table_note_change(table);
    table_say(table, "Change what you like, or type auto for another; start begins the game.");
    return true;
}

bool placing_clear(Table *table) {
    muster_clear(table->muster);
    table_note_change(table);
    return true;
}

bool placing_start(Table *table) {
    Muster *muster = table->muster;
    if (!muster_is_complete(muster))
        return table_say(table, "Some units are still to be placed; auto places them for you.");
    muster_settle(muster);
    if (table->people == PEOPLE_BOTH && muster->side == SOUTH) {
        table_note_change(table);
        table_say(table, "North's army is now hidden. South, place yours.");
        return true;
    }
    if (!table_end_muster(table))
        return table_say(table, "Out of memory.");
    table_say(table, "Both armies are now in view, and North moves first.");
    files_autosave(table);
    return true;
}
