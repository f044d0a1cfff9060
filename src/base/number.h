/* Strict reading of whole numbers. */
#pragma once

#include "src/base/span.h"

#include <stdint.h>

/* Decimal digits after an optional sign, and nothing else. False, with `value` untouched, for any
 * other text and for a number outside `low` to `high`. */
bool number_parse(Span text, int64_t low, int64_t high, int64_t *value);

/* The same without a sign, over the whole range of the type. */
bool number_parse_unsigned(Span text, uint64_t *value);
