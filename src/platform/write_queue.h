/* Bytes that wait until a pipe can take them. */
#pragma once

#include "src/base/text.h"

/* All zeros is empty. */
typedef struct {
    Text bytes;
    size_t sent;
} WriteQueue;

static inline Span write_queue_rest(const WriteQueue *queue) {
    return span_after(text_span(&queue->bytes), queue->sent);
}

static inline void write_queue_take(WriteQueue *queue, size_t count) {
    queue->sent += count;
    if (queue->sent == queue->bytes.length) {
        text_clear(&queue->bytes);
        queue->sent = 0;
    }
}
