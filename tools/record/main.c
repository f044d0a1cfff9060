#include "src/base/version.h"
#include "tools/record/commands.h"

#include <signal.h>
#include <stdio.h>

int main(int count, char **arguments) {
    Options options;
    Error error;
    if (!options_parse(&options, count, arguments, &error)) {
        fprintf(stderr, "marengo-record: %s\nTry 'marengo-record --help'.\n", error.message);
        return STATUS_TROUBLE;
    }
    signal(SIGXFSZ, SIG_IGN); /* a write past the size limit then fails like any other */
    if (options.task >= TASK_CONVERT)
        return (int)commands_run(&options);
    fputs(options.task == TASK_HELP ? options_help() : "marengo-record " MARENGO_VERSION "\n",
          stdout);
    return fflush(stdout) ? STATUS_TROUBLE : STATUS_DONE;
}
