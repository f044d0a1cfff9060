#include "src/base/version.h"
#include "tools/play/game/files.h"
#include "tools/play/prompt.h"
#include "tools/play/screen/screen.h"
#include "tools/play/signals.h"

#include <langinfo.h>
#include <locale.h>
#include <stdio.h>

static ExitStatus play(const Options *options) {
    Table table;
    Error error;
    if (!table_init(&table, options, &error)) {
        fprintf(stderr, "marengo-play: %s\n", error.message);
        return STATUS_TROUBLE;
    }
    signals_catch();
    if (options->plain || !screen_run(&table))
        prompt_run(&table);
    text_clear(&table.notice);
    files_autosave(&table);
    if (table.notice.length)
        fprintf(stderr, "marengo-play: %s\n", text_string(&table.notice));
    else if (table.interactive && table.files.claimed && table_is_open(&table))
        puts("The game is saved, and will be offered at the next start.");
    ExitStatus status = table_exit_status(&table);
    table_destroy(&table);
    fflush(stdout);
    signals_obey();
    return status;
}

int main(int count, char **arguments) {
    Options options;
    Error error;
    if (!options_parse(&options, count, arguments, &error)) {
        fprintf(stderr, "marengo-play: %s\nTry 'marengo-play --help'.\n", error.message);
        return STATUS_TROUBLE;
    }
    if (options.help || options.version) {
        fputs(options.help ? options_help() : "marengo-play " MARENGO_VERSION "\n", stdout);
        return STATUS_FINE;
    }
    setlocale(LC_CTYPE, "");
    options.ascii |= strcmp(nl_langinfo(CODESET), "UTF-8") != 0;
    return (int)play(&options);
}
