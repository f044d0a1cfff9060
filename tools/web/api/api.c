#include "tools/web/api/api.h"

#include "src/base/json.h"
#include "src/platform/system.h"
#include "tools/web/api/handlers.h"

#include <stdio.h>

enum { OK = 200, BAD_REQUEST = 400, NOT_FOUND = 404 };

extern const Span embedded_puzzles_txt;

static json_t *list_puzzles(Request *request, Error *error) {
    (void)request, (void)error;
    return json_pack("{ss%}", "text", embedded_puzzles_txt.start, embedded_puzzles_txt.length);
}

typedef struct {
    const char *name;
    Handler *answer;
    bool (*read)(Request *request, Error *error); /* fills its record first */
    StreamOpener *stream;                         /* in place of `answer` */
} Route;

static const Route ROUTES[] = {
    {"rules", .answer = positions_rules},
    {"position", .answer = positions_view, .read = request_read_position},
    {"setup", .answer = positions_setup, .read = request_read_position},
    {"deployment", .answer = positions_deployment, .read = request_read_position},
    {"engine", .answer = queries_engine},
    {"threats", .answer = queries_threats, .read = request_read_position},
    {"deploy", .answer = queries_deploy, .read = request_read_position},
    {"search", .stream = stream_search, .read = request_read_position},
    {"review", .stream = stream_review, .read = request_read_position},
    {"games", .answer = games_list},
    {"summaries", .answer = games_summaries},
    {"revision", .answer = games_revision},
    {"load", .answer = games_load},
    {"save", .answer = games_save, .read = request_read_game},
    {"delete", .answer = games_delete},
    {"archive", .answer = games_archive},
    {"replay", .answer = games_replay, .read = request_read_game},
    {"export", .answer = games_export, .read = request_read_game},
    {"file", .answer = games_open_argument},
    {"message", .answer = message_read},
    {"puzzles", .answer = list_puzzles}};

static const Route *find_route(const char *name) {
    for (size_t index = 0; index < sizeof ROUTES / sizeof *ROUTES; index++)
        if (strcmp(name, ROUTES[index].name) == 0)
            return &ROUTES[index];
    return NULL;
}

/* The number in open/N, whose body is a file and not JSON; -1 for any other name. */
static int number_to_open(const char *name) {
    const char *digits = word_after(name, "open/");
    int64_t number = -1;
    if (digits)
        number_parse(span_of(digits), 0, INT32_MAX, &number);
    return (int)number;
}

size_t api_body_limit(const char *name) {
    if (number_to_open(name) >= 0 || strcmp(name, "split") == 0)
        return MAX_FILE_SIZE;
    return find_route(name) ? MAX_REQUEST_SIZE : 0;
}

/* Takes over the answer; without one, the error is sent. */
static ApiReply reply_with(unsigned status, json_t *answer, const Error *error) {
    ApiReply reply = {.status = status};
    if (!answer)
        answer = json_pack("{ss}", "error", error->message);
    json_write(&reply.body, answer, JSON_COMPACT);
    return reply;
}

ApiReply api_call(App *app, const char *name, Span body) {
    /* A json_pack that fails gives no reason of its own. */
    Error error = {"out of memory"};
    int number = number_to_open(name);
    if (number >= 0)
        return reply_with(OK, games_open(body, number, &error), &error);
    if (strcmp(name, "split") == 0)
        return reply_with(OK, games_split(body, &error), &error);
    const Route *route = find_route(name);
    if (!route)
        return reply_with(NOT_FOUND, NULL, &(Error){"there is no such request"});

    JsonFault fault;
    json_auto_t *json = json_parse(body, JSON_REJECT_DUPLICATES, &fault);
    if (!json_is_object(json)) {
        error_set(&error, "bad JSON: %s", json ? "it is not an object" : fault.reason.text);
        return reply_with(BAD_REQUEST, NULL, &error);
    }
    Request request = {.app = app, .body = json};
    bool read = !route->read || route->read(&request, &error);
    EventStream *stream = read && route->stream ? route->stream(&request, &error) : NULL;
    json_t *answer = read && route->answer ? route->answer(&request, &error) : NULL;
    record_destroy(&request.record);
    return stream ? (ApiReply){OK, .stream = stream} : reply_with(OK, answer, &error);
}

bool guard_make_token(AccessToken *token, Error *error) {
    unsigned char bytes[TOKEN_BYTES];
    if (!system_random(bytes, sizeof bytes, error))
        return false;
    for (size_t index = 0; index < TOKEN_BYTES; index++)
        snprintf(&token->text[2 * index], 3, "%02x", bytes[index]);
    return true;
}

/* Any other name could be one that an outsider has pointed at this machine. */
static bool is_our_host(const char *host, int port) {
    static const char *const names[] = {"127.0.0.1", "localhost"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        char ours[32];
        snprintf(ours, sizeof ours, "%s:%d", names[index], port);
        if (span_is(span_of(host), ours) || (port == 80 && span_is(span_of(host), names[index])))
            return true;
    }
    return false;
}

static bool is_origin_of(const char *origin, const char *host) {
    const char *name = word_after(origin, "http://");
    return name && span_is(span_of(name), host);
}

/* It takes the same time wherever the two differ. */
static bool is_token(const AccessToken *token, const char *given) {
    if (strlen(given) != TOKEN_LENGTH)
        return false;
    int difference = 0;
    for (size_t index = 0; index < TOKEN_LENGTH; index++)
        difference |= token->text[index] ^ given[index];
    return !difference;
}

const char *guard_refusal(const AccessToken *token, int port, Credentials credentials) {
    if (!credentials.host || !is_our_host(credentials.host, port))
        return "The Host header does not name this server.";
    if (credentials.origin && !is_origin_of(credentials.origin, credentials.host))
        return "The request comes from another site.";
    if (!credentials.token || !is_token(token, credentials.token))
        return "The token is missing or out of date. Open the address that marengo-web printed.";
    return NULL;
}
