/* The Windows API. Its narrow functions, and the C library's, take UTF-8 because of the manifest
 * that every program carries. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <io.h>

/* GetLastError as an errno value, which errno is set to as well. */
int win32_errno(void);

static inline HANDLE win32_handle(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor); /* NOLINT(performance-no-int-to-ptr) */
}

/* Opens a file or a folder only to ask about it. */
HANDLE win32_open_to_query(const char *path);
