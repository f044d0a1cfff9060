#include "src/platform/file.h"

#include "src/base/encoding.h"
#include "src/platform/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TEMPORARY_NAME_TRIES = 100 };

static bool require_regular(const char *path, const struct stat *status, Error *error) {
    if (S_ISDIR(status->st_mode))
        return error_set_system(error, path, EISDIR);
    return S_ISREG(status->st_mode) ||
           error_set(error, "%s: not a regular file", quote_path(path).text);
}

static bool refuse_size(const char *name, size_t limit, Error *error) {
    bool whole = limit % MEBIBYTE == 0;
    return error_set(error, "%s: larger than %zu %s", quote_path(name).text,
                     whole ? limit / MEBIBYTE : limit, whole ? "MiB" : "bytes");
}

static bool read_bytes(int descriptor, const char *name, size_t limit, Text *bytes, Error *error) {
    for (;;) {
        char chunk[16384];
        ssize_t count = read(descriptor, chunk, sizeof chunk);
        if (count == 0)
            return true;
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0)
            return error_set_system(error, name, errno);
        if ((size_t)count > limit - bytes->length)
            return refuse_size(name, limit, error);
        text_append_span(bytes, (Span){chunk, (size_t)count});
        if (bytes->failed)
            return error_set_system(error, name, ENOMEM);
    }
}

bool file_read_stream(int descriptor, const char *name, size_t limit, Text *text, Error *error) {
    Text bytes = {0};
    bool done = read_bytes(descriptor, name, limit, &bytes, error);
    if (done && !encoding_decode(text_span(&bytes), text, error))
        done = error_prefix(error, "%s: ", quote_path(name).text);
    text_destroy(&bytes);
    return done;
}

bool file_read_text(const char *path, size_t limit, Text *text, Error *error) {
    /* Merely opening a pipe or a device has effects, so look first. */
    struct stat status;
    if (stat(path, &status) != 0)
        return error_set_system(error, path, errno);
    if (!require_regular(path, &status, error))
        return false;
    if ((uintmax_t)status.st_size > limit)
        return refuse_size(path, limit, error);
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0)
        return error_set_system(error, path, errno);
    bool done = file_read_stream(descriptor, path, limit, text, error);
    close(descriptor);
    return done;
}

/* The start of a path, up to and with its last slash. */
static Span folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (Span){path, (size_t)(slash - path) + 1} : span_of("./");
}

/* Unlike mkstemp, this lets the umask decide the permissions. */
static int create_temporary(Span folder, Text *name) {
    for (int attempt = 0; attempt < TEMPORARY_NAME_TRIES; attempt++) {
        text_clear(name);
        text_append_span(name, folder);
        text_printf(name, ".marengo-%ld-%" PRId64 ".tmp", (long)getpid(),
                    clock_microseconds() + attempt);
        if (name->failed)
            return -1;
        int descriptor = open(text_string(name), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

/* What a file is to hold: these bytes, then those of an open file unless `source` is -1. */
typedef struct {
    Span bytes;
    int source;
} Contents;

/* This and the next two return 0 or an errno value. */
static int write_all(int descriptor, Span contents) {
    int fault = 0;
    while (contents.length && !fault) {
        ssize_t count = write(descriptor, contents.start, contents.length);
        if (count >= 0)
            contents = span_after(contents, (size_t)count);
        else if (errno != EINTR)
            fault = errno;
    }
    return fault;
}

static int copy_all(int descriptor, int source) {
    for (off_t offset = 0;;) {
        char chunk[65536];
        ssize_t count = pread(source, chunk, sizeof chunk, offset);
        if (count <= 0)
            return count ? errno : 0;
        int fault = write_all(descriptor, (Span){chunk, (size_t)count});
        if (fault)
            return fault;
        offset += count;
    }
}

static int fill_and_close(int descriptor, Contents contents) {
    int fault = write_all(descriptor, contents.bytes);
    if (!fault && contents.source >= 0)
        fault = copy_all(descriptor, contents.source);
    if (!fault && fsync(descriptor) != 0)
        fault = errno;
    if (close(descriptor) != 0 && !fault)
        fault = errno;
    return fault;
}

/* Makes a rename last. Some file systems cannot, and the file is in place either way. */
static void sync_folder(Span folder) {
    char *name = strndup(folder.start, folder.length);
    int descriptor = name ? open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(name);
}

/* `old` describes the file that is there, or is NULL. Returns 0 or an errno value. */
static int replace(const char *path, const struct stat *old, Contents contents) {
    Text temporary = {0};
    int descriptor = create_temporary(folder_of(path), &temporary);
    int fault = errno;
    if (descriptor >= 0) {
        if (old)
            fchmod(descriptor, old->st_mode & 0777); /* not every file system has modes */
        fault = fill_and_close(descriptor, contents);
        if (!fault && rename(text_string(&temporary), path) != 0)
            fault = errno;
        if (fault)
            unlink(text_string(&temporary));
        else
            sync_folder(folder_of(path));
    }
    text_destroy(&temporary);
    return fault;
}

static bool write_atomic(const char *path, Contents contents, Error *error) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !require_regular(path, &old, error))
        return false;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return error_set_system(error, path, errno);
    char *target = exists ? realpath(path, NULL) : strdup(path);
    int fault = target ? replace(target, exists ? &old : NULL, contents) : errno;
    free(target);
    return !fault || error_set_system(error, path, fault);
}

bool file_write_atomic(const char *path, Span contents, Error *error) {
    return write_atomic(path, (Contents){contents, -1}, error);
}

int file_open_draft(const char *path, Error *error) {
    if (access(path, W_OK) != 0 && (errno != ENOENT || !*path)) {
        error_set_system(error, path, errno);
        return -1;
    }
    Text name = {0};
    int descriptor = create_temporary(folder_of(path), &name);
    if (descriptor < 0)
        error_set_system(error, path, errno);
    else
        unlink(text_string(&name));
    text_destroy(&name);
    return descriptor;
}

bool file_publish_draft(const char *path, int draft, Error *error) {
    return write_atomic(path, (Contents){.source = draft}, error);
}
