#include "protocol/parser.h"

#include "protocol/args.h"
#include "src/base/pattern.h"
#include "src/book/deployment.h"
#include "src/notation/notation.h"
#include "src/perft/perft.h"
#include "src/record/document/document.h"

static bool parse_debug(Span *rest, Command *command, Error *error) {
    static const char *const states[] = {"on", "off", NULL};
    int state = 0;
    bool valid = args_choice(rest, "debug", states, &state, error);
    command->debug_on = state == 0;
    return valid;
}

static bool parse_set_option(Span *rest, Command *command, Error *error) {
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
    for (*setup = 0; *setup < deployment_count(); ++*setup)
        if (span_is(name, deployment_name(*setup)))
            return true;
    return args_refuse(error, name, "setup takes a name that setups lists");
}

static bool parse_position(Span *rest, Command *command, Error *error) {
    enum { STARTPOS, KFEN, FEN, SETUP };
    static const char *const origins[] = {"startpos", "kfen", "fen", "setup", NULL};
    PositionArguments *position = &command->position;
    *position = (PositionArguments){span_of(""), -1, span_of("")};
    int origin = 0;
    if (!args_choice(rest, "position", origins, &origin, error))
        return false;
    if (origin == SETUP && !take_setup(rest, &position->setup, error))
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

static bool parse_play(Span *rest, Command *command, Error *error) {
    command->actions = args_take_all(rest);
    return command->actions.length ||
           args_refuse(error, command->actions, "play takes one or more actions");
}

static bool parse_preview(Span *rest, Command *command, Error *error) {
    return args_next(rest, &command->actions) ||
           args_refuse(error, command->actions, "preview takes one action");
}

static bool parse_steps(Span *rest, Command *command, Error *error) {
    const char *name = command->kind == COMMAND_UNDO ? "undo" : "redo";
    int64_t steps = 1;
    bool valid = !args_left(*rest) || args_number(rest, name, 0, INT32_MAX, &steps, error);
    command->steps = (size_t)steps;
    return valid;
}

static bool parse_phase(Span *rest, Command *command, Error *error) {
    static const char *const phases[] = {"movement", "battle", NULL};
    if (!args_left(*rest))
        return true;
    int phase = 0;
    bool valid = args_choice(rest, "phase", phases, &phase, error);
    command->kind = COMMAND_SET_PHASE;
    command->battle = phase == 1;
    return valid;
}

static bool take_side(Span *rest, const char *what, Command *command, Error *error) {
    static const char *const sides[] = {[NORTH] = "north", [SOUTH] = "south", NULL};
    int side = 0;
    command->side.given = args_choice(rest, what, sides, &side, error);
    command->side.value = (Side)side;
    return command->side.given;
}

static bool parse_surrender(Span *rest, Command *command, Error *error) {
    command->side.given = false;
    return !args_left(*rest) || take_side(rest, "surrender", command, error);
}

static bool parse_lines(Span *rest, Command *command, Error *error) {
    return take_side(rest, "lines", command, error);
}

static bool parse_meta(Span *rest, Command *command, Error *error) {
    Span key;
    command->meta.tag = args_next(rest, &key) ? document_tag_of_key(key) : NULL;
    if (!command->meta.tag)
        return args_refuse(error, key, "meta takes game_name, event, north or south");
    command->meta.text = args_take_all(rest);
    return true;
}

static bool parse_save(Span *rest, Command *command, Error *error) {
    command->path = span_unquote(args_take_all(rest));
    return command->path.length || args_refuse(error, command->path, "save takes a file");
}

static bool parse_query(Span *rest, Command *command, Error *error) {
    static const char *const queries[] = {[QUERY_P1_TURN] = "p1turn",
                                          [QUERY_GAME_OVER] = "gameover",
                                          [QUERY_RESULT] = "result",
                                          NULL};
    int query = 0;
    bool valid = args_choice(rest, "query", queries, &query, error);
    command->query = (Query)query;
    return valid;
}

static bool parse_square(Span *rest, Command *command, Error *error) {
    Span word;
    if (!args_next(rest, &word))
        return args_refuse(error, word, "combat takes a square");
    return notation_read_square(word, &command->square, error) ||
           args_refuse(error, word, error->message);
}

static bool parse_legal_moves(Span *rest, Command *command, Error *error) {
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
    return find_limit(word) || span_is(word, "infinite") || span_is(word, "ponder") ||
           span_is(word, "searchmoves");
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

static bool parse_perft(Span *rest, Command *command, Error *error) {
    int64_t depth = 0;
    bool valid = args_number(rest, "perft", 0, MAX_PERFT_DEPTH, &depth, error);
    command->depth = (int)depth;
    return valid;
}

static bool parse_go(Span *rest, Command *command, Error *error) {
    if (args_accept(rest, "perft")) {
        command->kind = COMMAND_GO_PERFT;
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

static bool parse_deploy(Span *rest, Command *command, Error *error) {
    if (!take_side(rest, "deploy", command, error))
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

typedef struct {
    const char *name;
    CommandKind kind;
    /* Takes what it understands off `rest`, and may refine the kind. NULL for no arguments. */
    bool (*parse)(Span *rest, Command *command, Error *error);
    const char *arguments, *purpose;
} Syntax;

static const Syntax GRAMMAR[] = {
    {"uci", COMMAND_UCI, NULL, "", "name the engine and list its options"},
    {"ugi", COMMAND_UGI, NULL, "", "the same, for the Universal Game Interface"},
    {"debug", COMMAND_DEBUG, parse_debug, "on|off", "echo each command as it is run"},
    {"isready", COMMAND_IS_READY, NULL, "", "answer readyok"},
    {"setoption", COMMAND_SET_OPTION, parse_set_option, "name N [value V]", "set an option"},
    {"ucinewgame", COMMAND_NEW_GAME, NULL, "", "forget what was learned; set startpos"},
    {"uginewgame", COMMAND_NEW_GAME, NULL, "", "the same"},
    {"position", COMMAND_POSITION, parse_position, "ORIGIN [moves ...]",
     "startpos, kfen FILE|STRING or setup NAME"},
    {"setups", COMMAND_SETUPS, NULL, "", "the names of the published deployments"},
    {"play", COMMAND_PLAY, parse_play, "ACTIONS", "play actions, such as 6G7H x9J or pass"},
    {"undo", COMMAND_UNDO, parse_steps, "[N]", "take steps back"},
    {"redo", COMMAND_REDO, parse_steps, "[N]", "play them again"},
    {"phase", COMMAND_PHASE, parse_phase, "[movement|battle]", "show or set the phase"},
    {"surrender", COMMAND_SURRENDER, parse_surrender, "[north|south]", "give the game up"},
    {"draw", COMMAND_DRAW, NULL, "", "end the game by agreement"},
    {"meta", COMMAND_META, parse_meta, "KEY TEXT", "set game_name, event, north or south"},
    {"save", COMMAND_SAVE, parse_save, "FILE", "write a KFEN document, or a .pgn"},
    {"overwrite", COMMAND_OVERWRITE, parse_save, "FILE", "the same, whatever the file holds"},
    {"go", COMMAND_GO, parse_go, "[depth|nodes|movetime|mate N] ...",
     "search; also clocks, ponder, searchmoves"},
    {"stop", COMMAND_STOP, NULL, "", "end a search, perft or bench"},
    {"ponderhit", COMMAND_PONDER_HIT, NULL, "", "go on pondering under the limits"},
    {"perft", COMMAND_PERFT, parse_perft, "N", "count sequences; go perft N: by action"},
    {"bench", COMMAND_BENCH, NULL, "", "search the built-in positions"},
    {"status", COMMAND_STATUS, NULL, "", "the mover, the phase, the turn's number"},
    {"victory", COMMAND_VICTORY, NULL, "", "whether and how the game has ended"},
    {"retreats", COMMAND_RETREATS, NULL, "", "the unit that owes a retreat"},
    {"legalmoves", COMMAND_LEGAL_MOVES, parse_legal_moves, "[SQUARE]",
     "the legal actions, or those of a square"},
    {"units", COMMAND_UNITS, NULL, "", "every unit and its state"},
    {"last", COMMAND_LAST, NULL, "", "what the last action did"},
    {"preview", COMMAND_PREVIEW, parse_preview, "ACTION", "what an action would do"},
    {"history", COMMAND_HISTORY, NULL, "", "the first position and the actions"},
    {"kfen", COMMAND_KFEN, NULL, "", "the position as a string"},
    {"rules", COMMAND_RULES, NULL, "", "the rule switches and the units"},
    {"query", COMMAND_QUERY, parse_query, "p1turn|gameover|result", "UGI's questions"},
    {"network", COMMAND_NETWORK, NULL, "", "how many units are online and offline"},
    {"offline", COMMAND_OFFLINE, NULL, "", "the offline units"},
    {"lines", COMMAND_LINES, parse_lines, "north|south", "a side's lit squares"},
    {"combat", COMMAND_COMBAT, parse_square, "SQUARE", "the sums of an attack on a unit"},
    {"captures", COMMAND_CAPTURES, NULL, "", "what the mover can destroy this turn"},
    {"threats", COMMAND_THREATS, NULL, "", "what the other side could do next"},
    {"deploy", COMMAND_DEPLOY, parse_deploy, "north|south [nodes|movetime N]",
     "place an army on this map"},
    {"d", COMMAND_DISPLAY, NULL, "", "draw the board"},
    {"eval", COMMAND_EVAL, NULL, "", "the evaluation, term by term"},
    {"help", COMMAND_HELP, NULL, "", "this list"},
    {"quit", COMMAND_QUIT, NULL, "", "exit"},
};

enum { SYNTAXES = sizeof GRAMMAR / sizeof *GRAMMAR, HELP_COLUMN = 37 };

static const Syntax *find_syntax(Span name) {
    for (int index = 0; index < SYNTAXES; index++)
        if (span_is(name, GRAMMAR[index].name))
            return &GRAMMAR[index];
    return NULL;
}

/* Within a line a carriage return is white space, but not if a command follows it. */
static bool holds_next_line(Span line) {
    Span part;
    span_next_field(&line, '\r', &part);
    for (Span word; span_next_field(&line, '\r', &part);)
        if (args_next(&part, &word) && find_syntax(word))
            return true;
    return false;
}

bool parser_read(Span line, Command *command, Error *error) {
    Span rest = line;
    Span word;
    args_next(&rest, &word);
    const Syntax *syntax = find_syntax(word);
    if (!syntax)
        return error_set(error, "Unknown command: %s%s", quote_span(word).text,
                         memchr(word.start, '\0', word.length)
                             ? " (it has NUL bytes, as UTF-16 does; send UTF-8)"
                             : "");
    /* A path would silently end there. */
    if (memchr(line.start, '\0', line.length))
        return error_set(error, "Invalid line: it holds a NUL byte");
    if (holds_next_line(span_trim(line)))
        return error_set(error,
                         "Invalid line: a bare carriage return ends no line; use LF or CRLF");
    *command = (Command){.kind = syntax->kind, .line = line};
    if (syntax->parse && !syntax->parse(&rest, command, error))
        return false;
    if (!args_next(&rest, &word))
        return true;
    if (syntax->parse)
        error_set(error, "the form is %s %s", syntax->name, syntax->arguments);
    else
        error_set(error, "%s takes no arguments", syntax->name);
    return args_refuse(error, word, error->message);
}

void parser_write_help(Text *text) {
    for (const Syntax *syntax = GRAMMAR; syntax < GRAMMAR + SYNTAXES; syntax++)
        text_printf(text, "  %s %-*s %s\n", syntax->name,
                    HELP_COLUMN - 1 - (int)strlen(syntax->name), syntax->arguments,
                    syntax->purpose);
}
