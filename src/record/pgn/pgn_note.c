#include "src/record/pgn/pgn_note.h"

#include "src/base/number.h"
#include "src/base/pattern.h"

#include <inttypes.h>
#include <stdlib.h>

static void write_score(Text *text, const PgnNote *note) {
    int64_t size = llabs(note->score);
    char sign = note->score < 0 ? '-' : '+';
    if (note->score_kind == PGN_MATE)
        text_printf(text, "%cM%" PRId64, sign, size);
    else
        text_printf(text, "%c%" PRId64 ".%02" PRId64, sign, size / 100, size % 100);
    if (note->depth > 0)
        text_printf(text, "/%d", note->depth);
}

void pgn_note_write(Text *text, const PgnNote *note) {
    bool scored = note->score_kind != PGN_NO_SCORE;
    if (scored)
        write_score(text, note);
    if (note->timed && note->milliseconds >= 0)
        text_printf(text, "%s%" PRId64 ".%03" PRId64 "s", scored ? " " : "",
                    note->milliseconds / 1000, note->milliseconds % 1000);
}

/* 0 for a group that took no part. */
static int64_t number_in(Span digits) {
    int64_t value = 0;
    if (digits.length)
        number_parse(digits, 0, INT64_MAX, &value);
    return value;
}

bool pgn_note_read(Span comment, PgnNote *note) {
    enum { SIGN = 1, MATE, WHOLE, HUNDREDTHS, DEPTH, SECONDS, FRACTION };
    static Pattern form = {
        .source = "(?i)^(?=.)(?:([+-])(?:M(\\d{1,9})|(\\d{1,7})\\.(\\d\\d))(?:/([1-9]\\d{0,8}))?"
                  "(?: (?=\\d)|$))?(?:(\\d{1,12})\\.(\\d{1,3})s)?$"};
    Match match;
    if (!pattern_match(&form, comment, &match))
        return false;
    const Span *groups = match.groups;
    *note = (PgnNote){.depth = (int)number_in(groups[DEPTH]), .timed = groups[SECONDS].start};
    if (groups[SIGN].start) {
        int64_t size = number_in(groups[MATE]) + 100 * number_in(groups[WHOLE]) +
                       number_in(groups[HUNDREDTHS]);
        note->score_kind = groups[MATE].start ? PGN_MATE : PGN_CENTI;
        note->score = (int)(groups[SIGN].start[0] == '-' ? -size : size);
    }
    int64_t fraction = number_in(groups[FRACTION]);
    for (size_t digits = groups[FRACTION].length; digits < 3; digits++)
        fraction *= 10;
    note->milliseconds = 1000 * number_in(groups[SECONDS]) + fraction;
    return true;
}
