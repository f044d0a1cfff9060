#include "src/base/version.h"
#include "tools/play/game/saved_games.h"
#include "tools/play/prompt.h"
#include "tools/play/screen/screen.h"
#include "tools/play/signals.h"

#include <langinfo.h>
#include <locale.h>
#include <stdio.h>

static ExitStatus play(const PlayOptions *options) {
    PlaySession session;
    Error error;
    if (!play_init(&session, options, &error)) {
        fprintf(stderr, "marengo-play: %s\n", error.message);
        return STATUS_ERROR;
    }
    signals_catch();
    if (options->plain || !screen_run(&session))
        prompt_run(&session);
    text_clear(&session.notice);
    files_autosave(&session);
    if (session.notice.length)
        fprintf(stderr, "marengo-play: %s\n", text_string(&session.notice));
    else if (session.interactive && session.files.claimed && play_in_progress(&session))
        puts("The game is saved, and will be offered at the next start.");
    ExitStatus status = play_exit_status(&session);
    play_destroy(&session);
    fflush(stdout);
    signals_obey();
    return status;
}

int main(int count, char **arguments) {
    PlayOptions options;
    Error error;
    if (!play_options_parse(&options, count, arguments, &error)) {
        fprintf(stderr, "marengo-play: %s\nTry 'marengo-play --help'.\n", error.message);
        return STATUS_ERROR;
    }
    if (options.help || options.version) {
        fputs(options.help ? play_options_help() : "marengo-play " MARENGO_VERSION "\n", stdout);
        return STATUS_OK;
    }
    setlocale(LC_CTYPE, "");
    options.ascii |= strcmp(nl_langinfo(CODESET), "UTF-8") != 0;
    return (int)play(&options);
}
