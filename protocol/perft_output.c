#include "protocol/perft_output.h"

#include "src/notation/notation.h"

#include <inttypes.h>

static bool check_count(const Writer *writer, const PerftParams *params, uint64_t count,
                        Error *error) {
    if (perft_stopped(params) || writer_failure(writer))
        return error_set(error, "Stopped: perft did not finish");
    return count != PERFT_OVERFLOW ||
           error_set(error, "Overflow: perft %d is %" PRIu64 " or more", params->depth, count);
}

bool perft_print_by_depth(Writer *writer, const PerftParams *params, Error *error) {
    PerftParams level = *params;
    for (level.depth = 1; level.depth <= params->depth; level.depth++) {
        uint64_t count = perft_run(&level);
        if (!check_count(writer, &level, count, error))
            return false;
        writer_line(writer, "%d: %" PRIu64, level.depth, count);
    }
    writer_line(writer, "ok");
    return true;
}

static bool print_action(void *writer, Action action, uint64_t count) {
    writer_line(writer, "%s: %" PRIu64, notation_action(action).text, count);
    return !writer_failure(writer);
}

bool perft_print_by_action(Writer *writer, const PerftParams *params, Error *error) {
    PerftParams divided = *params;
    divided.divide = print_action;
    divided.context = writer;
    uint64_t total = perft_run(&divided);
    if (!check_count(writer, params, total, error))
        return false;
    writer_line(writer, "\nNodes searched: %" PRIu64 "\n", total);
    return true;
}
