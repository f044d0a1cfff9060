#include "protocol/loop.h"

#include "protocol/commands.h"
#include "protocol/reader.h"

typedef struct {
    Session *session;
    CommandReader reader;
    int input_failure;                   /* 0, or the errno value that ended it */
    uint64_t search_number, task_number; /* of the commands that started the two jobs */
} Loop;

/* `stop` reaches every job that was asked for before it, and `quit` every such search. */
static void apply_stop_and_quit(Loop *loop) {
    const CommandReader *reader = &loop->reader;
    if (reader->last_stop > loop->search_number || reader->last_quit > loop->search_number)
        job_stop(&loop->session->search);
    if (reader->last_stop > loop->task_number)
        job_stop(&loop->session->task);
}

/* Whether a command can run now. One that waits for a search stops an open-ended one. */
static bool ready_for(Session *session, bool waits) {
    if (!job_is_idle(&session->task))
        return false;
    if (!waits)
        return true;
    if (job_is_open_ended(&session->search))
        job_stop(&session->search);
    return job_is_idle(&session->search);
}

/* False if there is no next command, or it has to wait. */
static bool run_next(Loop *loop) {
    Session *session = loop->session;
    const QueuedCommand *next = loop->reader.first;
    if (!next) {
        session->quitting = loop->reader.ended && ready_for(session, true);
        return session->quitting;
    }
    if (!ready_for(session, next->command.waits))
        return false;
    if (job_is_idle(&session->search))
        loop->search_number = next->number;
    loop->task_number = next->number;
    command_run(session, &next->command);
    reader_pop(&loop->reader);
    apply_stop_and_quit(loop);
    return true;
}

static void handle_events(Loop *loop, bool wait) {
    Session *session = loop->session;
    PollerEvents events = poller_wait(session->search.poller, reader_wants_input(&loop->reader),
                                      wait ? INT64_MAX : 0);
    if (events.output_closed)
        writer_hang_up(session->writer);
    job_poll(&session->search);
    job_poll(&session->task);
    if (events.input_failure)
        loop->input_failure = events.input_failure;
    reader_feed(&loop->reader, events.input, events.input_ended);
    apply_stop_and_quit(loop);
}

static bool is_over(const Session *session) {
    return session->quitting || writer_failure(session->writer);
}

bool loop_run(Session *session, Error *error) {
    Loop loop = {.session = session};
    reader_init(&loop.reader);
    while (!is_over(session)) {
        bool ran = run_next(&loop);
        if (!is_over(session))
            handle_events(&loop, !ran);
    }
    reader_destroy(&loop.reader);
    return !loop.input_failure || error_set_system(error, "the input", loop.input_failure);
}
