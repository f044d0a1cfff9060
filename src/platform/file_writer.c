#include "src/platform/file_writer.h"

#include "src/platform/folder.h"
#include "src/platform/os.h"
#include "src/platform/stream.h"
#include "src/platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A name in the folder of another. */
static char *beside(const char *path, const char *name) {
    return string_printf("%.*s%s", (int)(file_base_name(path) - path), path, name);
}

bool file_check_writable(const char *path, Error *error) {
    if (file_status(path).kind == FILE_FOLDER)
        return error_set_system(error, path, EISDIR);
    if (access(path, W_OK) == 0)
        return true;
    if (errno != ENOENT || !*file_base_name(path))
        return error_set_system(error, path, errno);
    SCOPED(char) *target = file_resolve(path);
    SCOPED(char) *folder = target ? beside(target, ".") : NULL;
    int code = folder && access(folder, W_OK) == 0 ? 0 : errno;
    return !code || error_set_system(error, path, code);
}

static int open_draft(FileWriter *writer) {
    writer->target = file_resolve(writer->name);
    SCOPED(char) *folder = writer->target ? beside(writer->target, ".") : NULL;
    return folder ? os_open_unnamed(folder) : -1;
}

bool file_writer_open(FileWriter *writer, const char *path, Error *error) {
    *writer = (FileWriter){.name = path ? path : "standard output", .descriptor = -1};
    if (!path)
        writer->descriptor = os_duplicate(STREAM_OUTPUT);
    else if (!file_check_writable(path, error))
        return false;
    else if (file_status(path).kind == FILE_SPECIAL)
        writer->descriptor = os_open(path, O_WRONLY);
    else
        writer->descriptor = open_draft(writer);
    if (writer->descriptor >= 0)
        return true;
    error_set_system(error, writer->name, errno);
    file_writer_close(writer);
    return false;
}

bool file_writer_open_regular(FileWriter *writer, const char *path, Error *error) {
    if (file_status(path).kind != FILE_SPECIAL)
        return file_writer_open(writer, path, error);
    error_set(error, "%s: not a regular file", quote_path(path).text);
    return false;
}

int file_writer_rewind(FileWriter *writer) {
    lseek(writer->descriptor, 0, SEEK_SET);
    return writer->descriptor;
}

void file_writer_close(FileWriter *writer) {
    if (writer->descriptor >= 0)
        close(writer->descriptor);
    free(writer->target);
    *writer = (FileWriter){.descriptor = -1};
}

bool file_writer_write(FileWriter *writer, Span bytes, Error *error) {
    int code = stream_write(writer->descriptor, bytes);
    return !code || error_set_system(error, writer->name, code);
}

bool file_writer_drain(FileWriter *writer, Text *text, Error *error) {
    bool done = file_writer_write(writer, text_span(text), error);
    text_clear(text);
    return done;
}

typedef struct {
    const FileWriter *writer;
    char *temporary;
} Commit;

/* For systems that cannot name an open file. This and the next return an errno value. */
static int copy_draft(const Commit *commit) {
    int copy = os_open(commit->temporary, O_WRONLY | O_CREAT | O_EXCL);
    if (copy < 0)
        return errno;
    os_copy_permissions(copy, commit->writer->target);
    int draft = commit->writer->descriptor;
    int code = lseek(draft, 0, SEEK_SET) == 0 ? 0 : errno;
    char chunk[65536];
    for (ptrdiff_t count; !code && (count = stream_read(draft, chunk, sizeof chunk));)
        code = count < 0 ? (int)-count : stream_write(copy, (Span){chunk, (size_t)count});
    if (!code)
        code = os_sync(copy);
    return close(copy) == 0 || code ? code : errno;
}

static int put_in_place(void *context) {
    const Commit *commit = context;
    int code = os_link_unnamed(commit->writer->descriptor, commit->temporary);
    if (code)
        code = copy_draft(commit);
    if (!code)
        code = os_rename(commit->temporary, commit->writer->target);
    if (code)
        remove(commit->temporary);
    return code;
}

bool file_writer_commit(FileWriter *writer, Error *error) {
    if (!writer->target)
        return true;
    uint64_t unique = 0;
    if (!system_random(&unique, sizeof unique, error))
        return false;
    char name[32];
    snprintf(name, sizeof name, ".marengo-%016" PRIx64 ".tmp", unique);
    Commit commit = {writer, beside(writer->target, name)};
    os_copy_permissions(writer->descriptor, writer->target);
    int code = os_sync(writer->descriptor);
    if (!code)
        code = os_without_signals(put_in_place, &commit);
    free(commit.temporary);
    return !code || error_set_system(error, writer->name, code);
}

bool file_write_atomic(const char *path, Span contents, Error *error) {
    FileWriter writer;
    if (!file_writer_open_regular(&writer, path, error))
        return false;
    bool done = file_writer_write(&writer, contents, error) && file_writer_commit(&writer, error);
    file_writer_close(&writer);
    return done;
}
