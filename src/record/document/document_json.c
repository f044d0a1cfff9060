#include "src/record/document/document_json.h"

#include "src/base/pattern.h"

#include <math.h>

const char *const DOCUMENT_SIDES[] = {"NORTH", "SOUTH", NULL};
const char *const DOCUMENT_PHASES[] = {"M", "B", NULL};
const char *const DOCUMENT_UNITS[] = {"INFANTRY", "CAVALRY",     "CANNON", "SWIFT_CANNON",
                                      "RELAY",    "SWIFT_RELAY", NULL};
const char *const DOCUMENT_OUTCOMES[] = {"FAIL", "RETREAT", "CAPTURE", NULL};
const char *const DOCUMENT_RESULTS[] = {"ONGOING", "NORTH_WINS", "SOUTH_WINS", "DRAW", NULL};

json_t *document_member(const json_t *object, const char *key) {
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

int document_read_word(const json_t *value, const char *const words[]) {
    Span word = span_trim(json_span(value));
    for (int index = 0; words[index]; index++)
        if (span_is(word, words[index]))
            return index;
    return -1;
}

bool document_read_integer(const json_t *value, int64_t low, int64_t high, int64_t *number) {
    if (!json_is_number(value))
        return number_parse(span_trim(json_span(value)), low, high, number);
    double real = json_number_value(value);
    if (real < (double)low || real > (double)high || real != floor(real))
        return false;
    *number = (int64_t)real;
    return true;
}

Square document_read_square(const json_t *value) {
    int64_t row = 0;
    int64_t column = 0;
    if (document_read_integer(document_member(value, "row"), 0, ROWS - 1, &row) &&
        document_read_integer(document_member(value, "col"), 0, COLUMNS - 1, &column))
        return square_at((int)row, (int)column);
    return NO_SQUARE;
}

json_t *document_write_square(Square square) {
    return json_pack("{s:i, s:i}", "row", square_row(square), "col", square_column(square));
}

DocumentDate document_day(const char *date, char separator) {
    static Pattern form = {.source = "^\\d{4}[-.]\\d\\d[-.]\\d\\d"};
    DocumentDate day = {{0}};
    Match match;
    if (date && pattern_match(&form, span_of(date), &match)) {
        memcpy(day.text, date, match.groups[0].length);
        day.text[strlen("2026")] = day.text[strlen("2026-01")] = separator;
    }
    return day;
}
