/* Reads the lines that engines send. Keywords may come in any case. Any thread may call these. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { SCORE_NONE, SCORE_CENTI, SCORE_MATE } ScoreKind;

/* What `info` lines have told of a search. Starts zeroed. */
typedef struct {
    ScoreKind score_kind;
    int score; /* the mover's: hundredths of an infantry, or turns to a win (negative: a loss) */
    int depth, selective_depth;
    int64_t nodes, milliseconds;
} SearchInfo;

/* If the line starts with this word, what follows it and its blanks; or else NULL. */
const char *reply_after(const char *line, const char *keyword);

/* Whether it is an `info` line. If so, the fields that it gives replace those in `info`, unless
 * it is about a second-best line (`multipv` above 1). */
bool reply_read_info(const char *line, SearchInfo *info);

/* Whether it is a `bestmove` line. If so, sets the span of its actions, without any `ponder`; the
 * span is empty for `(none)` or a bare `bestmove`. */
bool reply_read_bestmove(const char *line, const char **actions, size_t *length);

/* Whether it is an `option` line. If so, sets the span of the option's name. */
bool reply_read_option(const char *line, const char **name, size_t *length);
