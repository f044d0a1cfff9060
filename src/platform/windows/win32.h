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

/* Opens a file or a folder, but not its contents. Asking about it takes no rights. */
HANDLE win32_open_attributes(const char *path, DWORD rights);
