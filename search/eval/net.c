#include "search/eval/net.h"

#include "src/base/checksum.h"
#include "src/platform/file.h"
#include "src/platform/file_writer.h"
#include "src/platform/memory.h"

#include <math.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a net is stored as it lies in memory");

#define MAGIC "MarengoN"

enum { MAX_NET_BYTES = 16 << 20 };

typedef struct {
    char magic[sizeof MAGIC - 1];
    uint32_t version, checksum; /* the sum is of the Net that follows */
} Header;

extern const Span embedded_marengo_net;

static Net shipped;

static bool has_header(Span bytes) {
    return bytes.length >= sizeof(Header) && memcmp(bytes.start, MAGIC, strlen(MAGIC)) == 0;
}

static bool net_decode(Span bytes, Net *net, Error *error) {
    Header header;
    if (!has_header(bytes))
        return error_set(error, "not a Marengo net");
    memcpy(&header, bytes.start, sizeof header);
    bytes = span_after(bytes, sizeof header);
    if (header.version != NET_VERSION)
        return error_set(error, "a net of version %lu, and this engine reads version %d",
                         (unsigned long)header.version, NET_VERSION);
    if (bytes.length != sizeof *net)
        return error_set(error, "the net is %s",
                         bytes.length < sizeof *net ? "cut short" : "too long");
    if (checksum_of(bytes) != header.checksum)
        return error_set(error, "the net is damaged: its checksum is wrong");
    memcpy(net, bytes.start, sizeof *net);
    const Calibration *calibration = &net->calibration;
    return (calibration->infantry > 0 && calibration->win_middle >= 0 &&
            calibration->win_spread > 0) ||
           error_set(error, "the net is not calibrated");
}

/* After a change of NET_VERSION the embedded file does not fit. The net is then all zeros, so that
 * the trainer can run and make a new one. */
__attribute__((constructor)) static void decode_shipped(void) {
    Error error;
    if (!net_decode(embedded_marengo_net, &shipped, &error))
        shipped.calibration = (Calibration){1, 1, 1};
}

const Net *net_shipped(void) {
    return &shipped;
}

Net *net_create(Error *error) {
    Net *net = memory_zeroed(alignof(Net), sizeof *net);
    if (!net)
        error_set(error, "out of memory");
    return net;
}

void net_destroy(Net *net) {
    memory_free(net);
}

Net *net_load(const char *path, Error *error) {
    Text bytes = {0};
    Net *net = file_read_bytes(path, MAX_NET_BYTES, &bytes, error) ? net_create(error) : NULL;
    if (net && !net_decode(text_span(&bytes), net, error)) {
        error_prefix(error, "%s: ", quote_path(path).text);
        net_destroy(net);
        net = NULL;
    }
    text_destroy(&bytes);
    return net;
}

bool net_is_at(const char *path) {
    Text bytes = {0};
    Error error;
    bool is_net =
        file_read_bytes(path, MAX_NET_BYTES, &bytes, &error) && has_header(text_span(&bytes));
    text_destroy(&bytes);
    return is_net;
}

bool net_save(const Net *net, const char *path, Error *error) {
    Span weights = {(const char *)net, sizeof *net};
    Header header = {.version = NET_VERSION, .checksum = checksum_of(weights)};
    memcpy(header.magic, MAGIC, sizeof header.magic);
    Text bytes = {0};
    text_append_span(&bytes, (Span){(const char *)&header, sizeof header});
    text_append_span(&bytes, weights);
    bool saved = file_write_atomic(path, text_span(&bytes), error);
    text_destroy(&bytes);
    return saved;
}

double calibration_win_chance(Calibration calibration, int score) {
    return 1 / (1 + exp((double)(calibration.win_middle - score) / calibration.win_spread));
}

void net_chances(const Net *net, int score, int wdl[3]) {
    wdl[0] = (int)lround(1000 * calibration_win_chance(net->calibration, score));
    wdl[2] = int_min((int)lround(1000 * calibration_win_chance(net->calibration, -score)),
                     1000 - wdl[0]);
    wdl[1] = 1000 - wdl[0] - wdl[2];
}
