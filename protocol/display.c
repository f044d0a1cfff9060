#include "protocol/display.h"

#include "search/eval/scorer.h"

static void write_cell(Text *text, Cell cell) {
    static const char *const grounds[] = {
        [TERRAIN_PLAIN] = " . ",         [TERRAIN_MOUNTAIN] = "###",
        [TERRAIN_PASS] = "( )",          [TERRAIN_FORTRESS] = "[ ]",
        [TERRAIN_NORTH_ARSENAL] = "{N}", [TERRAIN_SOUTH_ARSENAL] = "{s}"};
    const char *ground = grounds[cell.terrain];
    int middle = cell.occupied ? unit_letter(cell.side, cell.kind) : ground[1];
    text_printf(text, "%c%c%c", ground[0], middle, ground[2]);
}

static void write_board(Text *text, const Position *position) {
    Setup setup;
    position_describe(position, &setup);
    text_append_char(text, ' ');
    for (int column = 0; column < COLUMNS; column++)
        text_printf(text, "%3d", column + 1);
    text_append_char(text, '\n');
    for (int row = 0; row < ROWS; row++) {
        text_printf(text, "%c ", 'A' + row);
        for (int column = 0; column < COLUMNS; column++)
            write_cell(text, setup.cells[square_at(row, column)]);
        text_printf(text, " %c\n", 'A' + row);
    }
    text_append(text,
                "\n### mountain, ( ) pass, [ ] fortress, { } arsenal; North is in upper case\n"
                "I infantry, C cavalry, K cannon, W swift cannon, R relay, X swift relay\n\n");
}

bool display_board(Request *request) {
    static const CommandKind captions[] = {COMMAND_STATUS, COMMAND_VICTORY, COMMAND_RETREATS,
                                           COMMAND_OFFLINE, COMMAND_KFEN};
    write_board(&request->reply, session_position(request->session));
    for (size_t index = 0; index < sizeof captions / sizeof *captions; index++)
        queries_answer(request, captions[index]);
    return true;
}

bool display_evaluation(Request *request) {
    Session *session = request->session;
    const Position *position = session_position(session);
    if (session_game_is_over(session))
        return error_set(&request->error, "Cannot evaluate (the game is over)");
    Explanation explanation;
    explain_position(session_net(session), position, &explanation);
    text_printf(&request->reply, "%-24s %7s %7s %11s\n", "Term", "North", "South", "Difference");
    for (int index = 0; index < explanation.term_count; index++) {
        const int *value = explanation.terms[index].value;
        text_printf(&request->reply, "%-24s %7d %7d %+11d\n", explanation.terms[index].name,
                    value[NORTH], value[SOUTH], value[NORTH] - value[SOUTH]);
    }
    text_printf(&request->reply, "Evaluation: %+d for %s, the side to move (100 is one infantry)\n",
                explanation.total, side_title(position->turn.side));
    return true;
}
