#include "src/record/picture/markup.h"

#include "src/base/utf8.h"
#include "src/notation/notation.h"

#include <inttypes.h>

void markup_short_text(Text *text, const char *value, size_t limit) {
    Span rest = span_of(value);
    for (; rest.length && limit; limit--) {
        int32_t code = utf8_next(&rest);
        bool blank = code == '\n' || code == '\t';
        if (code == UTF8_INVALID || code == 0xfffe || code == 0xffff ||
            (utf8_is_control(code) && !blank))
            text_append(text, UTF8_REPLACEMENT);
        else if (code < 0x80 && strchr("<>&\"'", code))
            text_printf(text, "&#%" PRId32 ";", code);
        else
            text_append(text, utf8_of_code(code).bytes);
    }
    if (rest.length)
        text_append(text, "…");
}

void markup_text(Text *text, const char *value) {
    markup_short_text(text, value, SIZE_MAX);
}

void markup_title(Text *text, const GameRecord *record, size_t limit) {
    const char *north = tags_known(&record->tags, "White");
    const char *south = tags_known(&record->tags, "Black");
    const char *name = tags_known(&record->tags, "GameName");
    if (!north && !south) {
        markup_short_text(text, name ? name : "A Game of War", 2 * limit);
        return;
    }
    markup_short_text(text, north ? north : "North", limit);
    text_append(text, " – ");
    markup_short_text(text, south ? south : "South", limit);
}

void markup_status(Text *text, const GameRecord *record, const Position *position) {
    const TurnState *turn = &position->turn;
    Outcome outcome = position->outcome;
    if (record_result_at(record, position) == RESULT_UNFINISHED) {
        text_printf(text, "Turn %" PRId64 ", %s to move", turn->number, side_title(turn->side));
        if (turn->must_retreat != NO_SQUARE)
            text_printf(text, ", %s must retreat", notation_square(turn->must_retreat).text);
        return;
    }
    if (outcome_is_win(outcome))
        text_printf(text, "%s wins by ", side_title(outcome.winner));
    else
        text_append(text, "Draw by ");
    EndCondition condition = outcome_is_over(outcome) ? outcome.condition : END_TURN_LIMIT;
    for (const char *name = outcome_condition_name(condition); *name; name++)
        text_append_char(text, (char)(*name == '_' ? ' ' : *name));
}
