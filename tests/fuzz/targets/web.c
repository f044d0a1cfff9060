/* Requests to marengo-web: a line with the request's name, Host, Origin and token, then its body.
 */
#include "src/base/json.h"
#include "tests/fuzz/harness.h"
#include "tools/web/api/api.h"

#include <stdlib.h>

enum { NAME, HOST, ORIGIN, TOKEN, WORDS };

/* The others need an engine or a folder, and read their positions and games as these do. */
static bool is_fuzzed(const char *name) {
    static const char *const names[] = {"position", "setup", "deployment", "replay",
                                        "export",   "file",  "message"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++)
        if (strcmp(name, names[index]) == 0)
            return true;
    return strncmp(name, "open", 4) == 0 && api_body_limit(name);
}

/* NULL for a refusal. */
static json_t *call(const char *name, Span body) {
    App app = {.file = body};
    ApiReply reply = api_call(&app, name, body);
    json_t *answer = json_loadb(reply.body.bytes, reply.body.length, 0, NULL);
    fuzz_require(answer, "a reply is JSON");
    text_destroy(&reply.body);
    const char *reason = json_string_value(json_object_get(answer, "error"));
    if (!reason)
        return answer;
    Error error;
    error_set(&error, "%s", reason);
    fuzz_check_refusal(&error);
    fuzz_require(strcmp(reason, "out of memory") != 0, "a refusal names its cause");
    json_decref(answer);
    return NULL;
}

/* The page sends back what it was given, and must be able to save that and open it again. */
static void check_game(json_t *game) {
    json_t *request = json_pack("{sO ss}", "game", game, "format", "pgn");
    char *body = json_dumps(request, 0);
    json_t *file = call("export", span_of(body));
    fuzz_require(file, "a game that was shown is written");
    json_t *opened = call("open/0", span_of(json_string_value(json_object_get(file, "text"))));
    json_t *turns = json_object_get(json_object_get(opened, "game"), "turns");
    fuzz_require(turns && json_array_size(turns) == json_array_size(json_object_get(game, "turns")),
                 "a game that was written opens whole");
    json_decref(opened);
    json_decref(file);
    free(body);
    json_decref(request);
}

static void check_guard(char *const words[WORDS]) {
    static const AccessToken token = {"0123456789abcdef0123456789abcdef"};
    if (!guard_refusal(&token, 1800, (Credentials){words[HOST], words[ORIGIN], words[TOKEN]}))
        fuzz_require(words[TOKEN] && words[ORIGIN] && strcmp(words[TOKEN], token.text) == 0 &&
                         (span_is(span_of(words[ORIGIN]), "http://127.0.0.1:1800") ||
                          span_is(span_of(words[ORIGIN]), "http://localhost:1800")),
                     "only the user's own page is served");
}

void fuzz_one(Span input) {
    Span line = {"", 0};
    span_next_word(&input, "\n", &line);
    char *words[WORDS] = {0};
    Span word;
    for (int index = 0; index < WORDS && span_next_word(&line, " ", &word); index++)
        words[index] = span_copy(word);
    check_guard(words);
    if (words[NAME] && is_fuzzed(words[NAME])) {
        json_t *answer = call(words[NAME], input);
        json_t *game = json_object_get(answer, "start") ? answer : json_object_get(answer, "game");
        if (game)
            check_game(game);
        json_decref(answer);
    }
    for (int index = 0; index < WORDS; index++)
        free(words[index]);
}
