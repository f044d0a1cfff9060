/* How the library reports a lack of memory, for which the code below it would end a program. */
#pragma once

#include "include/marengo.h"
#include "src/base/heap.h"

#include <setjmp.h>

/* On macOS the plain pair saves the signal mask, at the cost of a system call. */
#ifdef __APPLE__
#define GUARD_SET _setjmp
#define GUARD_JUMP _longjmp
#else
#define GUARD_SET setjmp
#define GUARD_JUMP longjmp
#endif

/* After the jump nothing is read but the guard. */
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wclobbered"
#endif

typedef struct {
    HeapGuard heap;
    MarengoError *error;
    jmp_buf start;
} LibraryGuard;

void library_guard_begin(LibraryGuard *guard, MarengoError *error);
void library_guard_end(LibraryGuard *guard);

/* Every public function that can allocate or match a pattern starts with this. If memory runs out
 * before that function returns, it sets `error`, which may be NULL, and returns `failure`. The
 * caller's objects stay fit to use; working memory of the call is not given back. */
#define LIBRARY_GUARD(error, failure)                                                              \
    __attribute__((cleanup(library_guard_end))) LibraryGuard guard;                                \
    library_guard_begin(&guard, error);                                                            \
    if (GUARD_SET(guard.start))                                                                    \
    return failure
