#include "src/platform/os.h"

#include "src/platform/clock.h"
#include "src/platform/stream.h"
#include "src/platform/windows/win32.h"

#include <errno.h>
#include <fcntl.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

int win32_errno(void) {
    static const struct {
        DWORD windows;
        int posix;
    } codes[] = {{ERROR_FILE_NOT_FOUND, ENOENT},
                 {ERROR_PATH_NOT_FOUND, ENOENT},
                 {ERROR_INVALID_NAME, ENOENT},
                 {ERROR_DIRECTORY, ENOTDIR},
                 {ERROR_ACCESS_DENIED, EACCES},
                 {ERROR_WRITE_PROTECT, EROFS},
                 {ERROR_SHARING_VIOLATION, EACCES},
                 {ERROR_LOCK_VIOLATION, EACCES},
                 {ERROR_FILE_EXISTS, EEXIST},
                 {ERROR_ALREADY_EXISTS, EEXIST},
                 {ERROR_DISK_FULL, ENOSPC},
                 {ERROR_HANDLE_DISK_FULL, ENOSPC},
                 {ERROR_BROKEN_PIPE, EPIPE},
                 {ERROR_NO_DATA, EPIPE},
                 {ERROR_PIPE_NOT_CONNECTED, EPIPE},
                 {ERROR_INVALID_HANDLE, EBADF},
                 {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
                 {ERROR_BAD_EXE_FORMAT, ENOEXEC},
                 {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG}};
    DWORD last = GetLastError();
    for (size_t index = 0; index < sizeof codes / sizeof *codes; index++)
        if (codes[index].windows == last)
            return errno = codes[index].posix;
    return errno = EIO;
}

HANDLE win32_open_attributes(const char *path, DWORD rights) {
    return CreateFileA(path, rights, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS,
                       NULL);
}

static int code_of(BOOL succeeded) {
    return succeeded ? 0 : win32_errno();
}

static int open_file(const char *path, DWORD rights, DWORD creation, DWORD attributes) {
    HANDLE file = CreateFileA(path, rights, SHARE_ALL, NULL, creation, attributes, NULL);
    if (file != INVALID_HANDLE_VALUE)
        return _open_osfhandle((intptr_t)file, O_BINARY | O_NOINHERIT);
    win32_errno();
    return -1;
}

/* The C library appends by seeking first, which two processes cannot do safely. */
int os_open(const char *path, int flags) {
    DWORD writing = flags & O_APPEND ? GENERIC_READ | FILE_APPEND_DATA : GENERIC_WRITE;
    DWORD creating = flags & O_EXCL ? CREATE_NEW : OPEN_ALWAYS;
    return open_file(path, flags & O_WRONLY ? writing : GENERIC_READ,
                     flags & O_CREAT ? creating : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL);
}

/* It has a name here, which goes when it is closed or the program ends. */
int os_open_unnamed(const char *folder) {
    char path[4 * MAX_PATH];
    if (GetTempFileNameA(folder, "mgo", 0, path))
        return open_file(path, GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING,
                         FILE_FLAG_DELETE_ON_CLOSE);
    win32_errno();
    return -1;
}

int os_duplicate(int descriptor) {
    return _dup(descriptor);
}

int os_link_unnamed(int descriptor, const char *path) {
    (void)descriptor;
    (void)path;
    return ENOSYS;
}

/* A new file takes the permissions of its folder, as the old one usually had. */
void os_copy_permissions(int descriptor, const char *path) {
    (void)descriptor;
    (void)path;
}

/* A handle that appends has no right to flush or to cut. */
static HANDLE reopen_to_write(int descriptor) {
    return ReOpenFile(win32_handle(descriptor), GENERIC_WRITE, SHARE_ALL, 0);
}

int os_sync(int descriptor) {
    if (FlushFileBuffers(win32_handle(descriptor)))
        return 0;
    HANDLE file =
        GetLastError() == ERROR_ACCESS_DENIED ? reopen_to_write(descriptor) : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE)
        return win32_errno();
    int code = code_of(FlushFileBuffers(file));
    CloseHandle(file);
    return code;
}

int os_truncate(int descriptor, int64_t size) {
    HANDLE file = reopen_to_write(descriptor);
    if (file == INVALID_HANDLE_VALUE)
        return win32_errno();
    int code =
        code_of(SetFilePointerEx(file, (LARGE_INTEGER){.QuadPart = size}, NULL, FILE_BEGIN) &&
                SetEndOfFile(file));
    CloseHandle(file);
    return code;
}

/* As POSIX does it, so that the target may be open. It needs NTFS, and Windows 10 version 1709.
 * Older headers lack these names, and the flags in FILE_RENAME_INFO. */
static bool replace_open_file(const char *from, const char *to) {
    enum {
        FILE_RENAME_INFO_EX = 22,
        REPLACE_IF_EXISTS = 1,
        POSIX_SEMANTICS = 2,
        NAME_LENGTH = 4096
    };
    struct {
        DWORD flags;
        HANDLE folder;
        DWORD name_size;
        wchar_t name[NAME_LENGTH];
    } request = {.flags = REPLACE_IF_EXISTS | POSIX_SEMANTICS};
    int length = MultiByteToWideChar(CP_UTF8, 0, to, -1, request.name, NAME_LENGTH);
    request.name_size = (DWORD)((length - 1) * sizeof(wchar_t));
    HANDLE file =
        CreateFileA(from, DELETE, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_WRITE_THROUGH, NULL);
    bool replaced =
        length && SetFileInformationByHandle(file, (FILE_INFO_BY_HANDLE_CLASS)FILE_RENAME_INFO_EX,
                                             &request, sizeof request);
    CloseHandle(file);
    return replaced;
}

/* MoveFileEx fails while the target is open. A virus scanner or a reader soon lets go of it. */
int os_rename(const char *from, const char *to) {
    enum { TRIES = 40, PAUSE_MILLISECONDS = 25 };
    for (int tries = 1;; tries++) {
        int code =
            code_of(MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
        if (code != EACCES || tries == TRIES)
            return code;
        if (replace_open_file(from, to))
            return 0;
        clock_sleep(PAUSE_MILLISECONDS);
    }
}

int os_make_folder(const char *path) {
    return code_of(CreateDirectoryA(path, NULL));
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *identity) {
    HANDLE file = win32_open_attributes(path, 0);
    bool known = GetFileInformationByHandle(file, identity);
    CloseHandle(file);
    return known;
}

bool os_is_same_file(const char *path, const char *other) {
    BY_HANDLE_FILE_INFORMATION first;
    BY_HANDLE_FILE_INFORMATION second;
    return identify(path, &first) && identify(other, &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

/* A lock keeps readers out too, so it covers one byte far past the end. */
bool os_try_lock(int descriptor) {
    OVERLAPPED place = {.OffsetHigh = 1 << 30};
    return LockFileEx(win32_handle(descriptor), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY,
                      0, 1, 0, &place) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

int os_without_signals(int (*work)(void *context), void *context) {
    return work(context);
}

static DWORD one_call(size_t size) {
    return size < MEBIBYTE ? (DWORD)size : MEBIBYTE;
}

ptrdiff_t stream_read(int descriptor, char *bytes, size_t size) {
    DWORD count = 0;
    if (ReadFile(win32_handle(descriptor), bytes, one_call(size), &count, NULL))
        return count;
    return win32_errno() == EPIPE ? 0 : -errno;
}

int stream_write(int descriptor, Span bytes) {
    for (DWORD count = 0; bytes.length; bytes = span_after(bytes, count))
        if (!WriteFile(win32_handle(descriptor), bytes.start, one_call(bytes.length), &count, NULL))
            return win32_errno();
    return 0;
}

bool stream_is_open(int descriptor) {
    return _get_osfhandle(descriptor) > 0;
}

bool stream_is_terminal(int descriptor) {
    return GetConsoleMode(win32_handle(descriptor), &(DWORD){0});
}

bool stream_can_redraw(int descriptor) {
    HANDLE console = win32_handle(descriptor);
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool stream_is_hung_up(int descriptor) {
    return !PeekNamedPipe(win32_handle(descriptor), NULL, 0, NULL, NULL, NULL) &&
           GetLastError() == ERROR_BROKEN_PIPE;
}
