/* marengo-compare perft: compares counts, and walks down to where they first differ. */
#pragma once

#include "tools/compare/options.h"

/* Reports on standard output. The error is set on trouble. */
Verdict compare_perft(const CompareOptions *options, Error *error);
