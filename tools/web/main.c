#include "src/platform/file.h"
#include "src/platform/signals.h"
#include "src/platform/system.h"
#include "src/record/io/reader.h"
#include "tools/common/console.h"
#include "tools/web/api/api.h"
#include "tools/web/api/handlers.h"
#include "tools/web/http.h"
#include "tools/web/puzzles.h"

#include <stdio.h>

enum { USUAL_PORT = 1800, EXIT_TROUBLE = 2, MAX_PUZZLES = 10000 };

typedef struct {
    int port; /* negative if none was named */
    int puzzles;
    bool no_browser;
    const char *folder, *engine, *file;
    App app;
} Options;

static bool set_engine_option(const char *setting, void *pool, Error *error) {
    const char *equals = strchr(setting, '=');
    if (!equals)
        return error_set(error, "expected NAME=VALUE, not %s", quote(setting).text);
    SCOPED(char) *name = span_copy((Span){setting, (size_t)(equals - setting)});
    engines_set_option(pool, name, equals + 1);
    return uci_check_option(name, equals + 1, error);
}

static bool finish(void *context, const Invocation *invocation, Error *error) {
    Options *options = context;
    char **files = invocation->operands;
    options->file = files[0];
    return !files[0] || (!files[1] && !options->puzzles) ||
           error_set(error, "%s is one file too many", quote_path(files[!options->puzzles]).text);
}

#define SETS(member) FLAG_SETS(Options, member)

static const Flag FLAGS[] = {
    {"port", "N",
     "listen on this port of 127.0.0.1, or on any free one for 0; by default 1800 if that is free",
     SETS(port), 0, UINT16_MAX},
    {"no-browser", NULL, "only print the address", SETS(no_browser)},
    {"games", "FOLDER", "where games are saved; by default ~/.local/state/marengo/games",
     SETS(folder)},
    {"engine", "COMMAND", "the engine; by default the marengo beside this program, or on PATH",
     SETS(engine)},
    {"option", "NAME=VALUE", "set an option of the engine, such as Threads=2; may be repeated",
     SETS(app.engines), .read = set_engine_option},
    {"mine-puzzles", "N",
     "serve nothing, but print N puzzles from the engine's games against itself", SETS(puzzles), 1,
     MAX_PUZZLES},
    {0}};

static const CommandLine COMMAND_LINE = {
    "Usage: marengo-web [OPTION...] [FILE]\n"
    "\n"
    "A board in the browser for A Game of War: play, analyse, review, edit and learn.\n"
    "It opens FILE, which is a file of games or a KFEN string, and runs until Ctrl-C.\n"
    "The address that it prints holds a token, without which nothing is served.\n",
    FLAGS, "Exit status: 0, or 2 for a bad option or file, or an engine that does not start.\n",
    NULL, finish};

static bool read_file(const char *source, Text *bytes, Error *error) {
    if (record_source_is_position(source))
        text_append(bytes, source);
    else if (!file_read_bytes(source, MAX_FILE_SIZE, bytes, error))
        return false;
    return games_can_open(text_span(bytes), error) ||
           error_prefix(error, "%s: ", quote_path(source).text);
}

static bool serve(App *app, const Options *options, Error *error) {
    HttpServer server = {.app = app};
    signal_catch(CATCH_INTERRUPTS);
    /* On the usual port the browser finds its settings again, and open tabs find the server. */
    if (!(options->port < 0 && http_start(&server, USUAL_PORT, error)) &&
        !http_start(&server, int_max(options->port, 0), error))
        return false;
    char address[128];
    snprintf(address, sizeof address, "http://127.0.0.1:%d/?token=%s%s", server.port,
             server.token.text, options->file ? "#/file" : "");
    printf("%s\n", address);
    bool printed = stream_flush_stdout(error);
    if (printed) {
        bool opened = !options->no_browser && system_open_browser(address, error);
        fprintf(stderr, "%s. Press Ctrl-C to stop.\n",
                opened ? "The board opens in your browser" : "Open that address in a browser");
    }
    while (printed && !signal_caught())
        clock_sleep(100);
    http_stop(&server);
    return printed;
}

static bool run(Options *options, Error *error) {
    App *app = &options->app;
    SCOPED(Text) text = {0};
    if (!engines_start(&app->engines, options->engine, error))
        return false;
    if (options->puzzles)
        return puzzles_mine(&app->engines.engines[0].client, options->puzzles, &text, error) &&
               stream_print(&text, error);
    if (options->file && !read_file(options->file, &text, error))
        return false;
    app->file = text_span(&text);
    return game_folder_init(&app->games, options->folder, error) && serve(app, options, error);
}

int main(int count, char **arguments) {
    (void)count;
    console_start("marengo-web");
    signal_ignore_broken_pipe();
    Options options = {.port = -1};
    engines_init(&options.app.engines);
    console_read_flags(&COMMAND_LINE, arguments, &options);
    Error error;
    bool done = run(&options, &error);
    game_folder_destroy(&options.app.games);
    engines_destroy(&options.app.engines);
    if (done)
        return EXIT_SUCCESS;
    console_error(&error);
    return EXIT_TROUBLE;
}
