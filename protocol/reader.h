/* Cuts the input into lines, parses them, and queues the commands that have not run yet. */
#pragma once

#include "protocol/parser.h"
#include "src/base/line_reader.h"

enum { MAX_LINE_LENGTH = 4 * MEBIBYTE };

typedef struct QueuedCommand {
    struct QueuedCommand *next;
    uint64_t number; /* from 1, in the order of arrival */
    Command command;
    char line[];
} QueuedCommand;

typedef struct {
    LineReader lines;
    QueuedCommand *first, *last;
    size_t queued_bytes;
    uint64_t received;
    uint64_t last_stop, last_quit; /* their numbers, or 0 */
    bool ended;
} CommandReader;

void reader_init(CommandReader *reader);
void reader_destroy(CommandReader *reader);

/* Queues each line that these bytes complete; a refused one is queued as its error. `ended` says
 * that no more will come. */
void reader_feed(CommandReader *reader, Span bytes, bool ended);

/* Removes the first command. */
void reader_pop(CommandReader *reader);

/* False while the queue is full, so that endless input cannot use up the memory. */
bool reader_wants_input(const CommandReader *reader);
