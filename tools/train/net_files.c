#include "tools/train/net_files.h"

#include "src/base/checksum.h"
#include "src/platform/folder.h"

bool net_at(const char *path, Net **net, Error *error) {
    FileStatus status = file_status(path);
    bool vacant = status.kind == FILE_MISSING || (status.kind == FILE_REGULAR && !status.size);
    *net = vacant ? NULL : net_load(path, error);
    return vacant || *net || error_set(error, "%s; it is left as it is", error->message);
}

uint32_t net_checksum(const Net *net) {
    return net ? checksum_of((Span){(const char *)&net->weights, sizeof net->weights}) +
                     (uint32_t)net->turns
               : 0;
}

bool net_replace(const char *path, uint32_t expected, const Net *net, Error *error) {
    Net *present = NULL;
    bool unchanged = net_at(path, &present, error) &&
                     (net_checksum(present) == expected ||
                      error_set(error, "%s: another program has changed it, so it is left as it is",
                                quote_path(path).text));
    net_destroy(present);
    return unchanged && net_save(net, path, error);
}
