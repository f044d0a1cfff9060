/* One running engine, spoken to over the protocol.
 *
 * The engine and every process that it starts end with the client, or with this program, however
 * that ends. No call waits past its deadline, and none raises a signal or needs a handler. A client
 * belongs to one thread at a time; any number of clients may run in any number of threads.
 *
 * Deadlines are times on clock_milliseconds(). Calls that send only queue their command, so they
 * cannot block, and a failure shows in the next call that waits. Once a call has failed, all later
 * ones fail in the same way: destroy the client, and start another. */
#pragma once

#include "tools/common/connection.h"
#include "tools/common/reply.h"

#define CLIENT_NO_DEADLINE INT64_MAX

typedef struct Client Client;

/* Starts the process. NULL if the command cannot be run. The launch need not outlive the call. */
Client *client_create(const Launch *launch, ClientLog log, Error *error);

/* Sends `quit` and gives a sound engine a moment to go; then kills all that is left. Takes NULL. */
void client_destroy(Client *client);

/* The first failure, and a printable phrase for it, such as "exited with status 3". */
ClientFault client_fault(const Client *client);
const char *client_fault_reason(const Client *client);

/* Sends `uci` and reads the engine's name and options, up to `uciok`. */
bool client_handshake(Client *client, int64_t deadline);

/* What `id name` said, or "". */
const char *client_engine_name(const Client *client);

/* Whether the engine listed this option, in any letter case. */
bool client_has_option(const Client *client, const char *name);

/* Whether `setoption` can carry these: no control characters, and a name that is not empty and
 * does not hold the word `value`. The value may be NULL, for a button. */
bool client_check_option(const char *name, const char *value, Error *error);

/* Sends `setoption`, whether or not the option is listed. client_synchronize hears a refusal. */
void client_set_option(Client *client, const char *name, const char *value);

/* Sends one command, given without a line ending. */
void client_send(Client *client, const char *format, ...) PRINTF_LIKE(2);

/* Sends `isready` and skips all up to `readyok`. An `error` line on the way is a refusal. */
bool client_synchronize(Client *client, int64_t deadline);

/* The next line, whatever it says, without blanks around it; NULL on a fault. It lasts until the
 * next call that waits. */
const char *client_read_line(Client *client, int64_t deadline);

/* The same, except that reaching the deadline is no fault: for a caller with other work to do. */
const char *client_poll_line(Client *client, int64_t deadline);

typedef struct {
    const char *actions; /* as it spelled them, "" for none; lasts until the next call that waits */
    SearchInfo info;
} BestMove;

/* Reads the reply to a `go`, up to `bestmove`. An `error` line on the way is a refusal. */
bool client_await_bestmove(Client *client, int64_t deadline, BestMove *best);

/* Use uci_client.h, whose launch finds the default engine itself. */
char *launch_default_engine(Error *error);
