#include "src/platform/append_file.h"

#include "src/platform/folder.h"
#include "src/platform/os.h"
#include "src/platform/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

static Span read_at(int descriptor, int64_t offset, char bytes[WIDEST_CODE_UNIT]) {
    ptrdiff_t count = lseek(descriptor, offset, SEEK_SET) == offset
                          ? stream_read(descriptor, bytes, WIDEST_CODE_UNIT)
                          : 0;
    return (Span){bytes, count > 0 ? (size_t)count : 0};
}

/* Learns the encoding from the start, and from the end whether a line is open. */
static void inspect(AppendFile *file) {
    char bytes[WIDEST_CODE_UNIT];
    int64_t size = append_file_size(file);
    int reader = size ? os_open(file->path, O_RDONLY) : -1;
    file->encoding = encoding_guess(reader < 0 ? span_of("") : read_at(reader, 0, bytes));
    file->mid_line = false;
    if (reader < 0)
        return;
    Span last = read_at(reader, size - (int64_t)file->encoding.width, bytes);
    file->mid_line =
        last.length == file->encoding.width && !encoding_line_ending(file->encoding, last.start);
    close(reader);
}

bool append_file_open(AppendFile *file, const char *path, Error *error) {
    *file = (AppendFile){0};
    if (!path)
        return true;
    file->descriptor = os_open(path, O_WRONLY | O_CREAT | O_APPEND);
    if (file->descriptor < 0)
        return error_set_system(error, path, errno);
    file->path = path;
    file->regular = file_status(path).kind == FILE_REGULAR;
    inspect(file);
    return true;
}

void append_file_close(AppendFile *file) {
    if (file->path)
        close(file->descriptor);
    *file = (AppendFile){0};
}

bool append_file_lock(AppendFile *file) {
    return !file->regular || os_try_lock(file->descriptor);
}

int64_t append_file_size(const AppendFile *file) {
    int64_t size = file->regular ? lseek(file->descriptor, 0, SEEK_END) : 0;
    return size > 0 ? size : 0;
}

bool append_file_truncate(AppendFile *file, int64_t size, Error *error) {
    if (!file->regular)
        return true;
    int code = os_truncate(file->descriptor, size);
    inspect(file);
    return !code || error_set_system(error, file->path, code);
}

bool append_file_sync(AppendFile *file, Error *error) {
    int code = file->regular ? os_sync(file->descriptor) : 0;
    return !code || error_set_system(error, file->path, code);
}

bool append_file_add_bytes(AppendFile *file, Span bytes, Error *error) {
    if (!file->path)
        return true;
    /* A write to a file is short only when the next will fail and tell why. */
    ptrdiff_t written =
        file->regular ? write(file->descriptor, bytes.start, bytes.length & INT_MAX) : 0;
    int64_t start = written > 0 && (size_t)written < bytes.length
                        ? lseek(file->descriptor, 0, SEEK_CUR) - written
                        : -1;
    int code = written < 0 ? errno : stream_write(file->descriptor, span_after(bytes, written));
    if (code && start >= 0)
        os_truncate(file->descriptor, start);
    return !code || error_set_system(error, file->path, code);
}

bool append_file_add(AppendFile *file, const Text *record, Error *error) {
    if (!file->path)
        return true;
    SCOPED(Text) bytes = {0};
    bool mid_line = atomic_exchange(&file->mid_line, false);
    bool done = encoding_encode(span_of(mid_line ? "\n" : ""), file->encoding, &bytes) &&
                encoding_encode(text_span(record), file->encoding, &bytes);
    done = done ? append_file_add_bytes(file, text_span(&bytes), error)
                : error_set_system(error, file->path, EILSEQ);
    if (!done && mid_line)
        file->mid_line = true;
    return done;
}
