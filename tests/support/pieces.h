/* Positions written as short lists of pieces. */
#pragma once

#include "src/base/span.h"
#include "src/game/setup.h"

/* A KFEN letter and a square each, as in "f5E I5E i6F". North is to move. */
void pieces_setup(const char *pieces, Setup *setup);

Square pieces_square(Span token);
