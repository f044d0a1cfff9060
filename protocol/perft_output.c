#include "protocol/perft_output.h"

#include "src/notation/notation.h"

#include <inttypes.h>

static bool check_count(const Writer *writer, const PerftOrder *order, uint64_t count,
                        Error *error) {
    if (perft_is_stopped(&order->aids) || writer_failure(writer))
        return error_set(error, "Stopped: perft did not finish");
    return count != PERFT_OVERFLOW ||
           error_set(error, "Overflow: perft %d is %" PRIu64 " or more", order->depth, count);
}

bool perft_print_by_depth(Writer *writer, const PerftOrder *order, Error *error) {
    PerftOrder level = *order;
    for (level.depth = 1; level.depth <= order->depth; level.depth++) {
        uint64_t count = perft_team_count(&level, (PerftListener){0});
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

bool perft_print_by_action(Writer *writer, const PerftOrder *order, Error *error) {
    uint64_t total = perft_team_count(order, (PerftListener){print_action, writer});
    if (!check_count(writer, order, total, error))
        return false;
    writer_line(writer, "\nNodes searched: %" PRIu64 "\n", total);
    return true;
}
