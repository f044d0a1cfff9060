#include "tools/common/client.h"

#include "src/base/pattern.h"
#include "src/base/utf8.h"
#include "src/platform/clock.h"
#include "src/platform/folder.h"
#include "tools/common/connection.h"

#include <stdarg.h>
#include <stdlib.h>

enum { QUIT_MILLISECONDS = 1000 };

struct Client {
    Connection connection;
    Quote name;
    Text options; /* a name a line */
    Text command; /* scratch */
};

Client *client_create(const Launch *launch, ClientLog log, Error *error) {
    Client *client = calloc(1, sizeof *client);
    if (!client)
        error_set(error, "out of memory");
    else if (connection_init(&client->connection, launch, log, error))
        return client;
    free(client);
    return NULL;
}

void client_destroy(Client *client) {
    if (!client)
        return;
    connection_send(&client->connection, "quit");
    connection_destroy(&client->connection, clock_milliseconds() + QUIT_MILLISECONDS);
    text_destroy(&client->options);
    text_destroy(&client->command);
    free(client);
}

ClientFault client_fault(const Client *client) {
    return client->connection.fault;
}

const char *client_fault_reason(const Client *client) {
    return client->connection.reason.message;
}

void client_send(Client *client, const char *format, ...) {
    text_clear(&client->command);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&client->command, format, arguments);
    va_end(arguments);
    const char *line = text_string(&client->command);
    if (client->command.failed)
        connection_fail(&client->connection, FAULT_OURS, "out of memory");
    else if (strcspn(line, "\n\r\v\f") != client->command.length)
        connection_fail(&client->connection, FAULT_OURS, "a command must be one line: %s",
                        quote(line).text);
    connection_send(&client->connection, line);
}

const char *client_poll_line(Client *client, int64_t deadline) {
    return connection_receive(&client->connection, deadline);
}

/* An engine that pours out text instead of answering is flooding, though the deadline may well
 * come before the limit on its output does. */
static char *receive(Client *client, int64_t deadline, const char *awaited) {
    Connection *connection = &client->connection;
    char *line = (char *)connection_receive(connection, deadline);
    if (line)
        return line;
    if (connection->volume > MEBIBYTE)
        connection_fail(connection, FAULT_FLOOD, "flooded its output: over 1 MiB and no %s in time",
                        awaited);
    connection_fail(connection, FAULT_TIMEOUT, "sent no %s in time", awaited);
    return NULL;
}

const char *client_read_line(Client *client, int64_t deadline) {
    return receive(client, deadline, "reply");
}

static char *receive_unless_refused(Client *client, int64_t deadline, const char *awaited) {
    char *line = receive(client, deadline, awaited);
    if (!line || !reply_is_error(line))
        return line;
    connection_fail(&client->connection, FAULT_REFUSAL, "answered: %s", reply_quote(line).text);
    return NULL;
}

bool client_handshake(Client *client, int64_t deadline) {
    text_clear(&client->options);
    client_send(client, "uci");
    for (const char *line; (line = receive_unless_refused(client, deadline, "uciok"));) {
        if (reply_after(line, "uciok"))
            return !client->options.failed ||
                   connection_fail(&client->connection, FAULT_OURS, "out of memory");
        Span option;
        const char *identity = reply_after(line, "id");
        if (reply_read_option(line, &option))
            text_printf(&client->options, "%.*s\n", (int)option.length, option.start);
        else if (identity && reply_after(identity, "name"))
            client->name = quote(reply_after(identity, "name"));
    }
    return false;
}

const char *client_engine_name(const Client *client) {
    return client->name.text;
}

bool client_has_option(const Client *client, const char *name) {
    Span rest = text_span(&client->options);
    for (Span listed; span_next_word(&rest, "\n", &listed);)
        if (span_is(listed, name))
            return true;
    return false;
}

static bool has_control(const char *text) {
    for (Span rest = span_of(text); rest.length;) {
        int32_t code = utf8_next(&rest);
        if (code != UTF8_INVALID && utf8_is_control(code))
            return true;
    }
    return false;
}

bool client_check_option(const char *name, const char *value, Error *error) {
    static Pattern value_word = {.source = "(?i)(?<!\\S)value(?!\\S)"};
    if (!span_trim(span_of(name)).length)
        return error_set(error, "an option needs a name");
    if (has_control(name) || (value && has_control(value)))
        return error_set(error, "option %s holds a control character", quote(name).text);
    if (pattern_match(&value_word, span_of(name), NULL))
        return error_set(error, "an option's name cannot hold the word \"value\": %s",
                         quote(name).text);
    return true;
}

void client_set_option(Client *client, const char *name, const char *value) {
    Error error;
    if (!client_check_option(name, value, &error))
        connection_fail(&client->connection, FAULT_OURS, "%s", error.message);
    else if (value)
        client_send(client, "setoption name %s value %s", name, *value ? value : "<empty>");
    else
        client_send(client, "setoption name %s", name);
}

bool client_synchronize(Client *client, int64_t deadline) {
    client_send(client, "isready");
    for (const char *line; (line = receive_unless_refused(client, deadline, "readyok"));)
        if (reply_after(line, "readyok"))
            return true;
    return false;
}

bool client_await_bestmove(Client *client, int64_t deadline, BestMove *best) {
    *best = (BestMove){.actions = ""};
    for (char *line; (line = receive_unless_refused(client, deadline, "bestmove"));) {
        Span actions;
        if (reply_read_bestmove(line, &actions)) {
            line[(size_t)(actions.start - line) + actions.length] = '\0';
            best->actions = actions.start;
            return true;
        }
        reply_read_info(line, &best->info);
    }
    return false;
}

char *launch_default_engine(Error *error) {
    (void)error;
    char *folder = folder_of_executable();
    char *path = string_printf("%s/marengo", folder ? folder : ".");
    free(folder);
    return path;
}
