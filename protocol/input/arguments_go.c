#include "protocol/input/arguments.h"

#include "protocol/input/words.h"
#include "src/perft/perft.h"

/* Longer times and deeper depths are cut to these, which leaves the search room to multiply. */
static const int64_t LONGEST_MS = 1000000000000;
enum { LARGEST_COUNT = 1000000 };

typedef enum { DEPTH, NODES, MOVE_TIME, TURNS_TO_GO, CLOCK, INCREMENT } LimitKind;

typedef struct {
    const char *name;
    LimitKind kind;
    Side side; /* of a clock or an increment */
} Limit;

static const Limit LIMITS[] = {
    {"depth", DEPTH, NORTH},           {"nodes", NODES, NORTH},    {"movetime", MOVE_TIME, NORTH},
    {"movestogo", TURNS_TO_GO, NORTH}, {"ntime", CLOCK, NORTH},    {"stime", CLOCK, SOUTH},
    {"wtime", CLOCK, NORTH},           {"btime", CLOCK, SOUTH},    {"p1time", CLOCK, NORTH},
    {"p2time", CLOCK, SOUTH},          {"ninc", INCREMENT, NORTH}, {"sinc", INCREMENT, SOUTH},
    {"winc", INCREMENT, NORTH},        {"binc", INCREMENT, SOUTH}, {"p1inc", INCREMENT, NORTH},
    {"p2inc", INCREMENT, SOUTH},
};

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
    if (value < low)
        return low;
    return value > high ? high : value;
}

/* A depth or a node count of 0 asks for the least search there is, not for an endless one. */
static void set_limit(GoArguments *go, const Limit *limit, int64_t value) {
    SearchLimits *limits = &go->limits;
    limits->has_clock |= limit->kind >= TURNS_TO_GO;
    switch (limit->kind) {
    case DEPTH:
        limits->depth = (int)clamp(value, 1, LARGEST_COUNT);
        break;
    case NODES:
        limits->nodes = (uint64_t)clamp(value, 1, INT64_MAX);
        break;
    case MOVE_TIME:
        limits->has_move_time = true;
        limits->move_time_ms = clamp(value, 0, LONGEST_MS);
        break;
    case TURNS_TO_GO:
        limits->turns_to_go = (int)clamp(value, 0, LARGEST_COUNT);
        break;
    case CLOCK:
        go->clock_ms[limit->side] = clamp(value, 0, LONGEST_MS);
        break;
    case INCREMENT:
        go->increment_ms[limit->side] = clamp(value, 0, LONGEST_MS);
        break;
    }
}

static bool take_limit(Span name, Span *rest, GoArguments *go, Error *error) {
    for (const Limit *limit = LIMITS; limit < LIMITS + sizeof LIMITS / sizeof *LIMITS; limit++) {
        if (!span_is(name, limit->name))
            continue;
        int64_t lowest = limit->kind >= CLOCK ? INT64_MIN : 0;
        int64_t value = 0;
        if (!words_number(rest, limit->name, lowest, INT64_MAX, &value, error))
            return false;
        set_limit(go, limit, value);
        return true;
    }
    return words_refuse(error, name, "go has no such limit");
}

bool arguments_go(Span *rest, Command *command, Error *error) {
    if (words_accept(rest, "perft")) {
        command->kind = COMMAND_GO_PERFT;
        return arguments_perft(rest, command, error);
    }
    GoArguments *go = &command->go;
    *go = (GoArguments){0};
    for (Span word; words_next(rest, &word);) {
        if (span_is(word, "infinite"))
            go->infinite = true;
        else if (span_is(word, "ponder"))
            go->ponder = true;
        else if (!take_limit(word, rest, go, error))
            return false;
    }
    const SearchLimits *limits = &go->limits;
    go->infinite |= !(limits->depth || limits->nodes || limits->has_move_time || limits->has_clock);
    return true;
}

bool arguments_perft(Span *rest, Command *command, Error *error) {
    int64_t depth = 0;
    bool valid = words_number(rest, "perft", 0, MAX_PERFT_DEPTH, &depth, error);
    command->depth = (int)depth;
    return valid;
}
