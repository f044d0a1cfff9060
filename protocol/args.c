#include "protocol/args.h"

#include <inttypes.h>

bool args_next(Span *rest, Span *word) {
    return span_next_word(rest, " \t\r\v\f", word);
}

bool args_left(Span rest) {
    return span_trim(rest).length > 0;
}

bool args_accept(Span *rest, const char *keyword) {
    Span after = *rest;
    Span word;
    if (!args_next(&after, &word) || !span_is(word, keyword))
        return false;
    *rest = after;
    return true;
}

bool args_split_at(Span *rest, const char *keyword, Span *before) {
    Span all = *rest;
    for (Span word; args_next(rest, &word);)
        if (span_is(word, keyword)) {
            *before = span_trim((Span){all.start, (size_t)(word.start - all.start)});
            return true;
        }
    *before = span_trim(all);
    return false;
}

int args_choice(Span *rest, const char *what, const char *choices, Error *error) {
    Span word;
    args_next(rest, &word);
    int index = span_find(word, choices);
    if (index >= 0)
        return index;
    error_set(error, "%s takes", what);
    const char *joint = " ";
    for (Span others = span_of(choices), choice; args_next(&others, &choice); joint = ", ")
        error_set(error, "%s%s%.*s", error->message,
                  others.length || *joint == ' ' ? joint : " or ", (int)choice.length,
                  choice.start);
    args_refuse(error, word, error->message);
    return -1;
}

bool args_number(Span *rest, const char *what, int64_t low, int64_t high, int64_t *value,
                 Error *error) {
    Span word;
    if (args_next(rest, &word) && number_parse(word, low, high, value))
        return true;
    error_set(error, "%s takes a whole number", what);
    if (low > INT64_MIN)
        error_set(error, "%s from %" PRId64, error->message, low);
    if (high < INT64_MAX)
        error_set(error, "%s to %" PRId64, error->message, high);
    return args_refuse(error, word, error->message);
}

Span args_take_all(Span *rest) {
    Span all = span_trim(*rest);
    *rest = span_after(*rest, rest->length);
    return all;
}

bool args_refuse(Error *error, Span value, const char *reason) {
    Span shown = value.length ? value : span_of("<empty>");
    return error_set(error, "Invalid value: %s (%s)", quote_span(shown).text, reason);
}
