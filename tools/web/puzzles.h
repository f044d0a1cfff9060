/* Finds puzzles in an engine's games against itself. */
#pragma once

#include "tools/common/uci_client.h"

/* Appends the lines of data/puzzles.txt, the easiest first. */
bool puzzles_mine(UciClient *client, int count, Text *text, Error *error);
