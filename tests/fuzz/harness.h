/* What the fuzz targets share. Besides surviving its input, each checks that what it reads can be
 * written and read again unchanged, and that a refusal is one printable line. */
#pragma once

#include "src/base/text.h"
#include "src/game/game.h"

/* Each target defines it. The input is followed by no NUL. */
void fuzz_one(Span input);

/* Ends the run with a report, unless it holds. */
void fuzz_require(bool holds, const char *what);

void fuzz_check_refusal(const Error *error);

/* Ends the run unless the two are equal. */
void fuzz_check_same(const Text *first, const Text *second);

/* The position keeps its KFEN string when that is read, and so does each that follows it. */
void fuzz_check_position(const Position *position);

/* Rules that vary with the input's length, so that seeds need no extra bytes. */
RuleChoice fuzz_rules(Span input);

/* A file that holds the bytes, open at its start. It lasts until the next call. */
int fuzz_file(Span bytes);
