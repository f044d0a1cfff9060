#include "src/platform/stream.h"

#include "src/platform/windows/win32.h"

#include <errno.h>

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
