/* The actions that an engine gives for a position, each with its count of leaves. */
#pragma once

#include "include/marengo.h"
#include "src/base/error.h"

typedef struct {
    char action[MARENGO_NAME_SIZE]; /* in our spelling, or the engine's if it is no known action */
    uint64_t leaves;
} Count;

/* Starts zeroed. */
typedef struct {
    Count *rows;
    size_t size, capacity;
    uint64_t total;
} Counts;

/* Leaves it zeroed. */
void counts_destroy(Counts *counts);
#define RELEASE_Counts counts_destroy

void counts_add(Counts *counts, Span action, uint64_t leaves);

/* By the column that a move starts from, then by text. The functions below need it. */
void counts_sort(Counts *counts);

/* The first of our rows from `index` on whose action `theirs` has less often; or else our size. */
size_t counts_next_extra(const Counts *ours, const Counts *theirs, size_t index);

bool counts_have_same_actions(const Counts *a, const Counts *b);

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
