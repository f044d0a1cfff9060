/* The one owner of the output. Any thread may write; each call's lines go out together, at once. */
#pragma once

#include "search/limits.h"
#include "src/base/text.h"
#include "src/platform/thread.h"

#include <stdatomic.h>

typedef struct {
    int descriptor; /* not owned */
    Mutex lock;
    atomic_int failure; /* 0, or the errno value after which nothing more is written */
} Writer;

void writer_init(Writer *writer, int descriptor);
void writer_destroy(Writer *writer);

/* Writes lines that each end in a newline. */
void writer_send(Writer *writer, const Text *lines);

/* Writes one line; the newline is added. */
void writer_line(Writer *writer, const char *format, ...) PRINTF_LIKE(2);

void writer_error(Writer *writer, const Error *error);

/* Records that the output is gone, where that was seen without writing. */
void writer_hang_up(Writer *writer);

int writer_failure(const Writer *writer);

/* What a search says, as lines of the protocol. */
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
