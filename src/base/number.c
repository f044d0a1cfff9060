#include "src/base/number.h"

bool number_parse_unsigned(Span text, uint64_t *value) {
    uint64_t sum = 0;
    for (size_t index = 0; index < text.length; index++) {
        unsigned digit = (unsigned)(text.start[index] - '0');
        if (digit > 9 || sum > (UINT64_MAX - digit) / 10)
            return false;
        sum = sum * 10 + digit;
    }
    if (text.length)
        *value = sum;
    return text.length > 0;
}

bool number_parse(Span text, int64_t low, int64_t high, int64_t *value) {
    bool negative = text.length && text.start[0] == '-';
    if (negative || (text.length && text.start[0] == '+'))
        text = span_after(text, 1);
    uint64_t size = 0;
    if (!number_parse_unsigned(text, &size) || size > (uint64_t)INT64_MAX + negative)
        return false;
    int64_t number = negative && size ? -(int64_t)(size - 1) - 1 : (int64_t)size;
    if (number < low || number > high)
        return false;
    *value = number;
    return true;
}
