#include "tools/compare/counts.h"

#include <stdio.h>
#include <stdlib.h>

void counts_destroy(Counts *counts) {
    free(counts->rows);
    *counts = (Counts){0};
}

void counts_add(Counts *counts, Span action, uint64_t leaves) {
    counts->rows = array_reserve(counts->rows, &counts->capacity, counts->size + 1, sizeof(Count));
    Count *row = &counts->rows[counts->size++];
    row->leaves = leaves;
    Quote word = quote_span(action);
    if (!marengo_action_name(marengo_parse_action(word.text, NULL), row->action))
        snprintf(row->action, sizeof row->action, "%.*s", (int)sizeof row->action - 1, word.text);
}

/* A move's column, or a number past every column. */
static long rank(const Count *row) {
    long column = strtol(row->action, NULL, 10);
    return column ? column : MARENGO_COLUMNS + 1;
}

static int compare_rows(const void *first, const void *second) {
    const Count *a = first;
    const Count *b = second;
    if (rank(a) != rank(b))
        return rank(a) < rank(b) ? -1 : 1;
    return strcmp(a->action, b->action);
}

void counts_sort(Counts *counts) {
    if (counts->size)
        qsort(counts->rows, counts->size, sizeof *counts->rows, compare_rows);
}

static size_t first_not_before(const Counts *counts, const Count *row) {
    size_t low = 0;
    for (size_t high = counts->size; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare_rows(&counts->rows[middle], row) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t counts_next_extra(const Counts *ours, const Counts *theirs, size_t index) {
    for (; index < ours->size; index++) {
        const Count *row = &ours->rows[index];
        size_t twin = first_not_before(theirs, row) + (index - first_not_before(ours, row));
        if (twin >= theirs->size || compare_rows(&theirs->rows[twin], row))
            break;
    }
    return index;
}

bool counts_have_same_actions(const Counts *a, const Counts *b) {
    for (size_t index = 0; index < a->size && index < b->size; index++)
        if (strcmp(a->rows[index].action, b->rows[index].action) != 0)
            return false;
    return a->size == b->size;
}
