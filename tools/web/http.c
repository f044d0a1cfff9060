#include "tools/web/http.h"

#include "tools/web/api/api.h"

#include <microhttpd.h>
#ifndef _WIN32
#include <netinet/in.h>
#endif

/* Variations are read and written recursively. */
enum { STACK_SIZE = 16 * MEBIBYTE, EVENT_BLOCK_SIZE = 16384 };

/* 127.0.0.1. POSIX mode on macOS hides INADDR_LOOPBACK. */
enum { LOOPBACK = 0x7F000001 };

typedef struct MHD_Connection HttpConnection;

extern const Span embedded_page_html;

static const char API_PREFIX[] = "/api/";

static enum MHD_Result send_response(HttpConnection *connection, unsigned status, const char *type,
                                     struct MHD_Response *response) {
    const char *const headers[][2] = {{"Content-Type", type},
                                      {"Cache-Control", "no-store"},
                                      {"Content-Security-Policy", "frame-ancestors 'none'"},
                                      {"Cross-Origin-Resource-Policy", "same-origin"},
                                      {"Referrer-Policy", "same-origin"},
                                      {"X-Content-Type-Options", "nosniff"}};
    if (!response)
        return MHD_NO;
    enum MHD_Result result = MHD_YES;
    for (size_t index = 0; result && index < sizeof headers / sizeof *headers; index++)
        result = MHD_add_response_header(response, headers[index][0], headers[index][1]);
    if (result)
        result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result send_bytes(HttpConnection *connection, unsigned status, const char *type,
                                  Span bytes) {
    return send_response(
        connection, status, type,
        MHD_create_response_from_buffer(bytes.length, (void *)bytes.start, MHD_RESPMEM_MUST_COPY));
}

static enum MHD_Result refuse(HttpConnection *connection, unsigned status, const char *reason) {
    return send_bytes(connection, status, "text/plain; charset=utf-8", span_of(reason));
}

typedef struct {
    EventStream *stream;
    Text events;
    size_t sent;
    bool ended;
} EventWriter;

static ssize_t write_events(void *context, uint64_t position, char *buffer, size_t size) {
    (void)position;
    EventWriter *writer = context;
    if (writer->sent == writer->events.length) {
        if (writer->ended)
            return MHD_CONTENT_READER_END_OF_STREAM;
        text_clear(&writer->events);
        writer->sent = 0;
        writer->ended = !stream_next(writer->stream, &writer->events);
    }
    Span rest = span_after(text_span(&writer->events), writer->sent);
    size_t count = rest.length < size ? rest.length : size;
    memcpy(buffer, rest.start, count);
    writer->sent += count;
    return (ssize_t)count;
}

static void destroy_writer(void *context) {
    EventWriter *writer = context;
    stream_destroy(writer->stream);
    text_destroy(&writer->events);
    free(writer);
}

/* Takes over the stream. */
static enum MHD_Result send_events(HttpConnection *connection, EventStream *stream) {
    EventWriter *writer = heap_zeroed(1, sizeof *writer);
    writer->stream = stream;
    struct MHD_Response *response = MHD_create_response_from_callback(
        MHD_SIZE_UNKNOWN, EVENT_BLOCK_SIZE, write_events, writer, destroy_writer);
    if (!response)
        destroy_writer(writer);
    return send_response(connection, MHD_HTTP_OK, "text/event-stream", response);
}

static const char *header(HttpConnection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static int port_of(struct MHD_Daemon *daemon) {
    return MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

/* Answers from the headers alone, unless it is a request of the API that may send its body. */
static enum MHD_Result admit(const HttpServer *server, HttpConnection *connection, const char *path,
                             const char *method, void **body) {
    Credentials credentials = {
        header(connection, "Host"), header(connection, "Origin"),
        MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "token")};
    /* A request may arrive before http_start has stored the port. */
    int port = port_of(MHD_get_connection_info(connection, MHD_CONNECTION_INFO_DAEMON)->daemon);
    const char *refusal = guard_refusal(&server->token, port, credentials);
    if (refusal)
        return refuse(connection, MHD_HTTP_FORBIDDEN, refusal);

    bool is_page = strcmp(path, "/") == 0;
    const char *name = word_after(path, API_PREFIX);
    size_t limit = name ? api_body_limit(name) : 0;
    if (!is_page && !limit)
        return refuse(connection, MHD_HTTP_NOT_FOUND, "There is no such page.");
    if (strcmp(method, is_page ? "GET" : "POST") != 0)
        return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED, is_page ? "Use GET." : "Use POST.");
    if (is_page)
        return send_bytes(connection, MHD_HTTP_OK, "text/html; charset=utf-8", embedded_page_html);

    const char *length = header(connection, "Content-Length");
    if (!length || header(connection, "Transfer-Encoding"))
        return refuse(connection, MHD_HTTP_LENGTH_REQUIRED, "State the request's length.");
    if (strtoull(length, NULL, 10) > limit) {
        Error error;
        error_set(&error, "It is larger than %zu MiB.", limit / MEBIBYTE);
        return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE, error.message);
    }
    *body = heap_zeroed(1, sizeof(Text));
    return MHD_YES;
}

/* Called for a request's headers, for each piece of its body, and at its end. */
/* NOLINTNEXTLINE(readability-function-size): libmicrohttpd chose the parameters */
static enum MHD_Result serve(void *context, HttpConnection *connection, const char *path,
                             const char *method, const char *version, const char *piece,
                             size_t *piece_size, void **state) {
    (void)version;
    const HttpServer *server = context;
    Text *body = *state;
    if (!body)
        return admit(server, connection, path, method, state);
    if (*piece_size) {
        text_append_span(body, (Span){piece, *piece_size});
        *piece_size = 0;
        return MHD_YES;
    }
    ApiReply reply = api_call(server->app, path + strlen(API_PREFIX), text_span(body));
    if (reply.stream)
        return send_events(connection, reply.stream);
    enum MHD_Result result =
        send_bytes(connection, reply.status, "application/json", text_span(&reply.body));
    text_destroy(&reply.body);
    return result;
}

static void finish(void *context, HttpConnection *connection, void **state,
                   enum MHD_RequestTerminationCode code) {
    (void)context, (void)connection, (void)code;
    if (*state)
        text_destroy(*state);
    free(*state);
    *state = NULL;
}

bool http_start(HttpServer *server, int port, Error *error) {
    if (!guard_make_token(&server->token, error))
        return false;
    /* Jansson seeds its hashes on first use, which must not happen in two threads. */
    json_object_seed(0);
    struct sockaddr_in loopback = {.sin_family = AF_INET,
                                   .sin_port = htons((uint16_t)port),
                                   .sin_addr.s_addr = htonl(LOOPBACK)};
    server->daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC, (uint16_t)port,
        NULL, NULL, serve, server, MHD_OPTION_SOCK_ADDR, &loopback, MHD_OPTION_NOTIFY_COMPLETED,
        finish, NULL, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        (size_t)MAX_HEADER_SIZE, MHD_OPTION_THREAD_STACK_SIZE, (size_t)STACK_SIZE, MHD_OPTION_END);
    if (!server->daemon)
        return error_set(error, "cannot listen on port %d: it is in use, or not allowed", port);
    server->port = port_of(server->daemon);
    return true;
}

void http_stop(HttpServer *server) {
    MHD_stop_daemon(server->daemon);
}
