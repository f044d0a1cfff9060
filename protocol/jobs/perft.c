#include "protocol/jobs/perft.h"

#include "src/format/notation.h"

#include <inttypes.h>

static bool is_cut_short(const Writer *writer, const atomic_bool *stop) {
    return (stop && atomic_load(stop)) || writer_failure(writer);
}

bool perft_print_by_depth(Writer *writer, const GameKernel *kernel, const Position *position,
                          int depth, const atomic_bool *stop) {
    for (int level = 1; level <= depth; level++) {
        uint64_t count = kernel->perft(position, level, stop);
        if (is_cut_short(writer, stop))
            return false;
        writer_line(writer, "%d: %" PRIu64, level, count);
    }
    writer_line(writer, "ok");
    return true;
}

bool perft_print_by_action(Writer *writer, const GameKernel *kernel, const Position *position,
                           int depth, const atomic_bool *stop) {
    ActionList list = {0};
    if (depth > 0)
        kernel->list_actions(position, &list);
    uint64_t total = depth > 0 ? 0 : 1;
    for (int index = 0; index < list.count; index++) {
        Position child = *position;
        kernel->play(&child, list.actions[index]);
        uint64_t count = kernel->perft(&child, depth - 1, stop);
        if (is_cut_short(writer, stop))
            return false;
        writer_line(writer, "%s: %" PRIu64, notation_action(list.actions[index]).text, count);
        total += count;
    }
    writer_line(writer, "\nNodes searched: %" PRIu64 "\n", total);
    return true;
}
