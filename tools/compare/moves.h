/* marengo-compare moves: compares the legal actions along recorded games. */
#pragma once

#include "tools/compare/options.h"

/* Reports on standard output, in the order of the games. The error is set on trouble. */
Verdict compare_moves(const CompareOptions *options, Error *error);
