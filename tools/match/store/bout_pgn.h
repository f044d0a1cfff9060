/* A game of a match as PGN, with the tags that tell how it was played. */
#pragma once

#include "tools/match/play/referee.h"

void bout_pgn_write(Text *text, const Bout *bout);
