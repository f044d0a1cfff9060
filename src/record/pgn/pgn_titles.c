#include "src/record/pgn/pgn_titles.h"

#include "src/base/pattern.h"
#include "src/notation/typed.h"

const char *pgn_seeming_data(Span line) {
    static Pattern turn = {.source = "(?i)\\battack\\w*+\\W++(?:\\w++\\W++){0,5}?\\d\\d?[a-t]\\b"
                                     "|^\\W*+(?:\\d++|north|south)\\W++pass(?:e[sd])?\\b"};
    static Pattern board = {.source = "_{5}[^/]*+/"};
    static Pattern tag = {.source = "(?i)^\\W*+\\w++\\s*+\"+[^\"]*+\"+\\s*+\\]|\\[[^[\\]\"]++\""
                                    "|^\\W*+(?:" PGN_KNOWN_TAGS ")\\s*+\"[^\"]*+\"\\W*+$"};
    return typed_holds_action(line) || pattern_match(&turn, line, NULL) ? "moves"
           : pattern_match(&board, line, NULL)                          ? "a board"
           : pattern_match(&tag, line, NULL)                            ? "a tag"
                                                                        : NULL;
}

bool pgn_read_plain_tag(Span line, Span *name, Span *value) {
    /* Without a colon only the value tells a tag from a title, or from the head of a table. */
    static Pattern form = {
        .source = "(?i)^\\s*+(?|(" PGN_KNOWN_TAGS ")\\s*+[:=]\\s*+(.*\\S)"
                  "|(Rule ?set|Rules|House ?Rules|Turn ?Limit|Result)[-\\s,;]++"
                  "(standard|pykrieg|debord|(?:\\d|½)[^\\s,;]*+|[\\w-]++=\\S*\\w)[\\s,;]*+$)"};
    Match match;
    if (!pattern_match(&form, line, &match))
        return false;
    *name = match.groups[1];
    *value = match.groups[2];
    return true;
}
