#include "tools/common/reply.h"

#include "src/base/number.h"
#include "src/base/pattern.h"

#include <strings.h>

enum { SCORE_LIMIT = 1000000000 };

const char *reply_after(const char *line, const char *keyword) {
    size_t length = strlen(keyword);
    if (strncasecmp(line, keyword, length) != 0)
        return NULL;
    size_t blanks = strspn(line + length, " \t");
    return blanks || !line[length] ? line + length + blanks : NULL;
}

bool reply_is_error(const char *line) {
    return reply_after(line, "error") || reply_after(line, "error:");
}

Quote reply_quote(const char *line) {
    return quote_path(line);
}

/* A number that makes no sense for its field leaves the field as it was. */
static void store_field(SearchInfo *info, Span name, Span digits) {
    int64_t value = 0;
    if (span_is(name, "nodes")) {
        number_parse(digits, 0, INT64_MAX, &info->nodes);
    } else if (span_is(name, "time")) {
        number_parse(digits, 0, INT64_MAX, &info->milliseconds);
    } else if (span_is(name, "cp") || span_is(name, "mate")) {
        if (number_parse(digits, -SCORE_LIMIT, SCORE_LIMIT, &value)) {
            info->score_kind = span_is(name, "cp") ? SCORE_CENTI : SCORE_MATE;
            info->score = (int)value;
        }
    } else if (number_parse(digits, 0, INT32_MAX, &value)) {
        *(span_is(name, "depth") ? &info->depth : &info->selective_depth) = (int)value;
    }
}

bool reply_read_info(const char *line, SearchInfo *info) {
    /* After `string` comes free text. Of a fraction, the whole part is taken. */
    static Pattern field = {.source = "(?i)(?<!\\S)(?:string|(depth|seldepth|nodes|time|multipv|cp|"
                                      "mate)\\s++([-+]?\\d++)(?:\\.\\d*+)?)(?!\\S)"};
    const char *fields = reply_after(line, "info");
    if (!fields)
        return false;
    SearchInfo updated = *info;
    Span rest = span_of(fields);
    for (Match match; pattern_take(&field, &rest, &match) && match.groups[1].start;) {
        int64_t rank = 0;
        if (!span_is(match.groups[1], "multipv"))
            store_field(&updated, match.groups[1], match.groups[2]);
        else if (!number_parse(match.groups[2], 0, 1, &rank))
            return true;
    }
    *info = updated;
    return true;
}

/* The text up to the first match of the pattern, or all of it; trimmed. */
static Span up_to(Pattern *pattern, const char *text) {
    Span span = span_of(text);
    Match match;
    if (pattern_match(pattern, span, &match))
        span.length = (size_t)(match.groups[0].start - text);
    return span_trim(span);
}

bool reply_read_bestmove(const char *line, Span *actions) {
    static Pattern ponder = {.source = "(?i)(?<!\\S)ponder(?!\\S)"};
    const char *rest = reply_after(line, "bestmove");
    if (!rest)
        return false;
    *actions = up_to(&ponder, rest);
    if (span_is(*actions, "(none)"))
        actions->length = 0;
    return true;
}

bool reply_read_option(const char *line, Span *name) {
    static Pattern type = {.source = "(?i)\\stype\\s++(?:check|spin|combo|button|string)(?!\\S)"};
    const char *rest = reply_after(line, "option");
    rest = rest ? reply_after(rest, "name") : NULL;
    if (!rest)
        return false;
    *name = up_to(&type, rest);
    return true;
}
