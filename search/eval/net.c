#include "search/eval/net.h"

#include "src/platform/file.h"
#include "src/platform/file_writer.h"
#include "src/platform/memory.h"

#include <math.h>

static Net shipped;

#ifdef __wasm__
bool net_set_shipped(Span bytes, Error *error) {
    return net_decode(bytes, &shipped, error);
}
#else
extern const Span embedded_marengo_net;

/* It cannot fail, since the build has checked it. */
__attribute__((constructor)) static void decode_shipped(void) {
    Error error;
    if (!net_decode(embedded_marengo_net, &shipped, &error))
        abort();
}
#endif

const Net *net_shipped(void) {
    return &shipped;
}

Net *net_create(void) {
    return memory_aligned(1, sizeof(Net));
}

void net_destroy(Net *net) {
    memory_free(net);
}

Net *net_load(const char *path, Error *error) {
    Text bytes = {0};
    Net *net = file_read_bytes(path, MAX_NET_BYTES, &bytes, error) ? net_create() : NULL;
    if (net && !net_decode(text_span(&bytes), net, error)) {
        error_prefix(error, "%s: ", quote_path(path).text);
        net_destroy(net);
        net = NULL;
    }
    text_destroy(&bytes);
    return net;
}

bool net_save(const Net *net, const char *path, Error *error) {
    Text bytes = {0};
    net_encode(net, &bytes);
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
