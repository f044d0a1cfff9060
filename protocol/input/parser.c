#include "protocol/input/parser.h"

#include "protocol/input/arguments.h"
#include "protocol/input/words.h"

typedef struct {
    const char *name;
    CommandKind kind;
    ArgumentParser *parse; /* NULL if it takes no arguments */
    const char *arguments, *purpose;
} Syntax;

static const Syntax GRAMMAR[] = {
    {"uci", COMMAND_UCI, NULL, "", "name the engine and list its options"},
    {"ugi", COMMAND_UGI, NULL, "", "the same, for the Universal Game Interface"},
    {"debug", COMMAND_DEBUG, arguments_debug, "on|off", "echo each command as it is run"},
    {"isready", COMMAND_IS_READY, NULL, "", "answer readyok"},
    {"setoption", COMMAND_SET_OPTION, arguments_set_option, "name N [value V]", "set an option"},
    {"ucinewgame", COMMAND_NEW_GAME, NULL, "", "forget what was learned; set startpos"},
    {"uginewgame", COMMAND_NEW_GAME, NULL, "", "the same"},
    {"position", COMMAND_POSITION, arguments_position, "startpos|kfen K [moves ...]",
     "set the game; K is a file or a string"},
    {"play", COMMAND_PLAY, arguments_play, "ACTIONS", "play actions, such as 6G7H x9J or pass"},
    {"undo", COMMAND_UNDO, arguments_steps, "[N]", "take steps back"},
    {"redo", COMMAND_REDO, arguments_steps, "[N]", "play them again"},
    {"phase", COMMAND_PHASE, arguments_phase, "[movement|battle]", "show or set the phase"},
    {"surrender", COMMAND_SURRENDER, arguments_surrender, "[north|south]", "give the game up"},
    {"meta", COMMAND_META, arguments_meta, "KEY TEXT", "set game_name, event, north or south"},
    {"save", COMMAND_SAVE, arguments_save, "FILE", "write the game as a KFEN document"},
    {"go", COMMAND_GO, arguments_go, "[depth|nodes|movetime N] ...",
     "search; also on clocks, or ponder"},
    {"stop", COMMAND_STOP, NULL, "", "end a search, perft or bench"},
    {"ponderhit", COMMAND_PONDER_HIT, NULL, "", "go on pondering under the limits"},
    {"perft", COMMAND_PERFT, arguments_perft, "N", "count sequences; go perft N: by action"},
    {"bench", COMMAND_BENCH, NULL, "", "search the built-in positions"},
    {"status", COMMAND_STATUS, NULL, "", "the mover, the phase, the turn's number"},
    {"victory", COMMAND_VICTORY, NULL, "", "whether and how the game has ended"},
    {"retreats", COMMAND_RETREATS, NULL, "", "the unit that owes a retreat"},
    {"legalmoves", COMMAND_LEGAL_MOVES, NULL, "", "the legal actions"},
    {"history", COMMAND_HISTORY, NULL, "", "the first position and the actions"},
    {"kfen", COMMAND_KFEN, NULL, "", "the position as a string"},
    {"rules", COMMAND_RULES, NULL, "", "the rule switches and the units"},
    {"query", COMMAND_QUERY, arguments_query, "p1turn|gameover|result", "UGI's questions"},
    {"network", COMMAND_NETWORK, NULL, "", "how many units are online and offline"},
    {"offline", COMMAND_OFFLINE, NULL, "", "the offline units"},
    {"lines", COMMAND_LINES, arguments_lines, "north|south", "a side's lit squares"},
    {"combat", COMMAND_COMBAT, arguments_combat, "SQUARE", "the sums of an attack on a unit"},
    {"captures", COMMAND_CAPTURES, NULL, "", "what the mover can destroy this turn"},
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

bool parser_read(Span line, Command *command, Error *error) {
    Span rest = line;
    Span word;
    words_next(&rest, &word);
    const Syntax *syntax = find_syntax(word);
    if (!syntax)
        return error_set(error, "Unknown command: %s%s", quote_span(word).text,
                         memchr(word.start, '\0', word.length)
                             ? " (it has NUL bytes, as UTF-16 does; send UTF-8)"
                             : "");
    /* A path would silently end there. */
    if (memchr(line.start, '\0', line.length))
        return error_set(error, "Invalid line: it holds a NUL byte");
    *command = (Command){.kind = syntax->kind, .line = line};
    if (syntax->parse && !syntax->parse(&rest, command, error))
        return false;
    if (!words_next(&rest, &word))
        return true;
    if (syntax->parse)
        error_set(error, "the form is %s %s", syntax->name, syntax->arguments);
    else
        error_set(error, "%s takes no arguments", syntax->name);
    return words_refuse(error, word, error->message);
}

void parser_write_help(Text *text) {
    for (const Syntax *syntax = GRAMMAR; syntax < GRAMMAR + SYNTAXES; syntax++)
        text_printf(text, "  %s %-*s %s\n", syntax->name,
                    HELP_COLUMN - 1 - (int)strlen(syntax->name), syntax->arguments,
                    syntax->purpose);
}
