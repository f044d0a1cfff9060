#include "src/base/line_reader.h"

#include "src/base/pattern.h"

#include <errno.h>
#include <unistd.h>

enum { WIDEST_UNIT = 4 };

void line_reader_destroy(LineReader *stream) {
    text_destroy(&stream->raw);
    text_destroy(&stream->line);
}

static bool fail(LineReader *stream, const char *reason) {
    stream->failed = true;
    return error_set(&stream->error, "line %zu: %s", stream->number + 1, reason);
}

LineReader line_reader_of(Span bytes) {
    LineReader stream = {.descriptor = -1, .drained = true};
    text_append_span(&stream.raw, bytes);
    if (stream.raw.failed)
        fail(&stream, "out of memory");
    return stream;
}

/* Reads until that many bytes are waiting. False if they never come. */
static bool await(LineReader *stream, size_t count) {
    Text *raw = &stream->raw;
    while (raw->length - stream->taken < count) {
        if (stream->drained || stream->failed)
            return false;
        if (count > STREAM_LINE_LIMIT)
            return fail(stream, "it is longer than 32 MiB");
        if (stream->taken) {
            raw->length -= stream->taken;
            memmove(raw->bytes, raw->bytes + stream->taken, raw->length + 1);
            stream->dropped += (int64_t)stream->taken;
            stream->taken = 0;
        }
        char chunk[65536];
        ssize_t got = read(stream->descriptor, chunk, sizeof chunk);
        if (got < 0 && errno != EINTR) {
            stream->failed = true;
            return error_set_system(&stream->error, "cannot be read", errno);
        }
        stream->drained = got == 0;
        text_append_span(raw, (Span){chunk, got > 0 ? (size_t)got : 0});
        if (raw->failed)
            return fail(stream, "out of memory");
    }
    return true;
}

/* '\n' or '\r' if that is the unit at this offset among the waiting bytes, or else 0. */
static char ending_at(const LineReader *stream, size_t offset) {
    const char *unit = stream->raw.bytes + stream->taken + offset;
    char low = unit[stream->encoding.low_byte];
    if (low != '\n' && low != '\r')
        return 0;
    for (size_t index = 0; index < stream->encoding.width; index++)
        if (index != stream->encoding.low_byte && unit[index])
            return 0;
    return low;
}

static bool read_line(LineReader *stream) {
    if (!stream->encoding.width) {
        await(stream, WIDEST_UNIT);
        stream->encoding = encoding_guess(text_span(&stream->raw));
    }
    size_t width = stream->encoding.width;
    if (stream->after_return && await(stream, width) && ending_at(stream, 0) == '\n')
        stream->taken += width;
    size_t length = 0;
    char ending = 0;
    while (await(stream, length + width) && !(ending = ending_at(stream, length)))
        length += width;
    if (!ending)
        length = stream->raw.length - stream->taken;
    if (stream->failed || (!ending && !length))
        return false;
    Span bytes = {stream->raw.bytes + stream->taken, length};
    stream->offset = stream->dropped + (int64_t)stream->taken;
    stream->taken += length + (ending ? width : 0);
    stream->terminated = ending;
    stream->after_return = ending == '\r';
    text_clear(&stream->line);
    if (encoding_decode_as(bytes, stream->encoding, &stream->line, &stream->error))
        return true;
    stream->undecodable = !stream->line.failed;
    return fail(stream, stream->error.message);
}

bool line_reader_next(LineReader *stream, Span *line) {
    if (!stream->repeat && !read_line(stream))
        return false;
    stream->repeat = false;
    stream->number++;
    *line = text_span(&stream->line);
    return true;
}

void line_reader_repeat(LineReader *stream) {
    stream->repeat = true;
    stream->number--;
}

bool line_is_remark(Span line) {
    static Pattern remark = {.source = "^\\s*+(?:$|[%#]|//|```)"};
    return pattern_match(&remark, line, NULL);
}
