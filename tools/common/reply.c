#include "tools/common/reply.h"

#include "src/base/pattern.h"
#include "src/notation/notation.h"

enum { SCORE_LIMIT = 1000000000 };

const char *reply_after(const char *line, const char *keyword) {
    size_t length = strlen(keyword);
    if (memchr(line, '\0', length) || !span_is((Span){line, length}, keyword))
        return NULL;
    size_t blanks = strspn(line + length, " \t");
    return blanks || !line[length] ? line + length + blanks : NULL;
}

bool reply_find(Span reply, const char *keyword, Text *rest) {
    for (Span line, word; span_next_word(&reply, "\n", &line);) {
        if (span_next_word(&line, " \t", &word) && span_is(word, keyword)) {
            text_append_span(rest, span_trim(line));
            return true;
        }
    }
    return false;
}

bool reply_is_error(const char *line) {
    return reply_after(line, "error") || reply_after(line, "error:");
}

/* A number that makes no sense for its field leaves the field as it was. */
static bool read_int(Span digits, int low, int high, int *field) {
    int64_t value = 0;
    if (!number_parse(digits, low, high, &value))
        return false;
    *field = (int)value;
    return true;
}

static void store_field(SearchInfo *info, InfoLine *found, Span name, Span digits) {
    if (span_is(name, "nodes"))
        number_parse(digits, 0, INT64_MAX, &info->nodes);
    else if (span_is(name, "time"))
        number_parse(digits, 0, INT64_MAX, &info->milliseconds);
    else if (span_is(name, "depth"))
        read_int(digits, 0, INT32_MAX, &info->depth);
    else if (span_is(name, "seldepth"))
        read_int(digits, 0, INT32_MAX, &info->selective_depth);
    else if (span_is(name, "hashfull"))
        read_int(digits, 0, 1000, &info->hashfull);
    else if (span_is(name, "multipv") && !read_int(digits, 0, INT32_MAX, &found->rank))
        found->rank = INT32_MAX;
    else if (!span_is(name, "multipv") && read_int(digits, -SCORE_LIMIT, SCORE_LIMIT, &info->score))
        info->score_kind = span_is(name, "cp") ? SCORE_CENTI : SCORE_MATE;
}

bool reply_read_info(const char *line, SearchInfo *info, InfoLine *found) {
    /* After `string` comes free text. Of a fraction, the whole part is taken. */
    static Pattern field = {
        .source =
            "(?i)(?<!\\S)(?:(string)|((?:lower|upper)bound)|"
            "(depth|seldepth|nodes|time|hashfull|multipv|cp|mate)\\s++([-+]?\\d++)(?:\\.\\d*+)?|"
            "wdl\\s++(\\d++)\\s++(\\d++)\\s++(\\d++)|"
            "pv((?:[\\s,]++(?:pass|x?\\d++[a-z](?:\\d++[a-z])?)(?![^\\s,]))++))(?!\\S)"};
    enum { STRING = 1, BOUND, NAME, NUMBER, WDL, PV = WDL + 3 };
    const char *fields = reply_after(line, "info");
    if (!fields)
        return false;
    SearchInfo updated = *info;
    *found = (InfoLine){0};
    bool bound = false;
    Span rest = span_of(fields);
    for (Match match; pattern_take(&field, &rest, &match) && !match.groups[STRING].start;) {
        const Span *groups = match.groups;
        bound |= groups[BOUND].start != NULL;
        if (groups[NAME].start)
            store_field(&updated, found, groups[NAME], groups[NUMBER]);
        for (int index = 0; groups[WDL].start && index < 3; index++)
            updated.has_wdl |= read_int(groups[WDL + index], 0, 1000, &updated.wdl[index]);
        if (groups[PV].start)
            found->pv = span_trim(groups[PV]);
    }
    found->rank += !found->rank;
    if (bound) {
        found->pv = (Span){0};
        info->nodes = updated.nodes;
        info->milliseconds = updated.milliseconds;
    } else {
        *info = updated;
    }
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

bool reply_take_threat(Span *reply, ReportedThreat *threat) {
    static Pattern form = {
        .source = "(?mi)^(?:threat\\h++)?(?|(capture|arsenal)\\h++(\\S++)|(win))\\h++(.+)"};
    enum { KIND = 1, SQUARE, TURN };
    Error ignored;
    for (Match match; pattern_take(&form, reply, &match);) {
        const Span *groups = match.groups;
        threat->target = (ThreatTarget)span_find(groups[KIND], "capture arsenal win");
        threat->square = NO_SQUARE;
        if ((!groups[SQUARE].start ||
             notation_read_square(groups[SQUARE], &threat->square, &ignored)) &&
            notation_read_turn(groups[TURN], &threat->turn, &ignored))
            return true;
    }
    return false;
}
