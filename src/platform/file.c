#include "src/platform/file.h"

#include "src/platform/folder.h"
#include "src/platform/os.h"
#include "src/platform/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* FNV-1a, 64 bits. */
uint64_t stream_fingerprint(int descriptor) {
    uint64_t hash = 14695981039346656037U;
    char chunk[16384];
    for (ptrdiff_t count; (count = stream_read(descriptor, chunk, sizeof chunk)) > 0;)
        for (ptrdiff_t index = 0; index < count; index++)
            hash = (hash ^ (uint8_t)chunk[index]) * 1099511628211U;
    return hash;
}

void stream_close(int descriptor) {
    close(descriptor);
}

bool stream_flush_stdout(Error *error) {
    if (fflush(stdout) != 0)
        return error_set_system(error, "standard output", errno);
    return !ferror(stdout) || error_set(error, "standard output: a write failed");
}

bool stream_print(const Text *text, Error *error) {
    if (fwrite(text_string(text), 1, text->length, stdout) != text->length)
        return error_set_system(error, "standard output", errno);
    return stream_flush_stdout(error);
}

static bool refuse_size(const char *name, size_t limit, Error *error) {
    bool whole = limit % MEBIBYTE == 0;
    return error_set(error, "%s: larger than %zu %s", quote_path(name).text,
                     whole ? limit / MEBIBYTE : limit, whole ? "MiB" : "bytes");
}

static bool read_all(int descriptor, const char *name, size_t limit, Text *bytes, Error *error) {
    for (size_t total = 0;;) {
        char chunk[16384];
        ptrdiff_t count = stream_read(descriptor, chunk, sizeof chunk);
        if (count <= 0)
            return !count || error_set_system(error, name, (int)-count);
        total += (size_t)count;
        if (total > limit)
            return refuse_size(name, limit, error);
        text_append_span(bytes, (Span){chunk, (size_t)count});
    }
}

int file_open(const char *path, Error *error) {
    bool is_folder = file_status(path).kind == FILE_FOLDER;
    int descriptor = is_folder ? -1 : os_open(path, O_RDONLY);
    if (descriptor < 0)
        error_set_system(error, path, is_folder ? EISDIR : errno);
    return descriptor;
}

bool file_open_lines(const char *path, LineReader *reader, Error *error) {
    *reader = stream_lines(file_open(path, error));
    if (reader->descriptor >= 0)
        reader->close = stream_close;
    return reader->descriptor >= 0;
}

bool file_read_bytes(const char *path, size_t limit, Text *bytes, Error *error) {
    /* Merely opening a pipe or a device has effects, so look first. */
    FileStatus status = file_status(path);
    if (status.kind == FILE_SPECIAL)
        return error_set(error, "%s: not a regular file", quote_path(path).text);
    if (status.kind == FILE_REGULAR && (uint64_t)status.size > limit)
        return refuse_size(path, limit, error);
    int descriptor = file_open(path, error);
    if (descriptor < 0)
        return false;
    bool done = read_all(descriptor, path, limit, bytes, error);
    stream_close(descriptor);
    return done;
}

bool file_read_text(const char *path, size_t limit, Text *text, Error *error) {
    SCOPED(Text) bytes = {0};
    return file_read_bytes(path, limit, &bytes, error) &&
           (encoding_decode(text_span(&bytes), text, error) ||
            error_prefix(error, "%s: ", quote_path(path).text));
}

bool file_fingerprint(const char *path, uint64_t *fingerprint) {
    int descriptor = file_status(path).kind == FILE_REGULAR ? os_open(path, O_RDONLY) : -1;
    if (descriptor < 0)
        return false;
    *fingerprint = stream_fingerprint(descriptor);
    stream_close(descriptor);
    return true;
}
