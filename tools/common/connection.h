/* Lines to and from an engine's process, with deadlines. It knows nothing of the protocol. */
#pragma once

#include "src/base/line_reader.h"
#include "tools/common/launch.h"
#include "tools/common/reply.h"

typedef enum {
    FAULT_NONE,
    FAULT_CRASH,   /* it exited, was killed, or closed its output */
    FAULT_TIMEOUT, /* no answer by the deadline */
    FAULT_FLOOD,   /* a line of over 4 MiB, or over 16 MiB since our last command */
    FAULT_REFUSAL, /* it answered `error ...` */
    FAULT_ILLEGAL, /* its bestmove breaks the rules */
    FAULT_OURS     /* a program that cannot be run, or a command that is not one line */
} ClientFault;

/* Each is the mark that its lines get in a log. */
typedef enum { LOG_SENT = '<', LOG_RECEIVED = '>', LOG_STDERR = '!' } LogChannel;

/* Hears each line, without its ending, in the thread that uses the client. */
typedef struct {
    void (*write)(void *context, LogChannel channel, const char *line); /* may be NULL */
    void *context;
} ClientLog;

typedef struct {
    Subprocess *process;
    Launch launch;
    ClientLog log;
    LineReader output, errors;
    bool output_ended;
    size_t volume; /* bytes heard since our last line */
    Quote last_error_line;
    ClientFault fault;
    Error reason;
} EngineConnection;

/* On failure there is nothing to destroy. */
bool connection_init(EngineConnection *connection, const Launch *launch, ClientLog log,
                     Error *error);

/* Ends the program's input, gives a sound one until the deadline to exit, and kills the rest. */
void connection_destroy(EngineConnection *connection, int64_t deadline);

/* Records a fault, unless there is one already. Returns false. */
bool connection_fail(EngineConnection *connection, ClientFault fault, const char *format, ...)
    PRINTF_LIKE(3);

/* An engine's line made fit for a message. The values of the variables that it was given are
 * starred out, as they may be secrets. Of a long line the end is kept, where the cause is. */
Quote connection_quote(const EngineConnection *connection, const char *line);

/* Writes what the pipe will take; the rest goes while we wait to receive. */
void connection_send(EngineConnection *connection, const char *line);

/* The next line, trimmed, which lasts until the next call. NULL on a fault, and
 * at the deadline, which is not one. A line that has arrived is never too late. */
const char *connection_receive(EngineConnection *connection, int64_t deadline);
