#include "tools/web/api/api.h"

#include "src/base/json.h"
#include "tools/web/api/archive.h"
#include "tools/web/api/games.h"
#include "tools/web/api/message.h"
#include "tools/web/api/positions.h"
#include "tools/web/api/queries.h"

enum { OK = 200, BAD_REQUEST = 400, NOT_FOUND = 404 };

extern const Span embedded_puzzles_txt;

static json_t *list_puzzles(App *app, const json_t *request, Error *error) {
    (void)app, (void)request, (void)error;
    return json_pack("{ss%}", "text", embedded_puzzles_txt.start, embedded_puzzles_txt.length);
}

typedef struct {
    const char *name;
    Handler *answer;
    StreamOpener *stream;
} Route;

static const Route ROUTES[] = {
    {"rules", .answer = positions_rules},     {"position", .answer = positions_view},
    {"setup", .answer = positions_setup},     {"deployment", .answer = positions_deployment},
    {"games", .answer = games_list},          {"load", .answer = games_load},
    {"save", .answer = games_save},           {"delete", .answer = games_delete},
    {"replay", .answer = games_replay},       {"export", .answer = games_export},
    {"file", .answer = games_open_argument},  {"puzzles", .answer = list_puzzles},
    {"engine", .answer = queries_engine},     {"threats", .answer = queries_threats},
    {"deploy", .answer = queries_deploy},     {"search", .stream = stream_search},
    {"review", .stream = stream_review},      {"message", .answer = message_read},
    {"summaries", .answer = games_summaries}, {"revision", .answer = games_revision},
    {"archive", .answer = archive_write}};

static const Route *find_route(const char *name) {
    for (size_t index = 0; index < sizeof ROUTES / sizeof *ROUTES; index++)
        if (strcmp(name, ROUTES[index].name) == 0)
            return &ROUTES[index];
    return NULL;
}

/* The number in open/N, whose body is a file and not JSON; -1 for any other name. */
static int number_to_open(const char *name) {
    static const char prefix[] = "open/";
    if (strncmp(name, prefix, sizeof prefix - 1) != 0)
        return -1;
    int64_t number = -1;
    number_parse(span_of(name + strlen(prefix)), 0, INT32_MAX, &number);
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
        return reply_with(OK, archive_split(body, &error), &error);
    const Route *route = find_route(name);
    if (!route)
        return reply_with(NOT_FOUND, NULL, &(Error){"there is no such request"});

    JsonFault fault;
    json_t *request = json_parse(body, JSON_REJECT_DUPLICATES, &fault);
    ApiReply reply = {.status = OK};
    if (!json_is_object(request)) {
        error_set(&error, "bad JSON: %s", request ? "it is not an object" : fault.reason.text);
        reply = reply_with(BAD_REQUEST, NULL, &error);
    } else if (route->answer) {
        reply = reply_with(OK, route->answer(app, request, &error), &error);
    } else {
        reply.stream = route->stream(app, request, &error);
        if (!reply.stream)
            reply = reply_with(OK, NULL, &error);
    }
    json_decref(request);
    return reply;
}
