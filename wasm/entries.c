/* The module's entries: the engine, and for the static site what stands in for marengo-web's main
 * and http. */
#include "search/eval/net.h"
#include "src/base/heap.h"
#include "src/base/version.h"
#include "src/platform/wasm/host.h"
#include "tools/web/api/api.h"

#include <stdio.h>

/* protocol/main.c */
int main(int count, char **words);

HOST_EXPORT(run_engine) int run_engine(const char *net, size_t size, int count, char **words);
int run_engine(const char *net, size_t size, int count, char **words) {
    Error error;
    if (net_set_shipped((Span){net, size}, &error))
        return main(count, words);
    fprintf(stderr, "marengo: the net: %s\n", error.message);
    return 1;
}

/* Gives a request its answer, or more of its events. False once nobody listens. */
HOST_IMPORT(reply) bool host_reply(int request, bool events, const char *bytes, size_t length);

/* No engine starts yet, since the net may still be on its way. */
HOST_EXPORT(board_create) App *board_create(const char *folder);
App *board_create(const char *folder) {
    App *app = heap_zeroed(1, sizeof *app);
    engines_init(&app->engines);
    /* All of it takes memory here, touched or not. */
    engines_set_option(&app->engines, "Hash", "16");
    app->engines.name = quote("Marengo " MARENGO_VERSION);
    app->engines.has_levels = app->engines.has_lines = true;
    return game_folder_init(&app->games, folder, &(Error){{0}}) ? app : NULL;
}

HOST_EXPORT(board_call)
void board_call(App *app, int request, const char *name, const char *body, size_t length);
void board_call(App *app, int request, const char *name, const char *body, size_t length) {
    ApiReply reply = api_call(app, name, (Span){body, length});
    for (bool more = true; more; text_clear(&reply.body)) {
        more = reply.stream && stream_next(reply.stream, &reply.body);
        more &= host_reply(request, reply.stream, text_string(&reply.body), reply.body.length);
    }
    stream_destroy(reply.stream);
    text_destroy(&reply.body);
}
