#include "src/platform/stream.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

/* FNV-1a, 64 bits. */
uint64_t stream_fingerprint(int descriptor) {
    uint64_t hash = 14695981039346656037U;
    char chunk[16384];
    for (ptrdiff_t count; (count = stream_read(descriptor, chunk, sizeof chunk)) > 0;)
        for (ptrdiff_t index = 0; index < count; index++)
            hash = (hash ^ (uint8_t)chunk[index]) * 1099511628211U;
    return hash;
}

void stream_close(int descriptor) {
    close(descriptor);
}

bool stream_flush_stdout(Error *error) {
    if (fflush(stdout) != 0)
        return error_set_system(error, "standard output", errno);
    return !ferror(stdout) || error_set(error, "standard output: a write failed");
}

bool stream_print(const Text *text, Error *error) {
    if (fwrite(text_string(text), 1, text->length, stdout) != text->length)
        return error_set_system(error, "standard output", errno);
    return stream_flush_stdout(error);
}
