/* Reads the lines that engines send. Keywords may come in any case. Any thread may call these. */
#pragma once

#include "src/game/action.h"
#include "src/record/note.h"

#include <stdint.h>

/* What `info` lines have told of a search. Starts zeroed. */
typedef struct {
    ScoreKind score_kind;
    int score; /* the mover's: hundredths of an infantry, or turns to a win (negative: a loss) */
    bool has_wdl;
    int wdl[3]; /* the mover's wins, draws and losses, in thousandths */
    int depth, selective_depth, hashfull;
    int64_t nodes, milliseconds;
} SearchInfo;

/* If the line starts with this word, what follows it and its blanks; or else NULL. */
const char *reply_after(const char *line, const char *keyword);

/* The same among several lines: it appends what follows the word on the first that has it. */
bool reply_find(Span reply, const char *keyword, Text *rest);

bool reply_is_error(const char *line);

/* One `info` line. */
typedef struct {
    int rank; /* its `multipv`, from 1 */
    Span pv;  /* {NULL, 0} if it has none */
} InfoLine;

/* Whether it is an `info` line. If so, the fields that it gives replace those in `info`. A score
 * that is only a bound is left out. */
bool reply_read_info(const char *line, SearchInfo *info, InfoLine *found);

/* Whether it is a `bestmove` line. If so, sets the span of its actions, without any `ponder`; the
 * span is empty for `(none)` or a bare `bestmove`. */
bool reply_read_bestmove(const char *line, Span *actions);

/* Whether it is an `option` line. If so, sets the span of the option's name. */
bool reply_read_option(const char *line, Span *name);

typedef enum { THREATENS_UNIT, THREATENS_ARSENAL, THREATENS_WIN } ThreatTarget;

typedef struct {
    ThreatTarget target;
    Square square; /* NO_SQUARE for a win */
    Turn turn;     /* well formed, but perhaps not legal */
} ReportedThreat;

/* Takes the next line of `threats` or `captures` off a reply, and passes over any other line. */
bool reply_take_threat(Span *reply, ReportedThreat *threat);
