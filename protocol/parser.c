#include "protocol/parser.h"

#include "protocol/args.h"
#include "src/base/pattern.h"
#include "src/book/deployment.h"
#include "src/notation/notation.h"
#include "src/perft/perft.h"
#include "src/record/document/document.h"

bool parse_debug(Span *rest, Command *command, Error *error) {
    int state = args_choice(rest, "debug", "on off", error);
    command->debug_on = state == 0;
    return state >= 0;
}

bool parse_set_option(Span *rest, Command *command, Error *error) {
    if (!args_accept(rest, "name"))
        return error_set(error, "Invalid option: %s (the form is setoption name N [value V])",
                         args_left(*rest) ? quote_span(span_trim(*rest)).text : "<empty>");
    Span name;
    args_split_at(rest, "value", &name);
    return options_read_setting(name, args_take_all(rest), &command->option, error);
}

/* The source ends at its closing quotation mark, or else before the word `moves`. No action holds
 * a dot or a slash, so a `moves` before such a word is part of a path. */
static Span take_source(Span *rest) {
    static Pattern quoted = {.source = "^\\s*([\"'])(.*?)\\1(?=\\s|$)"};
    static Pattern keyword = {.source = "(?i)(?<!\\S)moves(?!\\S)(?!\\s++[^\\s./]*+[./])"};
    Match match;
    if (pattern_take(&quoted, rest, &match))
        return match.groups[2];
    if (!pattern_match(&keyword, *rest, &match))
        return args_take_all(rest);
    Span source = {rest->start, (size_t)(match.groups[0].start - rest->start)};
    *rest = span_after(*rest, source.length);
    return span_trim(source);
}

static bool take_setup(Span *rest, int *setup, Error *error) {
    Span name;
    args_next(rest, &name);
    *setup = deployment_find(quote_span(name).text);
    return *setup >= 0 || args_refuse(error, name, "setup takes a name that setups lists");
}

bool parse_position(Span *rest, Command *command, Error *error) {
    enum { STARTPOS, KFEN, FEN, SETUP };
    PositionArguments *position = &command->position;
    *position = (PositionArguments){span_of(""), -1, span_of("")};
    int origin = args_choice(rest, "position", "startpos kfen fen setup", error);
    if (origin < 0 || (origin == SETUP && !take_setup(rest, &position->setup, error)))
        return false;
    if (origin == KFEN || origin == FEN) {
        position->source = take_source(rest);
        if (!position->source.length)
            return args_refuse(error, position->source, "kfen takes a file or a KFEN string");
    }
    if (args_accept(rest, "moves"))
        position->moves = args_take_all(rest);
    return true;
}

bool parse_play(Span *rest, Command *command, Error *error) {
    command->actions = args_take_all(rest);
    return command->actions.length ||
           args_refuse(error, command->actions, "play takes one or more actions");
}

bool parse_preview(Span *rest, Command *command, Error *error) {
    return args_next(rest, &command->actions) ||
           args_refuse(error, command->actions, "preview takes one action");
}

bool parse_steps(Span *rest, Command *command, Error *error) {
    int64_t steps = 1;
    bool valid = !args_left(*rest) || args_number(rest, command->name, 0, INT32_MAX, &steps, error);
    command->steps = (size_t)steps;
    return valid;
}

bool parse_phase(Span *rest, Command *command, Error *error) {
    command->waits = command->phase.given = args_left(*rest);
    if (!command->phase.given)
        return true;
    int phase = args_choice(rest, "phase", "movement battle", error);
    command->phase.battle = phase == 1;
    return phase >= 0;
}

bool parse_side(Span *rest, Command *command, Error *error) {
    int side = args_choice(rest, command->name, "north south", error);
    command->side.given = true;
    command->side.value = side == 0 ? NORTH : SOUTH;
    return side >= 0;
}

bool parse_surrender(Span *rest, Command *command, Error *error) {
    command->side.given = false;
    return !args_left(*rest) || parse_side(rest, command, error);
}

bool parse_meta(Span *rest, Command *command, Error *error) {
    Span key;
    command->meta.tag = args_next(rest, &key) ? document_tag_of_key(key) : NULL;
    if (!command->meta.tag)
        return args_refuse(error, key, "meta takes game_name, event, north or south");
    command->meta.text = args_take_all(rest);
    return true;
}

bool parse_save(Span *rest, Command *command, Error *error) {
    command->path = span_unquote(args_take_all(rest));
    return command->path.length || args_refuse(error, command->path, "save takes a file");
}

bool parse_query(Span *rest, Command *command, Error *error) {
    command->query = args_choice(rest, "query", "p1turn gameover result", error);
    return command->query >= 0;
}

bool parse_square(Span *rest, Command *command, Error *error) {
    Span word;
    if (!args_next(rest, &word))
        return args_refuse(error, word, "combat takes a square");
    return notation_read_square(word, &command->square, error) ||
           args_refuse(error, word, error->message);
}

bool parse_legal_moves(Span *rest, Command *command, Error *error) {
    command->square = NO_SQUARE;
    return !args_left(*rest) || parse_square(rest, command, error);
}

/* Longer times and deeper depths are cut to these, which leaves the search room to multiply. */
static const int64_t LONGEST_MS = 1000000000000;
enum { LARGEST_COUNT = 1000000 };

typedef enum { DEPTH, NODES, MATE, MOVE_TIME, TURNS_TO_GO, CLOCK, INCREMENT } LimitKind;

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
    {"p2inc", INCREMENT, SOUTH},       {"mate", MATE, NORTH},
};

/* A count of 0 asks for the least search there is, not for an endless one. */
static void set_limit(GoArguments *go, const Limit *limit, int64_t value) {
    SearchLimits *limits = &go->limits;
    go->speaks_of_clocks |= limit->kind >= TURNS_TO_GO;
    switch (limit->kind) {
    case DEPTH:
        limits->depth = (int)int64_clamp(value, 1, LARGEST_COUNT);
        break;
    case NODES:
        limits->nodes = (uint64_t)int64_clamp(value, 1, INT64_MAX);
        break;
    case MATE:
        limits->mate = (int)int64_clamp(value, 1, LARGEST_COUNT);
        break;
    case MOVE_TIME:
        limits->has_move_time = true;
        limits->move_time_ms = int64_clamp(value, 0, LONGEST_MS);
        break;
    case TURNS_TO_GO:
        limits->turns_to_go = (int)int64_clamp(value, 0, LARGEST_COUNT);
        break;
    case CLOCK:
        go->has_clock[limit->side] = true;
        go->clock_ms[limit->side] = int64_clamp(value, 0, LONGEST_MS);
        break;
    case INCREMENT:
        go->increment_ms[limit->side] = int64_clamp(value, 0, LONGEST_MS);
        break;
    }
}

static const Limit *find_limit(Span name) {
    for (const Limit *limit = LIMITS; limit < LIMITS + sizeof LIMITS / sizeof *LIMITS; limit++)
        if (span_is(name, limit->name))
            return limit;
    return NULL;
}

static bool take_limit(Span name, Span *rest, GoArguments *go, Error *error) {
    const Limit *limit = find_limit(name);
    if (!limit)
        return args_refuse(error, name, "go has no such limit");
    int64_t lowest = limit->kind >= CLOCK ? INT64_MIN : 0;
    int64_t value = 0;
    if (!args_number(rest, limit->name, lowest, INT64_MAX, &value, error))
        return false;
    set_limit(go, limit, value);
    return true;
}

static bool is_go_keyword(Span word) {
    return find_limit(word) || span_find(word, "infinite ponder searchmoves") >= 0;
}

/* The tokens run up to the next keyword. */
static bool take_search_moves(Span keyword, Span *rest, GoArguments *go, Error *error) {
    if (go->search_moves.length)
        return args_refuse(error, keyword, "go takes one list of them");
    const char *start = rest->start;
    for (Span after = *rest, word; args_next(&after, &word) && !is_go_keyword(word);)
        *rest = after;
    go->search_moves = (Span){start, (size_t)(rest->start - start)};
    return go->search_moves.length ||
           args_refuse(error, go->search_moves, "searchmoves takes one or more tokens");
}

bool parse_perft(Span *rest, Command *command, Error *error) {
    int64_t depth = 0;
    bool valid = args_number(rest, "perft", 0, MAX_PERFT_DEPTH, &depth, error);
    command->depth = (int)depth;
    return valid;
}

bool parse_go(Span *rest, Command *command, Error *error) {
    if (args_accept(rest, "perft")) {
        command->name = "go perft";
        return parse_perft(rest, command, error);
    }
    GoArguments *go = &command->go;
    *go = (GoArguments){.search_moves = span_of("")};
    for (Span word; args_next(rest, &word);) {
        if (span_is(word, "infinite"))
            go->infinite = true;
        else if (span_is(word, "ponder"))
            go->ponder = true;
        else if (span_is(word, "searchmoves") ? !take_search_moves(word, rest, go, error)
                                              : !take_limit(word, rest, go, error))
            return false;
    }
    go->infinite |= !limits_any(&go->limits) && !go->speaks_of_clocks;
    return true;
}

bool parse_deploy(Span *rest, Command *command, Error *error) {
    if (!parse_side(rest, command, error))
        return false;
    Side side = command->side.value;
    GoArguments go = {0};
    for (Span word; args_next(rest, &word);) {
        if (!span_is(word, "nodes") && !span_is(word, "movetime"))
            return args_refuse(error, word, "deploy's limits are nodes and movetime");
        if (!take_limit(word, rest, &go, error))
            return false;
    }
    command->deploy = (DeployRequest){.side = side,
                                      .nodes = go.limits.nodes,
                                      .move_time_ms = go.limits.move_time_ms,
                                      .has_move_time = go.limits.has_move_time};
    return true;
}
