#include "tools/match/store/results_file.h"

#include "src/base/line_reader.h"
#include "tools/match/report/console.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

typedef struct {
    const char *path;
    LineReader stream;
    ResultSink sink;
    bool has_games;
    size_t torn_line; /* its number, or 0 */
    int64_t torn_offset;
} Reader;

static bool take_game(Reader *reader, Span text, Error *error) {
    if (reader->torn_line)
        return error_set(error, "line %zu: it is not whole JSON, and not the last line",
                         reader->torn_line);
    ResultLine line;
    bool taken = result_line_read(text, &line, error);
    if (taken) {
        taken = reader->has_games = reader->sink.take(reader->sink.context, &line, error);
        result_line_destroy(&line);
    } else if (result_line_is_torn(text)) {
        reader->torn_line = reader->stream.number;
        reader->torn_offset = reader->stream.offset;
        return true;
    }
    return taken || error_prefix(error, "line %zu: ", reader->stream.number);
}

/* A machine that loses power can leave zeros in place of the last write. */
static bool check_end(Reader *reader, Error *error) {
    const LineReader *stream = &reader->stream;
    if (!stream->failed)
        return true;
    if (!stream->undecodable || stream->terminated || !reader->has_games || reader->torn_line)
        return error_set(error, "%s", stream->error.message);
    reader->torn_line = stream->number + 1;
    reader->torn_offset = stream->offset;
    return true;
}

static bool read_all(Reader *reader, Error *error) {
    bool sound = true;
    for (Span line; sound && line_reader_next(&reader->stream, &line);)
        sound = line_is_remark(line) || take_game(reader, span_trim(line), error);
    sound = sound && check_end(reader, error);
    line_reader_destroy(&reader->stream);
    if (sound && reader->torn_line)
        console_notice("%s: ignoring line %zu, which was cut short", quote_path(reader->path).text,
                       reader->torn_line);
    return sound || error_prefix(error, "%s: ", quote_path(reader->path).text);
}

bool results_file_read(const char *path, ResultSink sink, Error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return error_set_system(error, path, errno);
    bool sound =
        read_all(&(Reader){.path = path, .stream.descriptor = descriptor, .sink = sink}, error);
    close(descriptor);
    return sound;
}

/* A file system without locks is no reason to refuse a match. */
static bool lock(const Appender *file, Error *error) {
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return fcntl(file->descriptor, F_SETLK, &whole) == 0 || (errno != EACCES && errno != EAGAIN) ||
           error_set(error, "%s: another match is writing to it", quote_path(file->path).text);
}

static bool end_last_line(const Appender *file, Error *error) {
    Text newline = {0};
    text_append_char(&newline, '\n');
    bool added = appender_add(file, &newline, error);
    text_destroy(&newline);
    return added;
}

bool results_file_resume(const Appender *file, ResultSink sink, Error *error) {
    if (!appender_is_regular(file))
        return true;
    Reader reader = {.path = file->path, .stream.descriptor = file->descriptor, .sink = sink};
    if (!lock(file, error) || !read_all(&reader, error))
        return false;
    if (reader.stream.encoding.name)
        return error_set(error, "%s: it is in %s; save it as UTF-8 to add games to it",
                         quote_path(file->path).text, reader.stream.encoding.name);
    if (reader.torn_line)
        return appender_truncate(file, reader.torn_offset, error);
    return !reader.stream.number || reader.stream.terminated || end_last_line(file, error);
}
