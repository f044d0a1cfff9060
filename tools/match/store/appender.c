#include "tools/match/store/appender.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

bool appender_open(Appender *appender, const char *path, bool readable, Error *error) {
    *appender = (Appender){0};
    if (!path)
        return true;
    int descriptor =
        open(path, (readable ? O_RDWR : O_WRONLY) | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return error_set_system(error, path, errno);
    *appender = (Appender){path, descriptor};
    return true;
}

void appender_close(Appender *appender) {
    if (appender->path)
        close(appender->descriptor);
    *appender = (Appender){0};
}

static bool describe_regular(const Appender *appender, struct stat *status) {
    return appender->path && fstat(appender->descriptor, status) == 0 && S_ISREG(status->st_mode);
}

bool appender_is_regular(const Appender *appender) {
    struct stat status;
    return describe_regular(appender, &status);
}

bool appender_writes_to(const Appender *appender, const char *path) {
    struct stat ours;
    struct stat other;
    return path && describe_regular(appender, &ours) && stat(path, &other) == 0 &&
           ours.st_dev == other.st_dev && ours.st_ino == other.st_ino;
}

bool appender_truncate(const Appender *appender, int64_t length, Error *error) {
    return !appender_is_regular(appender) || ftruncate(appender->descriptor, length) == 0 ||
           error_set_system(error, appender->path, errno);
}

bool appender_add(const Appender *appender, const Text *record, Error *error) {
    if (!appender->path)
        return true;
    if (record->failed)
        return error_set_system(error, appender->path, ENOMEM);
    for (size_t done = 0; done < record->length;) {
        ssize_t written = write(appender->descriptor, record->bytes + done, record->length - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            int code = errno;
            struct stat status;
            if (done && describe_regular(appender, &status))
                appender_truncate(appender, status.st_size - (off_t)done, error);
            return error_set_system(error, appender->path, code);
        }
    }
    return true;
}

bool appender_sync(const Appender *appender, Error *error) {
    return !appender_is_regular(appender) || fdatasync(appender->descriptor) == 0 ||
           error_set_system(error, appender->path, errno);
}
