/* `d`: the board for a person, in 80 columns of ASCII. */
#include "protocol/commands/handlers.h"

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

bool handle_display(Request *request) {
    static Handler *const captions[] = {handle_status, handle_victory, handle_retreats,
                                        handle_offline, handle_kfen};
    write_board(&request->reply, session_position(request->session));
    for (size_t index = 0; index < sizeof captions / sizeof *captions; index++)
        captions[index](request);
    return true;
}
