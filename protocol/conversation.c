#include "protocol/conversation.h"

#include "protocol/commands/dispatch.h"
#include "protocol/input/backlog.h"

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
} Conversation;

/* `stop` reaches every job that was asked for before it, and `quit` every such search. */
static void interrupt_if_overtaken(Conversation *talk) {
    Job *job = &talk->session->job;
    if (talk->stop_number > talk->job_number ||
        (talk->quit_number > talk->job_number && job_is_search(job)))
        job_stop(job);
}

static void receive(Conversation *talk, InputLine line) {
    if (!line.trouble && !span_trim(line.text).length)
        return;
    if (!backlog_add(&talk->backlog, line)) {
        writer_line(talk->session->writer, "error Out of memory: a line was dropped");
        return;
    }
    const Pending *arrival = talk->backlog.last;
    if (arrival->command.kind == COMMAND_STOP)
        talk->stop_number = arrival->number;
    if (arrival->command.kind == COMMAND_QUIT)
        talk->quit_number = arrival->number;
    interrupt_if_overtaken(talk);
}

static void read_input(Conversation *talk) {
    char bytes[CHUNK_BYTES];
    ssize_t count = read(talk->input, bytes, sizeof bytes);
    if (count > 0) {
        Span chunk = {bytes, (size_t)count};
        for (InputLine line; stdin_reader_take(&talk->reader, &chunk, &line);)
            receive(talk, line);
    } else if (count == 0 || (errno != EINTR && errno != EAGAIN)) {
        talk->input_ended = true;
        talk->input_failure = count ? errno : 0;
        receive(talk, stdin_reader_finish(&talk->reader));
    }
}

/* Whether a command can run now. One that needs the engine idle ends an open-ended search. */
static bool make_way(Job *job, CommandKind kind) {
    if (!dispatch_needs_idle(kind))
        return job_is_idle(job) || job_is_search(job);
    if (job_is_open_ended(job))
        job_stop(job);
    return job_is_idle(job);
}

/* Runs the next command, unless there is none or it has to wait. */
static bool step(Conversation *talk) {
    Session *session = talk->session;
    const Pending *next = talk->backlog.first;
    if (!next) {
        session->quitting = talk->input_ended && make_way(&session->job, COMMAND_QUIT);
        return session->quitting;
    }
    if (!make_way(&session->job, next->command.kind))
        return false;
    if (job_is_idle(&session->job))
        talk->job_number = next->number;
    dispatch_run(session, &next->command);
    backlog_drop_first(&talk->backlog);
    interrupt_if_overtaken(talk);
    return true;
}

/* The output is watched for no event: poll always reports that its reader has gone. */
static void handle_events(Conversation *talk, bool wait) {
    Session *session = talk->session;
    bool reading = !talk->input_ended && !backlog_is_full(&talk->backlog);
    enum { INPUT, JOB, OUTPUT, WATCHED };
    struct pollfd watched[WATCHED] = {[INPUT] = {reading ? talk->input : UNWATCHED, POLLIN, 0},
                                      [JOB] = {job_descriptor(&session->job), POLLIN, 0},
                                      [OUTPUT] = {session->writer->descriptor, 0, 0}};
    if (poll(watched, WATCHED, wait ? -1 : 0) <= 0)
        return;
    if (watched[OUTPUT].revents)
        writer_hang_up(session->writer);
    if (watched[JOB].revents)
        job_collect(&session->job);
    if (watched[INPUT].revents)
        read_input(talk);
}

static bool is_over(const Session *session) {
    return session->quitting || writer_failure(session->writer);
}

bool conversation_run(Session *session, int input, Error *error) {
    Conversation talk = {.session = session, .input = input};
    while (!is_over(session)) {
        bool progressed = step(&talk);
        if (!is_over(session))
            handle_events(&talk, !progressed);
    }
    backlog_destroy(&talk.backlog);
    stdin_reader_destroy(&talk.reader);
    return !talk.input_failure || error_set_system(error, "the input", talk.input_failure);
}
