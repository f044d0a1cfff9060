#include "src/record/note.h"

#include "src/base/pattern.h"

#include <inttypes.h>
#include <stdlib.h>

static void write_score(Text *text, const TurnNote *note) {
    int64_t size = llabs(note->score);
    char sign = note->score < 0 ? '-' : '+';
    if (note->score_kind == SCORE_MATE)
        text_printf(text, "%cM%" PRId64, sign, size);
    else
        text_printf(text, "%c%" PRId64 ".%02" PRId64, sign, size / 100, size % 100);
    if (note->depth > 0)
        text_printf(text, "/%d", note->depth);
}

void note_write(Text *text, const TurnNote *note) {
    bool scored = note->score_kind != SCORE_NONE;
    if (scored)
        write_score(text, note);
    if (note->timed && note->milliseconds >= 0)
        text_printf(text, "%s%" PRId64 ".%03" PRId64 "s", scored ? " " : "",
                    note->milliseconds / 1000, note->milliseconds % 1000);
}

/* Digits, perhaps with a point, times ten to the power of `places`. 0 for an empty span. */
static int64_t scaled(Span decimal, int places) {
    int64_t value = 0;
    bool fraction = false;
    for (size_t index = 0; index < decimal.length && (!fraction || places); index++) {
        if (decimal.start[index] == '.' || decimal.start[index] == ',') {
            fraction = true;
        } else {
            value = 10 * value + decimal.start[index] - '0';
            places -= fraction;
        }
    }
    for (; places; places--)
        value *= 10;
    return value;
}

static int64_t read_milliseconds(Span minutes, Span time, Span unit) {
    return 60000 * scaled(minutes, 0) + scaled(time, span_is(unit, "ms") ? 0 : 3);
}

bool note_take(Span *comment, TurnNote *note) {
    enum { SIGN = 1, MATE, PAWNS, CENTI, DEPTH, MINUTES, TIME, UNIT };
    /* Prose may start with a number too. So a score needs a sign or a depth, and one in hundredths
     * a time in milliseconds. A time alone needs a fraction and its unit. Only a note with a depth
     * may go on, after a comma or with KEY=VALUE. */
    static Pattern form = {
        .source =
            "(?i)^\\s*+(?:(?=[+-]|−|[\\d.,M#-]++/)([+-]|−|)"
            "(?:[M#](-?\\d{1,9})|(\\d{1,7}[.,]\\d{1,3})|(\\d{1,9})(?=/\\d++ \\d++ms))"
            "(?:/(\\d{1,9}))?(?:[,;\\s]++(?=\\d))?|(?=\\d++\\.\\d++s))"
            "(?:(?<![\\d.])(?:(\\d{1,6}):)?(\\d{1,12}(?:\\.\\d{1,6})?)"
            "(?: "
            "?(m?s)|(?(5)|(*FAIL))))?(?:\\s*+$|(?(5)(?:,\\s*+(?!\\d)|\\s++(?=\\w++=))|(*FAIL)))"};
    Match match;
    if (!pattern_take(&form, comment, &match))
        return false;
    const Span *groups = match.groups;
    *note =
        (TurnNote){.depth = (int)scaled(groups[DEPTH], 0),
                   .timed = groups[TIME].start,
                   .milliseconds = read_milliseconds(groups[MINUTES], groups[TIME], groups[UNIT])};
    if (!groups[SIGN].start)
        return true;
    Span mate = groups[MATE];
    bool losing = mate.start && mate.start[0] == '-';
    note->score_kind = mate.start ? SCORE_MATE : SCORE_CENTI;
    note->score = (int)(mate.start ? scaled(span_after(mate, losing), 0)
                                   : scaled(groups[PAWNS], 2) + scaled(groups[CENTI], 0));
    if (losing || (groups[SIGN].length && groups[SIGN].start[0] != '+'))
        note->score = -note->score;
    return true;
}
