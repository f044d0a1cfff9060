/* The terminal game is not built for Windows, so the calls that only it makes are missing. */
#include "src/platform/signals.h"

#include "src/platform/windows/win32.h"

#include <stdatomic.h>
#include <stdlib.h>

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
