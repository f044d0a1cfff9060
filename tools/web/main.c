#include "src/base/flags.h"
#include "src/base/version.h"
#include "src/platform/file.h"
#include "src/platform/signals.h"
#include "src/platform/system.h"
#include "src/record/io/reader.h"
#include "tools/web/api/api.h"
#include "tools/web/api/games.h"
#include "tools/web/http.h"
#include "tools/web/puzzles.h"

#include <stdio.h>

enum { USUAL_PORT = 1800, EXIT_TROUBLE = 2, MAX_ENGINE_OPTIONS = 32, MAX_PUZZLES = 10000 };

typedef enum { FLAG_PORT, FLAG_NO_BROWSER, FLAG_GAMES, FLAG_ENGINE, FLAG_OPTION, FLAG_MINE } FlagId;

static const Flag FLAGS[] = {
    [FLAG_PORT] = {"port", "N",
                   .help = "listen on this port of 127.0.0.1, or on any free one for 0; by default "
                           "1800 if that is free"},
    [FLAG_NO_BROWSER] = {"no-browser", .help = "only print the address"},
    [FLAG_GAMES] = {"games", "FOLDER",
                    .help = "where games are saved; by default ~/.local/state/marengo/games"},
    [FLAG_ENGINE] = {"engine", "COMMAND",
                     .help = "the engine; by default the marengo beside this program, or on PATH"},
    [FLAG_OPTION] = {"option", "NAME=VALUE",
                     .help = "set an option of the engine, such as Threads=2; may be repeated"},
    [FLAG_MINE] = {"mine-puzzles", "N",
                   .help = "serve nothing, but print N puzzles from the engine's games against "
                           "itself"}};

static const CommandLine COMMAND_LINE = {
    "Usage: marengo-web [OPTION...] [FILE]\n"
    "\n"
    "A board in the browser for A Game of War: play, analyse, review, edit and learn.\n"
    "It opens FILE, which is a file of games or a KFEN string, and runs until Ctrl-C.\n"
    "The address that it prints holds a token, without which nothing is served.\n",
    FLAGS, sizeof FLAGS / sizeof *FLAGS,
    "Exit status: 0, or 2 for a bad option or file, or an engine that does not start.\n"};

typedef struct {
    int port; /* negative if none was named */
    int puzzles;
    bool no_browser;
    const char *folder, *engine, *file;
    const char *engine_options[MAX_ENGINE_OPTIONS];
    int engine_option_count;
} Options;

static bool read_flag(void *context, int flag, const char *value, Error *error) {
    Options *options = context;
    switch ((FlagId)flag) {
    case FLAG_PORT:
        return flags_read_number("--port", value, 0, UINT16_MAX, &options->port, error);
    case FLAG_MINE:
        return flags_read_number("--mine-puzzles", value, 1, MAX_PUZZLES, &options->puzzles, error);
    case FLAG_NO_BROWSER:
        options->no_browser = true;
        return true;
    case FLAG_GAMES:
        options->folder = value;
        return *value || error_set(error, "name a folder");
    case FLAG_ENGINE:
        options->engine = value;
        return true;
    case FLAG_OPTION:
        break;
    }
    if (options->engine_option_count == MAX_ENGINE_OPTIONS)
        return error_set(error, "there may be at most %d", MAX_ENGINE_OPTIONS);
    options->engine_options[options->engine_option_count++] = value;
    return true;
}

static bool set_engine_option(EnginePool *pool, const char *setting, Error *error) {
    const char *equals = strchr(setting, '=');
    if (!equals)
        return error_set(error, "--option: expected NAME=VALUE, not %s", quote(setting).text);
    char *name = span_copy((Span){setting, (size_t)(equals - setting)});
    bool sound = uci_check_option(name, equals + 1, error);
    if (sound)
        engines_set_option(pool, name, equals + 1);
    free(name);
    return sound || error_prefix(error, "--option: ");
}

static bool start_engine(EnginePool *pool, const Options *options, Error *error) {
    for (int index = 0; index < options->engine_option_count; index++)
        if (!set_engine_option(pool, options->engine_options[index], error))
            return false;
    return engines_start(pool, error);
}

static bool read_file(const char *source, Text *bytes, Error *error) {
    if (record_source_is_position(source))
        text_append(bytes, source);
    else if (!file_read_bytes(source, MAX_FILE_SIZE, bytes, error))
        return false;
    json_t *opened = games_open(text_span(bytes), 0, error);
    bool readable = opened;
    json_decref(opened);
    return readable || error_prefix(error, "%s: ", quote_path(source).text);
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

static bool run(const Options *options, Error *error) {
    App app = {0};
    Text text = {0};
    engines_init(&app.engines, options->engine);
    bool done = start_engine(&app.engines, options, error);
    if (done && options->puzzles) {
        done = puzzles_mine(&app.engines.engines[0].client, options->puzzles, &text, error) &&
               stream_print(&text, error);
    } else if (done) {
        done = !options->file || read_file(options->file, &text, error);
        app.file = text_span(&text);
        done = done && library_init(&app.library, options->folder, error) &&
               serve(&app, options, error);
    }
    library_destroy(&app.library);
    engines_destroy(&app.engines);
    text_destroy(&text);
    return done;
}

static bool print_about(FlagsResult asked, Error *error) {
    Text text = {0};
    if (asked == FLAGS_HELP)
        flags_write_help(&text, &COMMAND_LINE);
    else
        text_append(&text, "marengo-web " MARENGO_VERSION "\n");
    bool printed = stream_print(&text, error);
    text_destroy(&text);
    return printed;
}

int main(int count, char **arguments) {
    (void)count;
    system_init();
    signal_ignore_broken_pipe();
    Options options = {.port = -1};
    char **operands = NULL;
    Error error;
    FlagsResult result =
        flags_parse(&COMMAND_LINE, arguments, read_flag, &options, &operands, &error);
    if (result == FLAGS_READ && operands[0] && (operands[1] || options.puzzles)) {
        error_set(&error, "%s is one file too many", quote_path(operands[!options.puzzles]).text);
        result = FLAGS_REFUSED;
    }
    if (result == FLAGS_REFUSED) {
        fprintf(stderr, "marengo-web: %s\nTry 'marengo-web --help'.\n", error.message);
        return EXIT_TROUBLE;
    }
    options.file = result == FLAGS_READ ? operands[0] : NULL;
    if (result == FLAGS_READ ? run(&options, &error) : print_about(result, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "marengo-web: %s\n", error.message);
    return EXIT_TROUBLE;
}
