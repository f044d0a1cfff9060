#include "src/record/verdict.h"

#include "src/base/checksum.h"
#include "src/base/pattern.h"
#include "src/notation/notation.h"

#include <stdlib.h>

/* What a reason's comment says of the review's other items. */
typedef struct {
    int64_t glyph;
    Turn better;
    bool unnamed; /* they are the first glyph and the last variation, if those look the part */
    const char *words;
} Code;

static unsigned checksum(Span words) {
    return checksum_of(words) >> 16;
}

void verdict_append_reason(Variation *line, int glyph, const Turn *better, Span reason) {
    Text text = {0};
    text_printf(&text, "[%%review %04x", checksum(reason));
    if (glyph)
        text_printf(&text, " %d", glyph);
    if (better)
        text_printf(&text, " %s", notation_turn(better, ',').text);
    text_append(&text, "] ");
    text_append_span(&text, reason);
    variation_append(line, (RecordItem){ITEM_COMMENT, .comment = text.bytes});
}

static bool read_code(const char *comment, Code *code) {
    static Pattern form = {.source =
                               "^\\[%review ([0-9a-f]{4})(?: (\\d++)\\b)?(?: ([\\w,]++))?\\] "};
    /* Games that were reviewed by release 0.1.0 have no code, but their reasons end alike. */
    static Pattern uncoded = {.source = "'s chances (?:fall from \\d++% to|stay at) \\d++%\\.$"};
    Span rest = span_of(comment);
    Match match;
    *code = (Code){.unnamed = !pattern_take(&form, &rest, &match)};
    code->words = rest.start;
    if (code->unnamed)
        return pattern_match(&uncoded, rest, NULL);
    number_parse(match.groups[2], 0, MAX_GLYPH, &code->glyph);
    if (match.groups[3].start && !notation_read_turn(match.groups[3], &code->better, &(Error){0}))
        return false;
    return strtoul(match.groups[1].start, NULL, 16) == checksum(rest);
}

static bool is_its_glyph(const Code *code, const RecordItem *item, const RecordItem *turn) {
    if (item->kind != ITEM_GLYPH || !code->unnamed)
        return item->kind == ITEM_GLYPH && code->glyph && item->glyph == code->glyph;
    return item == turn + 1 && (item->glyph == GLYPH_MISTAKE || item->glyph == GLYPH_BLUNDER ||
                                item->glyph == GLYPH_DUBIOUS);
}

/* A variation that the user has added to is the user's. */
static bool is_its_turn(const Code *code, const RecordItem *item) {
    if (item->kind != ITEM_VARIATION || item->variation.count != 1)
        return false;
    const RecordItem *only = item->variation.items;
    return only->kind == ITEM_TURN &&
           (code->unnamed ? only->note.score_kind != SCORE_NONE
                          : record_same_turn(&only->turn, &code->better));
}

Verdict verdict_find(const Variation *line, const RecordItem *turn) {
    ItemRange items = variation_after_turn(line, turn);
    Verdict verdict = {0};
    Code code;
    for (const RecordItem *item = items.first; item < items.end && !verdict.reason; item++)
        if (item->kind == ITEM_COMMENT && read_code(item->comment, &code))
            verdict.reason = item;
    for (const RecordItem *item = items.first; item < items.end && verdict.reason; item++) {
        if (!verdict.glyph && is_its_glyph(&code, item, turn))
            verdict.glyph = item;
        if (is_its_turn(&code, item))
            verdict.better = item;
    }
    return verdict;
}

const char *verdict_words(const Verdict *verdict) {
    Code code;
    read_code(verdict->reason->comment, &code);
    return code.words;
}
