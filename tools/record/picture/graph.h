/* The scores of a game's main line as an inline SVG, with North's advantage upwards. */
#pragma once

#include "src/format/tree.h"

void graph_write(Text *text, const Tree *tree);
