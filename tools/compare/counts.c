#include "tools/compare/counts.h"

#include "src/base/pattern.h"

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

enum { MAX_COLUMNS = 32 };

/* Digits, perhaps in threes that one kind of mark parts, and with no fraction. The marks of several
 * bytes are the no-break space, the thin spaces and the apostrophe, in UTF-8. */
#define MARKS "[,._']|\\xc2\\xa0|\\xe2\\x80[\\x89\\x99\\xaf]"
#define COUNT(marks) "(\\d{1,3}(" marks ")\\d{3}(?:\\g{-1}\\d{3})*|\\d++)(?![,.]?\\d)"

/* Borders, bullets and anything else that is neither a letter nor a digit. */
#define FRAME "[^[:alnum:]]*+"
#define START "(?i)^" FRAME "(?:info\\s++(?:string\\s++)?)?"

static bool read_digits(Span text, uint64_t *count) {
    *count = 0;
    for (size_t index = 0; index < text.length; index++) {
        unsigned digit = (unsigned)(text.start[index] - '0');
        if (digit <= 9 && (__builtin_mul_overflow(*count, 10, count) ||
                           __builtin_add_overflow(*count, digit, count)))
            return false;
    }
    return true;
}

static bool match_count(Pattern *pattern, Span text, uint64_t *count) {
    Match match;
    return pattern_match(pattern, text, &match) && read_digits(match.groups[1], count);
}

/* Cells are parted by bars, tabs or two spaces. */
static int split_cells(Span line, Span cells[MAX_COLUMNS]) {
    static Pattern cell = {.source = "[[:alnum:]](?:(?!\\xe2[\\x94\\x95]|  )[^|\\t])*+"};
    int count = 0;
    for (Match match; count < MAX_COLUMNS && pattern_take(&cell, &line, &match);)
        cells[count++] = span_trim(match.groups[0]);
    return count;
}

static void read_heading(PerftReply *reply, Span line) {
    static Pattern title = {.source = "(?i)^(?:leaf |total )?(?:nodes|leaves|count|positions)$"};
    Span cells[MAX_COLUMNS];
    int columns = split_cells(line, cells);
    for (int column = columns - 1; column > 0; column--) {
        if (pattern_match(&title, cells[column], NULL)) {
            reply->columns = columns;
            reply->count_column = column;
        }
    }
}

/* The count of a row: in the heading's column, after the word "nodes", or else after the label.
 * Spaces part thousands only where a single space does not also part the label from them. */
static bool read_row_count(const PerftReply *reply, Span line, Span label, uint64_t *count) {
    static Pattern named = {.source = "(?i)\\b(?:nodes|leaves)[\\s:=]++" COUNT(MARKS)};
    static Pattern after_space = {.source = "^ " COUNT(MARKS)};
    static Pattern first = {.source = "^" FRAME COUNT(MARKS "| ")};
    Span cells[MAX_COLUMNS];
    if (reply->columns && split_cells(line, cells) == reply->columns)
        return match_count(&first, cells[reply->count_column], count);
    Span rest = span_after(line, (size_t)(label.start - line.start) + label.length);
    return match_count(&named, rest, count) || match_count(&after_space, rest, count) ||
           match_count(&first, rest, count);
}

static void set_total(PerftReply *reply, uint64_t total, bool for_depth) {
    if (reply->total_is_for_depth && !for_depth)
        return;
    reply->counts->total = total;
    reply->has_total = true;
    reply->total_is_for_depth = for_depth;
}

void perft_reply_read(PerftReply *reply, const char *line) {
    static Pattern search = {.source = "(?i)^info\\b.*\\b(?:score|pv)\\b"};
    static Pattern bare = {.source = "^" COUNT(MARKS) "$"};
    static Pattern action = {.source = START "(?:\\d++" FRAME
                                             ")?(\\d++[a-z]\\d++[a-z]|x\\d++[a-z]|pass)\\b"};
    static Pattern total = {.source = START
                            "(total(?: nodes| leaves)?|nodes(?: searched)?|leaves|sum)\\b"};
    static Pattern depth = {.source =
                                START "(?:(?:depth|perft|ply)" FRAME ")?(\\d{1,2})(?![,.]?\\w)"};
    Span text = span_of(line);
    Match match;
    uint64_t count = 0;
    int64_t level = 0;
    if (pattern_match(&search, text, NULL))
        return;
    if (!strpbrk(line, "0123456789")) {
        read_heading(reply, text);
    } else if (match_count(&bare, text, &count)) {
        set_total(reply, count, false);
    } else if (pattern_match(&action, text, &match)) {
        if (!read_row_count(reply, text, match.groups[1], &count))
            return;
        counts_add(reply->counts, match.groups[1], count);
        if (!reply->has_total)
            reply->counts->total += count;
    } else if (pattern_match(&total, text, &match)) {
        if (read_row_count(reply, text, match.groups[1], &count))
            set_total(reply, count, false);
    } else if (pattern_match(&depth, text, &match) &&
               number_parse(match.groups[1], reply->depth, reply->depth, &level) &&
               read_row_count(reply, text, match.groups[1], &count)) {
        set_total(reply, count, true);
    }
}
