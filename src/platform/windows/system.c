#include "src/platform/system.h"

#include "src/platform/stream.h"
#include "src/platform/windows/win32.h"

#include <bcrypt.h>
#include <fcntl.h>
#include <shellapi.h>
#include <stdlib.h>

void system_init(void) {
    for (int stream = STREAM_INPUT; stream <= STREAM_ERRORS; stream++)
        if (stream_is_open(stream))
            _setmode(stream, O_BINARY);
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    /* Engines inherit this, so one that crashes ends at once and opens no dialog. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
}

int system_processor_count(void) {
    DWORD_PTR allowed = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &(DWORD_PTR){0});
    return allowed ? __builtin_popcountll(allowed) : 1;
}

bool system_random(void *bytes, size_t size, Error *error) {
    return BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) >= 0 ||
           error_set(error, "the system gives no random numbers");
}

bool system_open_browser(const char *address, Error *error) {
    enum { LAST_ERROR_CODE = 32 };
    const char *browser = getenv("BROWSER");
    bool chosen = browser && *browser;
    return (INT_PTR)ShellExecuteA(NULL, "open", chosen ? browser : address, chosen ? address : NULL,
                                  NULL, SW_SHOWNORMAL) > LAST_ERROR_CODE ||
           error_set(error, "no browser could be started");
}
