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
    switch (command->kind) {
    case COMMAND_SAVE:
    case COMMAND_BENCH:
        return false;
    case COMMAND_POSITION:
        return !names_a_file(command->position.source);
    case COMMAND_SET_OPTION:
        return command->option.id != OPTION_HASH && !command->option.path.length &&
               (command->option.id != OPTION_THREADS || command->option.number <= MOST_THREADS);
    case COMMAND_PERFT:
    case COMMAND_GO_PERFT:
        return command->depth < 2;
    case COMMAND_GO:
        command->go.infinite = command->go.ponder = false;
        command->go.limits.nodes = 1 + command->go.limits.nodes % MOST_NODES;
        return ++*costly <= MOST_COSTLY_COMMANDS;
    case COMMAND_DEPLOY:
        /* Even the cheapest takes half a second here, so most are only parsed. */
        return command->deploy.nodes == 1 && ++*costly <= MOST_COSTLY_COMMANDS;
    case COMMAND_CAPTURES:
    case COMMAND_THREATS:
    case COMMAND_EVAL:
        return ++*costly <= MOST_COSTLY_COMMANDS;
    default:
        return true;
    }
}

static void run(Session *session, Command *command, int *costly) {
    if (command->kind == COMMAND_INVALID) {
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
