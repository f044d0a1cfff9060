/* A line of a results file: one whole game of a match, as JSON. docs/matches.md has the keys. */
#pragma once

#include "src/record/record.h"

#include <jansson.h>

enum { RESULTS_VERSION = 1 };

/* What a line holds besides the record. Its strings, valid UTF-8, are not its own. */
typedef struct {
    int game, round; /* from 1 */
    Ending ending;
    const char *detail; /* of a fault, or "" */
    const char *date;   /* of the start, as 2026-01-31T23:59:59Z */
    int seed;
    json_t *settings; /* an object that is the same for all games of a match */
    json_t *contents; /* what the engines' files held; NULL if that is not known */
    json_t *source;   /* owned; after results_read it holds the strings and the objects */
} MatchInfo;

void match_info_destroy(MatchInfo *info);

/* Adds to a finished record what PGN can hold of it: the tags Date, Round, GameNumber and
 * Termination, and a last comment on how the game ended. */
void match_info_describe(const MatchInfo *info, GameRecord *record);

/* Appends a phrase such as "South loses by crash: exited with status 3". */
void match_info_write_ending(Text *text, const MatchInfo *info, GameResult result,
                             const char *reason);

/* Appends the line and its newline. The record gives the players, the result, the rules, the first
 * position, and the turns with their notes. */
void results_write(Text *text, const GameRecord *record, const MatchInfo *info);

/* Fills an empty record, described as above, and `info`; the caller destroys both in any case.
 * Unknown keys are ignored. `unchecked` is as in ReadOptions, and much faster. */
bool results_read(Span line, bool unchecked, GameRecord *record, MatchInfo *info, Error *error);

/* Whether the text looks like the start of a line whose writing was cut short. */
bool results_line_is_torn(Span line);
