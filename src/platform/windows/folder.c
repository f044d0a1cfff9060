#include "src/platform/folder.h"

#include "src/base/pattern.h"
#include "src/base/text.h"
#include "src/platform/windows/win32.h"

#include <stdlib.h>

enum { PATH_BYTES = 4096 };

/* Windows counts tenths of a microsecond from 1601. */
static const uint64_t TICKS_BEFORE_1970 = 116444736000000000;

static int64_t unix_nanoseconds(FILETIME time) {
    uint64_t ticks = (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
    return (int64_t)((ticks - TICKS_BEFORE_1970) * 100);
}

void file_set_modified(const char *path, int64_t modified) {
    uint64_t ticks = TICKS_BEFORE_1970 + (uint64_t)modified / 100;
    HANDLE file = win32_open_attributes(path, FILE_WRITE_ATTRIBUTES);
    SetFileTime(file, NULL, NULL, &(FILETIME){(DWORD)ticks, (DWORD)(ticks >> 32)});
    CloseHandle(file);
}

FileStatus file_status(const char *path) {
    static Pattern program = {.source = "(?i)\\.(?:exe|com|bat|cmd)$"};
    HANDLE file = win32_open_attributes(path, 0);
    if (file == INVALID_HANDLE_VALUE)
        return (FileStatus){.kind = FILE_MISSING};
    BY_HANDLE_FILE_INFORMATION facts;
    bool on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts);
    CloseHandle(file);
    if (!on_disk)
        return (FileStatus){.kind = FILE_SPECIAL};
    bool regular = !(facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
    return (FileStatus){regular ? FILE_REGULAR : FILE_FOLDER,
                        (int64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
                        unix_nanoseconds(facts.ftLastWriteTime),
                        regular && pattern_match(&program, span_of(path), NULL)};
}

bool file_is_absolute(const char *path) {
    return path[0] && (strchr(FOLDER_SEPARATORS, path[0]) || path[1] == ':');
}

char *file_resolve(const char *path) {
    char found[PATH_BYTES];
    HANDLE file = win32_open_attributes(path, 0);
    DWORD length = GetFinalPathNameByHandleA(file, found, sizeof found, 0);
    CloseHandle(file);
    if (!length)
        length = GetFullPathNameA(path, sizeof found, found, NULL);
    /* Few calls take the long form, \\?\C:\... or \\?\UNC\..., so give the usual one. */
    if (length && length < sizeof found && strncmp(found, "\\\\?\\UNC\\", 8) == 0)
        return string_printf("\\%s", found + 7);
    if (length && length < sizeof found)
        return strdup(strncmp(found, "\\\\?\\", 4) == 0 ? found + 4 : found);
    win32_errno();
    return NULL;
}

char *folder_of_executable(void) {
    char path[PATH_BYTES];
    DWORD length = GetModuleFileNameA(NULL, path, sizeof path);
    if (!length || length == sizeof path)
        return NULL;
    return span_copy((Span){path, (size_t)(file_base_name(path) - path) - 1});
}

char *folder_home(void) {
    const char *home = getenv("USERPROFILE");
    return home ? strdup(home) : NULL;
}

char *folder_state(void) {
    const char *parent = getenv("LOCALAPPDATA");
    return parent ? string_printf("%s/marengo", parent) : NULL;
}
