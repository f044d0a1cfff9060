/* The engine's input: cut into lines, parsed and run. Searches are kept short, and commands that
 * would touch a file or take much time or memory are only parsed. */
#include "protocol/commands.h"
#include "protocol/reader.h"
#include "src/record/io/reader.h"
#include "tests/fuzz/harness.h"

#include <fcntl.h>
#include <unistd.h>

enum { MOST_NODES = 30, MOST_COSTLY_COMMANDS = 2, MOST_THREADS = 2 };

static bool names_a_file(Span source) {
    char *name = strndup(source.start, source.length);
    bool file = !name || (*name && !record_source_is_position(name));
    free(name);
    return file;
}

/* Makes a command cheap, or else returns false. */
static bool limit_cost(Command *command, int *costly) {
    if (command_is(command, "position"))
        return !names_a_file(command->position.source);
    if (command_is(command, "setoption"))
        return command->option.id != OPTION_HASH && !command->option.path.length &&
               (command->option.id != OPTION_THREADS || command->option.number <= MOST_THREADS);
    if (command_is(command, "perft") || command_is(command, "go perft"))
        return command->depth < 2;
    if (command_is(command, "go")) {
        command->go.infinite = command->go.ponder = false;
        command->go.limits.nodes = 1 + command->go.limits.nodes % MOST_NODES;
    }
    /* Even the cheapest takes half a second here, so most are only parsed. */
    if (command_is(command, "deploy") && command->deploy.nodes != 1)
        return false;
    Span name = span_of(command->syntax ? command->name : "");
    if (span_find(name, "go deploy captures threats eval") >= 0)
        return ++*costly <= MOST_COSTLY_COMMANDS;
    return span_find(name, "save overwrite bench") < 0;
}

static void run(Session *session, Command *command, int *costly) {
    if (!command->syntax) {
        Error error;
        error_set(&error, "%.*s", (int)command->line.length, command->line.start);
        fuzz_check_refusal(&error);
    }
    if (limit_cost(command, costly))
        command_run(session, command);
    job_wait(&session->search);
    job_wait(&session->task);
}

void fuzz_one(Span input) {
    Writer writer;
    Session session;
    CommandReader reader;
    Error error;
    writer_init(&writer, open("/dev/null", O_WRONLY));
    fuzz_require(session_init(&session, &writer, NULL, fuzz_rules(input), &error), error.message);
    fuzz_require(searcher_resize_hash(session.searcher, 1), "memory");
    reader_init(&reader);
    reader_feed(&reader, input, true);
    for (int costly = 0; reader.first; reader_pop(&reader))
        run(&session, &reader.first->command, &costly);
    fuzz_check_position(session_position(&session));
    reader_destroy(&reader);
    session_destroy(&session);
    close(writer.descriptor);
    writer_destroy(&writer);
}
