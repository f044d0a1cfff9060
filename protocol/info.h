/* What a search says, as lines of the protocol. */
#pragma once

#include "search/limits.h"
#include "src/base/text.h"

typedef struct {
    bool whole_turns;  /* a token is the rest of a turn, and not its first action */
    bool offer_ponder; /* name the expected reply after a token that ends the turn */
    bool show_rank;    /* of each line, as `multipv K` */
    bool show_wdl;
} InfoStyle;

void info_write(Text *text, const SearchReport *report, InfoStyle style);

/* An empty line is `bestmove (none)`. */
void info_write_best_move(Text *text, const Line *line, InfoStyle style);

uint64_t info_nodes_per_second(uint64_t nodes, int64_t time_ms);
