/* What the JavaScript around the module does for it, beyond WASI: tools/web/wasm/runtime.ts. */
#pragma once

#include <stddef.h>

#define HOST_IMPORT(name) __attribute__((import_module("host"), import_name(#name)))
#define HOST_EXPORT(name) __attribute__((export_name(#name)))

/* Suspends this thread until host_wake is called, input comes, a thread ends, or the time is over.
 * Asyncify unwinds and rewinds the stack for it; no other import may suspend. */
HOST_IMPORT(wait) void host_wait(int milliseconds);
HOST_IMPORT(wake) void host_wake(void);

/* Has thread_enter called, on a stack of its own, once this thread waits. */
HOST_IMPORT(start_thread) void host_start_thread(void *thread);

/* A channel carries text to and from a program. 0 is standard input. */
HOST_IMPORT(start_engine) int host_start_engine(void);
HOST_IMPORT(send) void host_send(int channel, const char *bytes, size_t length);
HOST_IMPORT(close) void host_close(int channel);

/* Never waits. The count of bytes, which may be 0, or -1 after the last. */
HOST_IMPORT(receive) int host_receive(int channel, char *bytes, size_t size);

/* Gives a file the permissions of another, if there is one. WASI knows of none. */
HOST_IMPORT(copy_permissions) void host_copy_permissions(const char *to, const char *from);
