/* What a review adds to a bad turn: a glyph, a reason and a better turn. The reason's comment
 * starts with a code that names the other two, so that a later review can tell all three from the
 * user's:
 *     {[%review 9f3c 4 10F12E,pass] This loses the cavalry on 10F...}
 * The first field is a checksum of the reason. A reason that the user has edited is the user's. */
#pragma once

#include "src/record/record.h"

/* Items of a line. Each may be NULL, and without a reason all are. */
typedef struct {
    const RecordItem *glyph, *reason, *better;
} Verdict;

/* The verdict on a turn of the line. */
Verdict verdict_find(const Variation *line, const RecordItem *turn);

static inline bool verdict_owns(const Verdict *verdict, const RecordItem *item) {
    return item == verdict->glyph || item == verdict->reason || item == verdict->better;
}

/* The reason, without its code. */
const char *verdict_words(const Verdict *verdict);

/* Appends the comment for a reason. `glyph` is 0, and `better` NULL, if the review added none. */
void verdict_append_reason(Variation *line, int glyph, const Turn *better, Span reason);
