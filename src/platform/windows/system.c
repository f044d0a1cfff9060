#include "src/platform/system.h"

#include "src/platform/stream.h"
#include "src/platform/windows/win32.h"

#include <bcrypt.h>
#include <fcntl.h>
#include <shellapi.h>
#include <stdlib.h>

/* The console outlasts the program, and keeps its code pages. These are set once. */
static UINT input_page, output_page;

static void restore_console(void) {
    SetConsoleCP(input_page);
    SetConsoleOutputCP(output_page);
}

/* The last handler to be asked, so the program is about to end, and without atexit. */
static BOOL WINAPI restore_on_signal(DWORD event) {
    (void)event;
    restore_console();
    return FALSE;
}

void system_init(void) {
    for (int stream = STREAM_INPUT; stream <= STREAM_ERRORS; stream++)
        if (stream_is_open(stream))
            _setmode(stream, O_BINARY);
    /* An engine on pipes leaves the console that it shares to the program that started it. */
    if (stream_is_terminal(STREAM_INPUT) || stream_is_terminal(STREAM_OUTPUT) ||
        stream_is_terminal(STREAM_ERRORS)) {
        input_page = GetConsoleCP();
        output_page = GetConsoleOutputCP();
        atexit(restore_console);
        SetConsoleCtrlHandler(restore_on_signal, TRUE);
        SetConsoleCP(CP_UTF8);
        SetConsoleOutputCP(CP_UTF8);
    }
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
