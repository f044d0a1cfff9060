#include "tools/compare/difference.h"

#include "src/base/pattern.h"

void difference_write_line(Text *report, GameLine at) {
    text_printf(report, "  From:  %s\n  Moves: ", at.kfen ? at.kfen : "startpos");
    text_append_span(report, at.moves.length ? at.moves : span_of("(none)"));
    text_append_char(report, '\n');
}

/* Leaves the text empty if the engine gives nothing that is fit to print. */
static bool ask_kfen(ComparedEngine *engine, Text *kfen, Error *error) {
    static Pattern printable = {.source = "^[ -~]++$"};
    Answer answer = compared_kfen(engine, kfen, error);
    if (!pattern_match(&printable, text_span(kfen), NULL))
        text_clear(kfen);
    return answer != ANSWER_TROUBLE;
}

/* For engines that cannot say where they are. */
static void write_own_kfen(Text *report, GameLine at, const CompareOptions *options) {
    MarengoGame *game = marengo_game_new(at.kfen, rules_preset_name(options->rules.preset),
                                         options->house_rules, NULL);
    SCOPED(char) *moves = span_copy(at.moves);
    char *kfen = marengo_play(game, moves, NULL) ? marengo_kfen(game) : NULL;
    text_append(report, kfen ? kfen : "(unknown: neither engine has the command `kfen`)");
    marengo_free(kfen);
    marengo_game_free(game);
}

/* The rows and the side to move: engines spell the other fields in several ways. */
static bool show_same_board(const Text *a, const Text *b) {
    static Pattern board = {.source = "^(?:[^/]*+/){20}."};
    Match match;
    size_t length =
        pattern_match(&board, text_span(a), &match) ? match.groups[0].length : a->length;
    return !strncmp(text_string(a), text_string(b), length);
}

static void write_kfens(Text *report, const Text kfens[ENGINES], GameLine at,
                        const CompareOptions *options) {
    const char *a = text_string(&kfens[0]);
    const char *b = text_string(&kfens[1]);
    if (*a && *b && strcmp(a, b) != 0) {
        text_printf(report, "  KFEN in A: %s\n  KFEN in B: %s\n", a, b);
        return;
    }
    text_printf(report, "  KFEN:  %s", *a ? a : b);
    if (!*a && !*b)
        write_own_kfen(report, at, options);
    text_append_char(report, '\n');
}

/* Plays an action on the engine that does not list it, and says what came of that. */
static bool cross_check(ComparedEngine *other, GameLine at, const char *action, const Text *before,
                        Text *report, Error *error) {
    Answer answer = compared_set_position(other, at, action, error);
    if (answer == ANSWER_NO)
        text_printf(report, "%c refuses it: %s", other->letter, error->message);
    if (answer != ANSWER_YES)
        return answer == ANSWER_NO;
    SCOPED(Text) after = {0};
    bool sound = ask_kfen(other, &after, error);
    bool ignored = after.length && !strcmp(text_string(&after), text_string(before));
    text_printf(report, "%c %s", other->letter, ignored ? "ignores it" : "accepts it all the same");
    return sound;
}

static bool write_extras(ComparedEngine engines[ENGINES], int side, GameLine at,
                         const Text *their_kfen, Text *report, Error *error) {
    const Counts *ours = &engines[side].counts;
    const Counts *theirs = &engines[!side].counts;
    bool sound = true;
    for (size_t index = 0; sound && (index = counts_next_extra(ours, theirs, index)) < ours->size;
         index++) {
        const char *action = ours->rows[index].action;
        text_printf(report, "  Only in %c: %s (", engines[side].letter, action);
        if (index && !strcmp(action, ours->rows[index - 1].action))
            text_append(report, "listed once too often");
        else
            sound = cross_check(&engines[!side], at, action, their_kfen, report, error);
        text_append(report, ")\n");
    }
    return sound;
}

bool difference_describe(ComparedEngine engines[ENGINES], GameLine at, Text *report, bool *diverged,
                         Error *error) {
    Text kfens[ENGINES] = {{0}};
    bool sound = true;
    for (int side = 0; sound && side < ENGINES; side++)
        sound = compared_set_position(&engines[side], at, NULL, error) != ANSWER_TROUBLE &&
                ask_kfen(&engines[side], &kfens[side], error);
    *diverged = kfens[0].length && kfens[1].length && !show_same_board(&kfens[0], &kfens[1]);
    if (sound) {
        write_kfens(report, kfens, at, engines[0].options);
        difference_write_line(report, at);
    }
    if (*diverged)
        text_printf(report, "  The boards differ: the engines %s differently.\n",
                    at.moves.length ? "played the way here" : "set this position up");
    for (int side = 0; sound && side < ENGINES; side++)
        sound = write_extras(engines, side, at, &kfens[!side], report, error);
    for (int side = 0; side < ENGINES; side++)
        text_destroy(&kfens[side]);
    return sound;
}
