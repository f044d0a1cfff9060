#include "src/base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8

#include <assert.h>
#include <pcre2.h>
#include <stdatomic.h>

enum { LONG_SUBJECT = 1024 };

/* PCRE2's JIT compiler does not survive a NULL from malloc. */
static void *allocate(size_t size, void *unused) {
    (void)unused;
    return heap_resize(NULL, size, 1);
}

static void release(void *block, void *unused) {
    (void)unused;
    free(block);
}

/* Threads that race here each compile the pattern, and all but the first drop theirs. */
static const pcre2_code *compiled(Pattern *pattern) {
    void *kept = atomic_load(&pattern->code);
    if (kept)
        return kept;
    int fault = 0;
    PCRE2_SIZE offset = 0;
    pcre2_general_context *heap = pcre2_general_context_create(allocate, release, NULL);
    pcre2_compile_context *context = pcre2_compile_context_create(heap);
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern->source, PCRE2_ZERO_TERMINATED,
                                     PCRE2_DOLLAR_ENDONLY, &fault, &offset, context);
    pcre2_compile_context_free(context);
    pcre2_general_context_free(heap);
    assert(code);
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE); /* where it cannot, the interpreter serves */
    if (atomic_compare_exchange_strong(&pattern->code, &kept, code))
        return code;
    pcre2_code_free(code);
    return kept;
}

static void copy_groups(const PCRE2_SIZE *offsets, size_t count, Span subject, Match *match) {
    for (size_t group = 0; group < MATCH_GROUPS; group++, offsets += 2)
        match->groups[group] = group < count && offsets[0] != PCRE2_UNSET
                                   ? (Span){subject.start + offsets[0], offsets[1] - offsets[0]}
                                   : (Span){0};
}

bool pattern_match(Pattern *pattern, Span subject, Match *match) {
    const pcre2_code *code = compiled(pattern);
    pcre2_match_data *data = atomic_exchange(&pattern->spare, NULL);
    if (!data)
        data = heap_check(pcre2_match_data_create(MATCH_GROUPS, NULL));
    if (!subject.start)
        subject = span_of("");
    PCRE2_SPTR bytes = (PCRE2_SPTR)subject.start;
    int count = pcre2_match(code, bytes, subject.length, 0, 0, data, NULL);
    if (count == PCRE2_ERROR_JIT_STACKLIMIT)
        count = pcre2_match(code, bytes, subject.length, 0, PCRE2_NO_JIT, data, NULL);
    assert(count != 0 && "the pattern has too many groups");
    if (count > 0 && match)
        copy_groups(pcre2_get_ovector_pointer(data), (size_t)count, subject, match);
    /* The data keeps what the match needed to backtrack, which for a long subject can be much. */
    pcre2_match_data_free(subject.length > LONG_SUBJECT ? data
                                                        : atomic_exchange(&pattern->spare, data));
    if (count == PCRE2_ERROR_NOMEMORY)
        heap_exhausted();
    return count > 0;
}

bool pattern_take(Pattern *pattern, Span *rest, Match *match) {
    if (!rest->start || !pattern_match(pattern, *rest, match))
        return false;
    Span found = match->groups[0];
    *rest = span_after(*rest, (size_t)(found.start - rest->start) + found.length);
    return true;
}
