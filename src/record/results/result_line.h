/* A line of a results file: one whole game of a match, as JSON. docs/matches.md has the keys. */
#pragma once

#include "src/record/pgn/pgn.h"

#include <jansson.h>

enum { RESULT_LINE_VERSION = 1 };

/* `ResultLine line = {0};` is an empty one. Its strings, valid UTF-8, are not its own. */
typedef struct {
    int game, round; /* from 1 */
    const char *names[SIDES];
    GameResult result; /* never RESULT_UNFINISHED */
    Ending ending;
    const char *detail; /* of a fault, or "" */
    const char *date;   /* of the start, as 2026-01-31T23:59:59Z */
    int seed;
    RuleChoice rules;
    const char *opening; /* a KFEN string */
    Turn *turns;         /* owned; the last may be partial */
    PgnNote *notes;      /* owned; one for each turn */
    size_t turn_count, turn_capacity, note_capacity;
    json_t *settings; /* not owned; an object that is the same for all games of a match */
    json_t *source;   /* owned; in a line that was read, it holds the strings and the settings */
} ResultLine;

void result_line_destroy(ResultLine *line);

/* False when out of memory. */
bool result_line_add_turn(ResultLine *line, const Turn *turn, PgnNote note);

/* Appends a phrase such as "South loses by crash: exited with status 3". */
void result_line_write_ending(Text *text, const ResultLine *line);

/* Appends the line and its newline. */
void result_line_write(Text *text, const ResultLine *line);

/* Checks the form of every value, but does not replay the game. Unknown keys are ignored. On
 * failure there is nothing to destroy. */
bool result_line_read(Span text, ResultLine *line, Error *error);

/* Whether the text looks like the start of a line whose writing was cut short. */
bool result_line_is_torn(Span text);
