#include "tools/match/store/results_file.h"

#include "src/base/file.h"
#include "tools/match/report/console.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { LINE_LIMIT = 128 * MEBIBYTE, CHUNK_SIZE = 1 << 16 };

/* On a bare descriptor, since closing a stream on a copy of it would give up the file's lock. */
typedef struct {
    const char *path;
    int descriptor;
    ResultSink sink;
    Text line;
    int line_number;
    int64_t offset;    /* of the line */
    bool lacks_ending; /* the last line read has no newline */
    int torn_line;     /* its number, or 0 */
    int64_t torn_offset;
} Reader;

/* A machine that loses power can leave zeros in place of the last write. */
static bool is_torn(const Reader *reader, Span text) {
    return result_line_is_torn(text) || (reader->lacks_ending && reader->offset && !text.start[0]);
}

static bool take_game(Reader *reader, Span text, Error *error) {
    if (reader->torn_line)
        return error_set(error, "%s: line %d: it is not whole JSON, and not the last line",
                         quote_path(reader->path).text, reader->torn_line);
    ResultLine line;
    bool taken = result_line_read(text, &line, error);
    if (taken) {
        taken = reader->sink.take(reader->sink.context, &line, error);
        result_line_destroy(&line);
    } else if (is_torn(reader, text)) {
        reader->torn_line = reader->line_number;
        reader->torn_offset = reader->offset;
        return true;
    }
    return taken ||
           error_prefix(error, "%s: line %d: ", quote_path(reader->path).text, reader->line_number);
}

static bool take_line(Reader *reader, Error *error) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    Span text = text_span(&reader->line);
    reader->line_number++;
    reader->lacks_ending = text.start[text.length - 1] != '\n';
    if (strncmp(text.start, byte_order_mark, strlen(byte_order_mark)) == 0)
        text = span_after(text, strlen(byte_order_mark));
    text = span_trim(text);
    bool taken = !text.length || take_game(reader, text, error);
    reader->offset += (int64_t)reader->line.length;
    text_clear(&reader->line);
    return taken;
}

static bool take_chunk(Reader *reader, Span chunk, Error *error) {
    while (chunk.length) {
        const char *newline = memchr(chunk.start, '\n', chunk.length);
        size_t length = newline ? (size_t)(newline - chunk.start) + 1 : chunk.length;
        text_append_span(&reader->line, (Span){chunk.start, length});
        chunk = span_after(chunk, length);
        if (reader->line.failed || reader->line.length > LINE_LIMIT)
            return error_set(error, "%s: line %d: it is too long", quote_path(reader->path).text,
                             reader->line_number + 1);
        if (newline && !take_line(reader, error))
            return false;
    }
    return true;
}

static bool read_all(Reader *reader, Error *error) {
    char chunk[CHUNK_SIZE];
    bool sound = true;
    for (ssize_t length; sound && (length = read(reader->descriptor, chunk, sizeof chunk)) != 0;)
        sound = length > 0 ? take_chunk(reader, (Span){chunk, (size_t)length}, error)
                           : errno == EINTR || error_set_system(error, reader->path, errno);
    sound = sound && (!reader->line.length || take_line(reader, error));
    text_destroy(&reader->line);
    if (sound && reader->torn_line)
        console_notice("%s: ignoring line %d, which was cut short", quote_path(reader->path).text,
                       reader->torn_line);
    return sound;
}

bool results_file_read(const char *path, ResultSink sink, Error *error) {
    Reader reader = {.path = path, .descriptor = open(path, O_RDONLY | O_CLOEXEC), .sink = sink};
    if (reader.descriptor < 0)
        return error_set_system(error, path, errno);
    bool sound = read_all(&reader, error);
    close(reader.descriptor);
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
    Reader reader = {.path = file->path, .descriptor = file->descriptor, .sink = sink};
    if (!lock(file, error) || !read_all(&reader, error))
        return false;
    if (reader.torn_line)
        return appender_truncate(file, reader.torn_offset, error);
    return !reader.lacks_ending || end_last_line(file, error);
}
