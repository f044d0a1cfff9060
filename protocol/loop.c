#include "protocol/loop.h"

#include "protocol/commands.h"
#include "protocol/reader.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 16, UNWATCHED = -1 };

typedef struct {
    Session *session;
    int input;
    bool input_ended;
    int input_failure; /* 0, or the errno value that ended it */
    StdinReader reader;
    Backlog backlog;
    /* The numbers of the commands that started the job, and of the last `stop` and `quit`. */
    uint64_t job_number, stop_number, quit_number;
} Loop;

/* `stop` reaches every job that was asked for before it, and `quit` every such search. */
static void apply_stop_and_quit(Loop *loop) {
    Job *job = &loop->session->job;
    if (loop->stop_number > loop->job_number ||
        (loop->quit_number > loop->job_number && job_is_search(job)))
        job_stop(job);
}

static void receive(Loop *loop, InputLine line) {
    if (!line.trouble && !span_trim(line.text).length)
        return;
    if (!backlog_add(&loop->backlog, line)) {
        writer_line(loop->session->writer, "error Out of memory: a line was dropped");
        return;
    }
    const Pending *arrival = loop->backlog.last;
    if (arrival->command.kind == COMMAND_STOP)
        loop->stop_number = arrival->number;
    if (arrival->command.kind == COMMAND_QUIT)
        loop->quit_number = arrival->number;
    apply_stop_and_quit(loop);
}

static void read_input(Loop *loop) {
    char bytes[CHUNK_BYTES];
    ssize_t count = read(loop->input, bytes, sizeof bytes);
    if (count > 0) {
        Span chunk = {bytes, (size_t)count};
        for (InputLine line; stdin_reader_take(&loop->reader, &chunk, &line);)
            receive(loop, line);
    } else if (count == 0 || (errno != EINTR && errno != EAGAIN)) {
        loop->input_ended = true;
        loop->input_failure = count ? errno : 0;
        receive(loop, stdin_reader_finish(&loop->reader));
    }
}

/* Whether a command can run now. One that needs the engine idle ends an open-ended search. */
static bool ready_for(Job *job, CommandKind kind) {
    if (!command_waits_for_search(kind))
        return job_is_idle(job) || job_is_search(job);
    if (job_is_open_ended(job))
        job_stop(job);
    return job_is_idle(job);
}

/* Runs the next command, unless there is none or it has to wait. */
static bool step(Loop *loop) {
    Session *session = loop->session;
    const Pending *next = loop->backlog.first;
    if (!next) {
        session->quitting = loop->input_ended && ready_for(&session->job, COMMAND_QUIT);
        return session->quitting;
    }
    if (!ready_for(&session->job, next->command.kind))
        return false;
    if (job_is_idle(&session->job))
        loop->job_number = next->number;
    command_run(session, &next->command);
    backlog_drop_first(&loop->backlog);
    apply_stop_and_quit(loop);
    return true;
}

/* The output is watched for no event: poll always reports that its reader has gone. */
static void handle_events(Loop *loop, bool wait) {
    Session *session = loop->session;
    bool reading = !loop->input_ended && !backlog_is_full(&loop->backlog);
    enum { INPUT, JOB, OUTPUT, WATCHED };
    struct pollfd watched[WATCHED] = {[INPUT] = {reading ? loop->input : UNWATCHED, POLLIN, 0},
                                      [JOB] = {job_descriptor(&session->job), POLLIN, 0},
                                      [OUTPUT] = {session->writer->descriptor, 0, 0}};
    if (poll(watched, WATCHED, wait ? -1 : 0) <= 0)
        return;
    if (watched[OUTPUT].revents)
        writer_hang_up(session->writer);
    if (watched[JOB].revents)
        job_collect(&session->job);
    if (watched[INPUT].revents)
        read_input(loop);
}

static bool is_over(const Session *session) {
    return session->quitting || writer_failure(session->writer);
}

bool loop_run(Session *session, int input, Error *error) {
    Loop loop = {.session = session, .input = input};
    while (!is_over(session)) {
        bool progressed = step(&loop);
        if (!is_over(session))
            handle_events(&loop, !progressed);
    }
    backlog_destroy(&loop.backlog);
    stdin_reader_destroy(&loop.reader);
    return !loop.input_failure || error_set_system(error, "the input", loop.input_failure);
}
