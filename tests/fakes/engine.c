#include "src/base/random.h"
#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/notation/rule_text.h"
#include "tests/fakes/fake.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static int number_in(const char *text) {
    return (int)strtol(text, NULL, 10);
}

/* What follows the prefix, or NULL. */
static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) ? NULL : text + strlen(prefix);
}

void fake_say(const Fake *fake, const char *format, ...) {
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    text_append(&line, fake->flags.crlf ? "\r\n" : "\n");
    for (Span rest = text_span(&line); rest.length;) {
        size_t piece = fake->flags.split ? (rest.length + 1) / 2 : rest.length;
        fwrite(rest.start, 1, piece, stdout);
        fflush(stdout);
        rest = span_after(rest, piece);
        if (fake->flags.split)
            poll(NULL, 0, 1);
    }
    text_destroy(&line);
}

static void identify(const Fake *fake) {
    fake_say(fake, "id name Fake");
    if (!fake->flags.plain && !fake->flags.no_options) {
        fake_say(fake, "option name Seed type spin default 0 min 0 max 2147483647");
        fake_say(fake, "option name TurnLimit type spin default 0 min 0 max 1000000");
        fake_say(
            fake,
            "option name Rules type combo default standard var standard var pykrieg var debord");
        fake_say(fake, "option name HouseRules type string default <empty>");
        fake_say(fake, "option name Clear Hash type button");
        if (!fake->flags.one_action)
            fake_say(fake, "option name BestMove type combo default turn var action var turn");
    }
    fake_say(fake, "uciok");
}

static bool set_option(Fake *fake, const char *setting) {
    Error error;
    const char *value = after(setting, "name Seed value ");
    if (value)
        return number_parse_unsigned(span_of(value), &fake->seed);
    if ((value = after(setting, "name Rules value ")))
        return rule_text_read_preset(span_of(value), &fake->rules, &error);
    if ((value = after(setting, "name HouseRules value ")))
        return rule_text_read_house_rules(span_of(value), &fake->rules, &error);
    if ((value = after(setting, "name BestMove value ")))
        fake->whole_turn = !strcmp(value, "turn");
    return value || after(setting, "name TurnLimit value ") || after(setting, "name Clear Hash");
}

static bool plays_omitted(const Fake *fake, const Game *game) {
    for (size_t step = 0; step < game_step_count(game); step++)
        if (fake_omits(fake, game_steps(game)[step]))
            return true;
    return false;
}

static void set_position(Fake *fake, const char *arguments) {
    const char *moves = strstr(arguments, " moves ");
    const char *kfen = after(arguments, "kfen ");
    Error error = {"Invalid move: it is omitted"};
    Game *game = kfen ? kfen_read((Span){kfen, moves ? (size_t)(moves - kfen) : strlen(kfen)},
                                  rules_of_choice(fake->rules), &error)
                      : deployment_start_game(fake->rules);
    if (!game || (moves && !notation_play(game, span_of(moves + strlen(" moves ")), &error)) ||
        (!fake->flags.lenient && plays_omitted(fake, game))) {
        fake_say(fake, "error %s", error.message);
        game_destroy(game);
        return;
    }
    game_destroy(fake->game);
    fake->game = game;
}

static void search(const Fake *fake) {
    Position position = *game_position(fake->game);
    Side side = position.turn.side;
    Text answer = {0};
    ActionList list;
    do {
        fake_list_actions(fake, &position, &list);
        if (!list.count)
            break;
        Random random = {position_key(&position) ^ random_mix(fake->seed) ^ position.turn.number};
        Action action = list.actions[random_below(&random, list.count)];
        position_play(&position, action);
        text_printf(&answer, "%s%s", answer.length ? "," : "", notation_action(action).text);
    } while (fake->whole_turn && position.turn.side == side);
    poll(NULL, 0, number_in(fake->flags.delay));
    int lead = bits_count(position.armies[side].alive) -
               bits_count(position.armies[side_other(side)].alive);
    fake_say(fake, "info depth 1 nodes 1 score cp %d", 100 * lead);
    fake_say(fake, "bestmove %s", answer.length ? answer.bytes : "(none)");
    text_destroy(&answer);
}

static void go(Fake *fake, const char *limits) {
    const char *depth = after(limits, "perft ");
    bool has_clock = strstr(limits, "ntime") || strstr(limits, "stime");
    if (strchr(limits, '-') || (fake->flags.plain && (has_clock || depth)) ||
        (depth && !strcmp(fake->flags.perft, "depths")))
        fake_say(fake, "error Invalid value: %s", limits);
    else if (depth && !strcmp(fake->flags.perft, "late"))
        fake->late_depth = number_in(depth);
    else if (depth)
        fake_perft(fake, number_in(depth));
    else
        search(fake);
}

/* The commands beyond protocol 1.0. False if this is none of them. */
static bool answer_query(const Fake *fake, const char *command, const char *arguments) {
    bool by_depths = !strcmp(fake->flags.perft, "depths");
    Text reply = {0};
    if (!strcmp(command, "perft") && by_depths) {
        fake_perft(fake, number_in(arguments));
        return true;
    }
    if (!strcmp(command, "kfen") && !by_depths) {
        kfen_write(&reply, game_position(fake->game));
    } else if (!strcmp(command, "legalmoves")) {
        ActionList list;
        fake_list_actions(fake, game_position(fake->game), &list);
        notation_write_actions(&reply, list.actions, (size_t)list.count, ' ');
    } else {
        return false;
    }
    fake_say(fake, "%s %s", command, reply.length ? reply.bytes : "none");
    text_destroy(&reply);
    return true;
}

static void answer(Fake *fake, const char *command, const char *arguments) {
    if (!strcmp(command, "uci")) {
        identify(fake);
    } else if (!strcmp(command, "isready")) {
        fake_say(fake, "readyok");
        if (fake->late_depth)
            fake_perft(fake, fake->late_depth);
        fake->late_depth = 0;
    } else if (!strcmp(command, "setoption")) {
        if (!fake->flags.no_options && (fake->flags.plain || !set_option(fake, arguments)))
            fake_say(fake, "error Invalid option: %s", arguments);
    } else if (!strcmp(command, "ucinewgame") || !strcmp(command, "position")) {
        set_position(fake, arguments);
    } else if (!strcmp(command, "go")) {
        go(fake, arguments);
    } else if (strcmp(command, "stop") != 0 &&
               (fake->flags.plain || !answer_query(fake, command, arguments))) {
        fake_say(fake, "error Unknown command: %s", command);
    }
}

static bool read_flag(Flags *flags, const char *argument) {
    const struct {
        const char *prefix, **value;
    } known[] = {{"--fault=", &flags->fault},
                 {"--on=", &flags->on},
                 {"--at=", &flags->at},
                 {"--delay=", &flags->delay},
                 {"--pid-file=", &flags->pid_file},
                 {"--omit=", &flags->omit},
                 {"--perft=", &flags->perft},
                 {"--one-action", &flags->one_action},
                 {"--plain", &flags->plain},
                 {"--no-options", &flags->no_options},
                 {"--split", &flags->split},
                 {"--crlf", &flags->crlf},
                 {"--stubborn", &flags->stubborn},
                 {"--lenient", &flags->lenient}};
    for (size_t index = 0; index < sizeof known / sizeof *known; index++) {
        const char *value = after(argument, known[index].prefix);
        if (value) {
            *known[index].value = value;
            return true;
        }
    }
    return false;
}

static void prepare_process(const Flags *flags) {
    static const int polite_signals[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    if (flags->stubborn)
        for (size_t index = 0; index < sizeof polite_signals / sizeof *polite_signals; index++)
            signal(polite_signals[index], SIG_IGN);
    FILE *file = flags->pid_file ? fopen(flags->pid_file, "a") : NULL;
    if (file) {
        fprintf(file, "%d\n", (int)getpid());
        fclose(file);
    }
}

static void serve(Fake *fake) {
    char *line = NULL;
    int until_fault = number_in(fake->flags.at);
    for (size_t size = 0; getline(&line, &size, stdin) > 0 && !after(line, "quit");) {
        line[strcspn(line, "\n")] = '\0';
        char *arguments = line + strcspn(line, " ");
        if (*arguments)
            *arguments++ = '\0';
        if (!fake->flags.fault || strcmp(line, fake->flags.on) != 0 || --until_fault)
            answer(fake, line, arguments);
        else if (!fake_commit_fault(fake))
            fake_say(fake, "error no such fault: %s", fake->flags.fault);
    }
    free(line);
}

int main(int count, char **arguments) {
    Fake fake = {.flags = {.on = "go", .at = "1", .delay = "0", .perft = "plain"}};
    for (int index = 1; index < count; index++) {
        if (!read_flag(&fake.flags, arguments[index])) {
            fprintf(stderr, "no such flag: %s\n", arguments[index]);
            return 2;
        }
    }
    prepare_process(&fake.flags);
    fake.whole_turn = !fake.flags.plain && !fake.flags.one_action;
    fake.game = deployment_start_game(fake.rules);
    serve(&fake);
    if (fake.flags.stubborn)
        fake_hang();
    game_destroy(fake.game);
    return 0;
}
