#include "tools/play/view/board_view.h"

#include <stdio.h>

/* The first six are in the order of Terrain, and the next three in that of a set of sides. */
typedef enum {
    SYMBOL_PLAIN,
    SYMBOL_MOUNTAIN,
    SYMBOL_PASS,
    SYMBOL_FORTRESS,
    SYMBOL_NORTH_ARSENAL,
    SYMBOL_SOUTH_ARSENAL,
    SYMBOL_NORTH_LINE,
    SYMBOL_SOUTH_LINE,
    SYMBOL_BOTH_LINES,
    SYMBOL_CURSOR,
    SYMBOL_SELECTED,
    SYMBOL_DESTINATION,
    SYMBOL_RETREAT,
    SYMBOL_OFFLINE,
    SYMBOL_TARGET,
    SYMBOL_MOVED,
    SYMBOL_ATTACKED,
    SYMBOL_ARRIVED,
    SYMBOL_LEFT,
    SYMBOLS
} Symbol;

static const struct {
    const char *ascii, *unicode;
    Hue hue;
} LOOKS[SYMBOLS] = {
    [SYMBOL_PLAIN] = {".", "·", HUE_PLAIN},         [SYMBOL_MOUNTAIN] = {"^", "▲", HUE_GROUND},
    [SYMBOL_PASS] = {"%", "∩", HUE_GROUND},         [SYMBOL_FORTRESS] = {"#", "▣", HUE_GROUND},
    [SYMBOL_NORTH_ARSENAL] = {"A", "◆", HUE_NORTH}, [SYMBOL_SOUTH_ARSENAL] = {"a", "◇", HUE_SOUTH},
    [SYMBOL_NORTH_LINE] = {"+", "+", HUE_NORTH},    [SYMBOL_SOUTH_LINE] = {"-", "◦", HUE_SOUTH},
    [SYMBOL_BOTH_LINES] = {"=", "⊕", HUE_BOTH},     [SYMBOL_CURSOR] = {"<", "◂", HUE_PLAIN},
    [SYMBOL_SELECTED] = {"&", "&", HUE_CHOICE},     [SYMBOL_DESTINATION] = {"o", "□", HUE_CHOICE},
    [SYMBOL_RETREAT] = {"!", "!", HUE_CHOICE},      [SYMBOL_OFFLINE] = {"?", "?", HUE_PLAIN},
    [SYMBOL_TARGET] = {"$", "×", HUE_CHOICE},       [SYMBOL_MOVED] = {"'", "'", HUE_PLAIN},
    [SYMBOL_ATTACKED] = {"@", "†", HUE_PLAIN},      [SYMBOL_ARRIVED] = {"*", "*", HUE_PLAIN},
    [SYMBOL_LEFT] = {"~", "~", HUE_PLAIN},
};

void board_view_init(BoardView *board, const PlaySession *session) {
    const Position *position = play_position(session);
    *board = (BoardView){.position = position,
                         .summary = summary_of_last_turn(session, NULL),
                         .ascii = session->options->ascii,
                         .flipped = session->flipped,
                         .cursor = NO_SQUARE,
                         .selected = NO_SQUARE};
    position_describe(position, &board->setup);
    for (Side side = NORTH; side <= SOUTH; side++)
        board->lit[side] = position_lit_squares(position, side);
    if (play_awaits_person(session))
        board->targets = play_targets(position);
}

static const char *look_of(Symbol symbol, bool ascii) {
    return ascii ? LOOKS[symbol].ascii : LOOKS[symbol].unicode;
}

static Glyph glyph_of(const BoardView *board, Symbol symbol) {
    Glyph glyph = {.hue = LOOKS[symbol].hue};
    /* Lines cover half the board, and must not drown the units. */
    if (symbol == SYMBOL_PLAIN || (symbol >= SYMBOL_NORTH_LINE && symbol <= SYMBOL_BOTH_LINES))
        glyph.weight = WEIGHT_DIM;
    else if (symbol > SYMBOL_FORTRESS)
        glyph.weight = WEIGHT_BOLD;
    snprintf(glyph.text, sizeof glyph.text, "%s", look_of(symbol, board->ascii));
    return glyph;
}

static uint32_t flag(Symbol symbol, bool present) {
    return present ? bit((int)symbol) : 0;
}

/* The signs from SYMBOL_CURSOR on that apply; the lower matter more. */
static uint32_t find_marks(const BoardView *board, Square square) {
    const Position *position = board->position;
    Cell cell = board->setup.cells[square];
    uint32_t marks = flag(SYMBOL_CURSOR, square == board->cursor) |
                     flag(SYMBOL_DESTINATION,
                          square != board->cursor && bitboard_has(&board->destinations, square));
    if (!cell.occupied)
        return marks | flag(SYMBOL_ATTACKED, square == board->summary.attacked) |
               flag(SYMBOL_LEFT, bitboard_has(&board->summary.left, square));
    UnitInfo unit;
    position_unit_at(position, square, &unit);
    bool owes_retreat = square == position->turn.must_retreat;
    marks |= flag(SYMBOL_SELECTED, square == board->selected && !owes_retreat) |
             flag(SYMBOL_RETREAT, owes_retreat) | flag(SYMBOL_OFFLINE, !unit.online) |
             flag(SYMBOL_ATTACKED, square == board->summary.attacked && !unit.moved);
    if (cell.side == position->turn.side)
        return marks | flag(SYMBOL_MOVED, unit.moved);
    return marks | flag(SYMBOL_TARGET, bitboard_has(&board->targets, square)) |
           flag(SYMBOL_ARRIVED, bitboard_has(&board->summary.arrived, square));
}

/* All that there is to show of a square, the most important first. Returns how many. */
static int list_glyphs(const BoardView *board, Square square, Glyph *glyphs) {
    Cell cell = board->setup.cells[square];
    uint32_t marks = find_marks(board, square);
    int lines = bitboard_has(&board->lit[NORTH], square) | bitboard_has(&board->lit[SOUTH], square)
                                                               << 1;
    Symbol ground = (Symbol)cell.terrain;
    Symbol line = lines ? (Symbol)(SYMBOL_NORTH_LINE + lines - 1) : SYMBOL_PLAIN;
    int count = 0;
    if (cell.occupied) {
        glyphs[count++] = (Glyph){{unit_letter(cell.side, cell.kind)},
                                  cell.side == NORTH ? HUE_NORTH : HUE_SOUTH,
                                  bits_have(marks, SYMBOL_OFFLINE) ? WEIGHT_NORMAL : WEIGHT_BOLD};
    } else {
        glyphs[count++] = glyph_of(board, ground == SYMBOL_PLAIN ? line : ground);
    }
    FOR_EACH_BIT (symbol, marks)
        glyphs[count++] = glyph_of(board, (Symbol)symbol);
    if (ground == SYMBOL_MOUNTAIN || (cell.occupied && ground != SYMBOL_PLAIN))
        glyphs[count++] = glyph_of(board, ground);
    else if (ground != SYMBOL_PLAIN && lines)
        glyphs[count++] = glyph_of(board, line);
    return count;
}

void board_view_cell(const BoardView *board, Square square, int width, Glyph *glyphs) {
    Glyph listed[SYMBOLS];
    int count = list_glyphs(board, square, listed);
    /* The first mark goes to the right of the unit, the second to its left. */
    static const int narrow[] = {0, 1};
    static const int wide[WIDEST_CELL] = {2, 0, 1, 3};
    for (int column = 0; column < width; column++) {
        int index = width == NARROWEST_CELL ? narrow[column] : wide[column];
        glyphs[column] = index < count ? listed[index] : (Glyph){.text = " "};
    }
}

void board_view_write_ruler(Text *text, int width, bool flipped) {
    bool narrow = width == NARROWEST_CELL;
    text_printf(text, "%*s", ROW_LABEL_WIDTH + !narrow, "");
    for (int column = 0; column < COLUMNS; column += 1 + narrow) {
        int room = column == COLUMNS - 1 ? 0 : (1 + narrow) * width;
        text_printf(text, "%-*d", room, 1 + square_column(board_view_square(flipped, 0, column)));
    }
}

void board_view_write_legend(Text *text, bool ascii) {
    static const struct {
        Symbol symbol;
        const char *meaning;
    } entries[] = {
        {SYMBOL_CURSOR, "cursor"},           {SYMBOL_SELECTED, "picked up"},
        {SYMBOL_TARGET, "can be hit"},       {SYMBOL_DESTINATION, "can go here"},
        {SYMBOL_ATTACKED, "attacked"},       {SYMBOL_RETREAT, "must retreat"},
        {SYMBOL_LEFT, "just left"},          {SYMBOL_ARRIVED, "just came"},
        {SYMBOL_OFFLINE, "offline"},         {SYMBOL_MOVED, "has moved"},
        {SYMBOL_FORTRESS, "fortress"},       {SYMBOL_PASS, "pass"},
        {SYMBOL_NORTH_ARSENAL, "N arsenal"}, {SYMBOL_SOUTH_ARSENAL, "S arsenal"},
        {SYMBOL_BOTH_LINES, "both lines"},   {SYMBOL_MOUNTAIN, "mountain"},
        {SYMBOL_NORTH_LINE, "North line"},   {SYMBOL_SOUTH_LINE, "South line"},
    };
    for (size_t index = 0; index < sizeof entries / sizeof *entries; index += 2)
        text_printf(text, "%s %-11s%s %s\n", look_of(entries[index].symbol, ascii),
                    entries[index].meaning, look_of(entries[index + 1].symbol, ascii),
                    entries[index + 1].meaning);
    text_append(text, "I infantry   C cavalry\nK W cannon   R X relay\n");
}

int board_view_color(Hue hue) {
    /* North is blue and South red, as in the pictures. */
    static const int colors[HUES] = {[HUE_PLAIN] = -1, [HUE_NORTH] = 4,  [HUE_SOUTH] = 1,
                                     [HUE_BOTH] = 5,   [HUE_GROUND] = 3, [HUE_CHOICE] = 2};
    return colors[hue];
}
