#include "src/platform/system.h"

#include "src/platform/memory.h"
#include "src/platform/signals.h"
#include "src/platform/stream.h"
#include "src/platform/windows/win32.h"

#include <bcrypt.h>
#include <fcntl.h>
#include <malloc.h>
#include <shellapi.h>
#include <stdatomic.h>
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

void *memory_zeroed(size_t alignment, size_t size) {
    void *block = _aligned_malloc(size, alignment);
    return block ? memset(block, 0, size) : NULL;
}

void memory_free(void *block) {
    _aligned_free(block);
}

/* Large pages would need a privilege that users do not have by default. */
void *memory_map(size_t size, Pages pages) {
    (void)pages;
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void memory_unmap(void *block, size_t size) {
    (void)size;
    if (block)
        VirtualFree(block, 0, MEM_RELEASE);
}

/* The terminal game is not built for Windows, so the calls on signals that only it makes are
 * missing. */

static atomic_bool caught;

static BOOL WINAPI note(DWORD event) {
    return !atomic_exchange(&caught, true) && (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT);
}

void signal_catch(SignalSet set) {
    (void)set;
    SetConsoleCtrlHandler(note, TRUE);
}

bool signal_caught(void) {
    return caught;
}

void signal_reraise(void) {
    if (caught)
        exit((int)CONTROL_C_EXIT);
}

/* Writing to a closed pipe is always just an error here. */
void signal_ignore_broken_pipe(void) {
}
