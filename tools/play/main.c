#include "src/platform/signals.h"
#include "src/platform/stream.h"
#include "tools/common/console.h"
#include "tools/play/game/new_game.h"
#include "tools/play/game/saved_games.h"
#include "tools/play/prompt.h"
#include "tools/play/screen/screen.h"

#include <locale.h>
#include <stdio.h>
#include <wchar.h>

static ExitStatus fail(const Error *error) {
    console_error(error);
    return STATUS_ERROR;
}

static bool start(PlaySession *session, Error *error) {
    const PlayOptions *options = session->options;
    /* The engine's pipes would take the number of a closed stream. */
    if (!stream_is_open(STREAM_INPUT) || !stream_is_open(STREAM_OUTPUT))
        return error_set(error, "the input or the output is closed");
    SCOPED(GameRecord) record = {0};
    bool ready = !options->load ||
                 saved_game_read(session, options->load, options->game_number, &record, error);
    if (!options->load)
        new_game_start(session);
    else if (ready)
        saved_game_continue(session, &record);
    /* Two people can do without an engine. */
    return ready && (uci_prepare(&session->engine, error) ||
                     (session->people == PEOPLE_BOTH && !options->engine));
}

static ExitStatus play(PlaySession *session) {
    Error error;
    if (!start(session, &error))
        return fail(&error);
    signal_catch(CATCH_ALL);
    bool ran = (!session->options->plain && screen_run(session)) || prompt_run(session, &error);
    text_clear(&session->notice);
    if (!autosave_write(session))
        console_notice("%s", text_string(&session->notice));
    else if (session->interactive && session->autosave.kept.id[0] && play_in_progress(session))
        printf("The game is saved in %s, and will be offered at the next start.\n",
               session->autosave.folder.path);
    return ran ? play_exit_status(session) : fail(&error);
}

static bool locale_is_utf8(void) {
    wchar_t wide = 0;
    return mbtowc(&wide, "\xe2\x97\x86", 3) == 3 && wide == 0x25c6;
}

int main(int count, char **arguments) {
    (void)count;
    console_start("marengo-play");
    PlayOptions options = play_options_read(arguments);
    setlocale(LC_CTYPE, "");
    options.ascii |= !locale_is_utf8();
    PlaySession session;
    play_init(&session, &options);
    ExitStatus status = play(&session);
    play_destroy(&session);
    Error error;
    bool written = stream_flush_stdout(&error);
    signal_reraise();
    return (int)(written ? status : fail(&error));
}
