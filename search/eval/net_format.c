#include "search/eval/net_format.h"

#include "src/base/checksum.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "weights are stored as they lie in memory");

#define MAGIC "MarengoN"

enum { TRAILER_BYTES = 64 }; /* the calibration, and zeros */

typedef struct {
    char magic[sizeof MAGIC - 1];
    uint32_t version, checksum; /* the sum is of all that follows */
} Preamble;

static const char *const INPUTS[] = {INPUT_SETS};

/* Version 2 is version 3 without a header, since every net had this one. */
static const char VERSION_2_HEADER[] =
    "inputs fights\ncommon_traits 8\nunit_traits 25\narmy_traits 22\nmove_traits 16\n"
    "unit_neurons 64\nunit_outputs 32\nhead_neurons 64\npolicy_neurons 32\npolicy_outputs 32\n";

int net_newest_inputs(void) {
    return sizeof INPUTS / sizeof *INPUTS - 1;
}

bool net_begins(Span bytes) {
    return bytes.length >= strlen(MAGIC) && memcmp(bytes.start, MAGIC, strlen(MAGIC)) == 0;
}

void net_describe(const Net *net, Text *text) {
    text_printf(text, "inputs %s\nturns %lld\n", INPUTS[net->inputs], (long long)net->turns);
    for (int size = 0; size < SIZES; size++)
        text_printf(text, "%s %d\n", shape_size_name(size), net->shape.sizes[size]);
}

static bool read_entry(Span key, Span value, Net *net, Error *error) {
    if (span_is(key, "inputs")) {
        for (net->inputs = net_newest_inputs(); net->inputs >= 0; net->inputs--)
            if (span_is(value, INPUTS[net->inputs]))
                return true;
        return error_set(error, "the net has the inputs '%s', which this build does not make",
                         quote_span(value).text);
    }
    int64_t number = 0;
    if (!number_parse(value, 0, INT64_MAX / 2, &number))
        return error_set(error, "the net's %s is not a count", quote_span(key).text);
    if (span_is(key, "turns")) {
        net->turns = number;
        return true;
    }
    for (int size = 0; size < SIZES; size++)
        if (span_is(key, shape_size_name(size))) {
            int most = shape_of_build().sizes[size];
            net->shape.sizes[size] = (int)number;
            return number <= most || error_set(error, "the net has %s %lld, and this build only %d",
                                               shape_size_name(size), (long long)number, most);
        }
    return error_set(error, "the net has %s, which this build lacks", quote_span(key).text);
}

static bool read_header(Span header, Net *net, Error *error) {
    for (Span key, value = {"", 0}; span_next_word(&header, " \n", &key); value.length = 0) {
        span_next_word(&header, " \n", &value);
        if (!read_entry(key, value, net, error))
            return false;
    }
    for (int index = 0; index < TENSORS; index++) {
        Tensor tensor = shape_tensor(&net->shape, index);
        if (tensor.kind == DENSE && (!tensor.count || tensor.dimensions[tensor.rank - 2] % 2))
            return error_set(error, "the net's %s has no valid size", tensor.name);
    }
    return true;
}

static size_t stored_bytes(const Shape *shape) {
    size_t words = 0;
    for (int index = 0; index < TENSORS; index++)
        words += shape_tensor(shape, index).count;
    return words * sizeof(int16_t) + TRAILER_BYTES;
}

/* Visits the runs of bytes in Weights that a net of some shape stores, in their order. */
static void visit_runs(const Shape *shape, void (*visit)(void *context, size_t offset, size_t size),
                       void *context) {
    Shape whole = shape_of_build();
    for (int index = 0; index < TENSORS; index++) {
        Tensor stored = shape_tensor(shape, index);
        Tensor held = shape_tensor(&whole, index);
        size_t width = (size_t)tensor_width(&stored);
        size_t rows = stored.kind == DENSE ? 2 : 1;
        for (size_t row = 0; row * width < stored.count; row += rows) {
            size_t word = held.first + tensor_word(&held, tensor_row_in(&held, &stored, row), 0);
            visit(context, word * sizeof(int16_t), rows * width * sizeof(int16_t));
        }
    }
}

typedef struct {
    Span rest;
    Net *net;
} Reading;

static void read_run(void *context, size_t offset, size_t size) {
    Reading *reading = context;
    memcpy((char *)&reading->net->weights + offset, reading->rest.start, size);
    reading->rest = span_after(reading->rest, size);
}

bool net_decode(Span bytes, Net *net, Error *error) {
    Preamble preamble;
    if (!net_begins(bytes))
        return error_set(error, "not a Marengo net");
    if (bytes.length < sizeof preamble)
        return error_set(error, "the net is cut short");
    memcpy(&preamble, bytes.start, sizeof preamble);
    if (preamble.version < 2 || preamble.version > NET_VERSION)
        return error_set(error, "a net of version %lu, and this build reads versions 2 to %d",
                         (unsigned long)preamble.version, NET_VERSION);
    bytes = span_after(bytes, sizeof preamble);
    Reading reading = {bytes, net};
    Span header = span_of(VERSION_2_HEADER);
    if (preamble.version > 2 &&
        (!span_next_field(&reading.rest, '\0', &header) || !reading.rest.start))
        return error_set(error, "the net is cut short");

    memset(net, 0, sizeof *net);
    bool intact = checksum_of(bytes) == preamble.checksum;
    bool described = read_header(header, net, error);
    if (described && reading.rest.length != stored_bytes(&net->shape))
        return error_set(error, "the net is %s",
                         reading.rest.length < stored_bytes(&net->shape) ? "cut short"
                                                                         : "too long");
    if (!intact)
        return error_set(error, "the net is damaged: its checksum is wrong");
    if (!described)
        return false;
    visit_runs(&net->shape, read_run, &reading);
    const Calibration *calibration =
        memcpy(&net->calibration, reading.rest.start, sizeof *calibration);
    return (calibration->infantry > 0 && calibration->win_middle >= 0 &&
            calibration->win_spread > 0) ||
           error_set(error, "the net is not calibrated");
}

typedef struct {
    Text *bytes;
    const Net *net;
} Writing;

static void write_run(void *context, size_t offset, size_t size) {
    const Writing *writing = context;
    text_append_span(writing->bytes, (Span){(const char *)&writing->net->weights + offset, size});
}

void net_encode(const Net *net, Text *bytes) {
    Text body = {0};
    char trailer[TRAILER_BYTES] = {0};
    memcpy(trailer, &net->calibration, sizeof net->calibration);
    net_describe(net, &body);
    text_append_char(&body, '\0');
    visit_runs(&net->shape, write_run, &(Writing){&body, net});
    text_append_span(&body, (Span){trailer, sizeof trailer});

    Preamble preamble = {.version = NET_VERSION, .checksum = checksum_of(text_span(&body))};
    memcpy(preamble.magic, MAGIC, sizeof preamble.magic);
    text_append_span(bytes, (Span){(const char *)&preamble, sizeof preamble});
    text_append_span(bytes, text_span(&body));
    text_destroy(&body);
}
