/* The commands that have been read and not yet run, oldest first. */
#pragma once

#include "protocol/input/command.h"
#include "protocol/input/stdin_reader.h"

typedef struct Pending {
    struct Pending *next;
    uint64_t number; /* from 1, in the order of arrival */
    Command command;
    char line[];
} Pending;

/* `Backlog backlog = {0};` is an empty one. */
typedef struct {
    Pending *first, *last;
    uint64_t received;
    size_t bytes;
} Backlog;

void backlog_destroy(Backlog *backlog);

/* Parses a copy of a line that is not blank, and adds it as `last`. A line that is refused becomes
 * a COMMAND_INVALID. False when out of memory. */
bool backlog_add(Backlog *backlog, InputLine line);

void backlog_drop_first(Backlog *backlog);

/* Whether to stop reading for now, so that endless input cannot use up the memory. */
bool backlog_is_full(const Backlog *backlog);
