/* The scores of a game's main line as an inline SVG, with North's advantage upwards. */
#pragma once

#include "src/record/record.h"

void graph_write(Text *text, const GameRecord *record);
