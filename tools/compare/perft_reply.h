/* Reads a perft reply in any of the shapes that engines give it; docs/compare.md lists them. */
#pragma once

#include "tools/compare/counts.h"

/* Starts zeroed but for its first two fields. */
typedef struct {
    Counts *counts; /* gets the rows and the total; without a total, the rows' sum */
    int depth;      /* that was asked for */
    bool has_total;
    bool total_is_for_depth;   /* it came in a row for that depth, which beats any other total */
    int columns, count_column; /* of a table with a heading; else 0 */
} PerftReply;

/* Lines that hold no count are skipped. */
void perft_reply_read(PerftReply *reply, const char *line);
