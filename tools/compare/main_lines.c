#include "tools/compare/main_lines.h"

#include "src/base/pattern.h"

typedef struct {
    Records *records;
    RuleChoice rules;
    Record *game; /* NULL between games */
    size_t line, variations;
} Reader;

enum { TAG_NAME = 1, TAG_VALUE, RESULT, BRACKET, TURN, STRAY };

/* Comments, turn numbers and glyphs match no group. */
static bool take_token(Span *rest, Match *match) {
    static Pattern token = {.source = "\\[(\\w++)\\s++\"((?:[^\"\\\\\\n]|\\\\.)*+)\"\\s*+\\]"
                                      "|\\{[^}]*+\\}|[;%#][^\\n]*+|\\d++\\.++|\\$\\d++|[!?]++"
                                      "|(1-0|0-1|1/2-1/2|\\*)|([()])|([[:alnum:],]++)|(\\S++)"};
    return pattern_take(&token, rest, match);
}

static bool read_token(Reader *reader, const Span *groups, Error *error) {
    if (groups[STRAY].start)
        return error_set(error, "this is not PGN: %s", quote_span(groups[STRAY]).text);
    if (groups[BRACKET].start) {
        bool opens = groups[BRACKET].start[0] == '(';
        if (!opens && !reader->variations)
            return error_set(error, "a variation ends that never began");
        reader->variations = opens ? reader->variations + 1 : reader->variations - 1;
    }
    if (reader->variations)
        return !groups[TAG_NAME].start || error_set(error, "a variation is not closed");
    bool tag = groups[TAG_NAME].start;
    if (groups[RESULT].start || (tag && reader->game && reader->game->moves.length))
        reader->game = NULL;
    if (!tag && !groups[TURN].start)
        return true;
    if (!reader->game && !(reader->game = records_add(reader->records, reader->line, error)))
        return false;
    if (!tag)
        return record_add_actions(reader->game, groups[TURN], error);
    return !span_is(groups[TAG_NAME], "FEN") ||
           record_set_kfen(reader->game, groups[TAG_VALUE], reader->rules, error);
}

bool main_lines_read(Records *records, Span pgn, RuleChoice rules, Error *error) {
    Reader reader = {.records = records, .rules = rules, .line = 1};
    const char *counted = pgn.start;
    for (Match match; take_token(&pgn, &match);) {
        for (; counted < match.groups[0].start; counted++)
            reader.line += *counted == '\n';
        if (!read_token(&reader, match.groups, error))
            return error_prefix(error, "line %zu: ", reader.line);
    }
    return !reader.variations || error_set(error, "a variation is not closed");
}
