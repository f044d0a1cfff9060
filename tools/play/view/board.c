#include "tools/play/view/board.h"

#include "src/game/army.h"
#include "src/game/combat.h"
#include "src/game/network.h"
#include "tools/play/view/words.h"

#include <stdio.h>

/* The first six are in the order of Terrain, and the next three in that of a set of sides. */
typedef enum {
    SIGN_PLAIN,
    SIGN_MOUNTAIN,
    SIGN_PASS,
    SIGN_FORTRESS,
    SIGN_NORTH_ARSENAL,
    SIGN_SOUTH_ARSENAL,
    SIGN_NORTH_LINE,
    SIGN_SOUTH_LINE,
    SIGN_BOTH_LINES,
    SIGN_CURSOR,
    SIGN_HELD,
    SIGN_DESTINATION,
    SIGN_RETREAT,
    SIGN_OFFLINE,
    SIGN_TARGET,
    SIGN_MOVED,
    SIGN_STRUCK,
    SIGN_ARRIVED,
    SIGN_LEFT,
    SIGNS
} Sign;

static const struct {
    const char *ascii, *unicode;
    Ink ink;
} LOOKS[SIGNS] = {
    [SIGN_PLAIN] = {".", "·", INK_PLAIN},         [SIGN_MOUNTAIN] = {"^", "▲", INK_GROUND},
    [SIGN_PASS] = {"%", "∩", INK_GROUND},         [SIGN_FORTRESS] = {"#", "▣", INK_GROUND},
    [SIGN_NORTH_ARSENAL] = {"A", "◆", INK_NORTH}, [SIGN_SOUTH_ARSENAL] = {"a", "◇", INK_SOUTH},
    [SIGN_NORTH_LINE] = {"+", "+", INK_NORTH},    [SIGN_SOUTH_LINE] = {"-", "◦", INK_SOUTH},
    [SIGN_BOTH_LINES] = {"=", "⊕", INK_BOTH},     [SIGN_CURSOR] = {"<", "◂", INK_PLAIN},
    [SIGN_HELD] = {"&", "&", INK_CHOICE},         [SIGN_DESTINATION] = {"o", "□", INK_CHOICE},
    [SIGN_RETREAT] = {"!", "!", INK_CHOICE},      [SIGN_OFFLINE] = {"?", "?", INK_PLAIN},
    [SIGN_TARGET] = {"$", "×", INK_CHOICE},       [SIGN_MOVED] = {"'", "'", INK_PLAIN},
    [SIGN_STRUCK] = {"@", "†", INK_PLAIN},        [SIGN_ARRIVED] = {"*", "*", INK_PLAIN},
    [SIGN_LEFT] = {"~", "~", INK_PLAIN},
};

void board_init(Board *board, const Table *table) {
    const Position *position = table_position(table);
    *board = (Board){.position = position,
                     .recap = recap_last_turn(table, NULL),
                     .ascii = table->options->ascii,
                     .cursor = NO_SQUARE,
                     .held = NO_SQUARE};
    position_describe(position, &board->setup);
    for (Side side = NORTH; side <= SOUTH; side++)
        network_lit_squares(position, side, &board->lit[side]);
    if (table_awaits_person(table) && !position->turn.attack_spent)
        board->targets = combat_targets(position, side_other(position->turn.side));
}

static const char *look_of(Sign sign, bool ascii) {
    return ascii ? LOOKS[sign].ascii : LOOKS[sign].unicode;
}

static Glyph glyph_of(const Board *board, Sign sign) {
    Glyph glyph = {.ink = LOOKS[sign].ink};
    /* Lines cover half the board, and must not drown the units. */
    if (sign == SIGN_PLAIN || (sign >= SIGN_NORTH_LINE && sign <= SIGN_BOTH_LINES))
        glyph.weight = WEIGHT_DIM;
    else if (sign > SIGN_FORTRESS)
        glyph.weight = WEIGHT_BOLD;
    snprintf(glyph.text, sizeof glyph.text, "%s", look_of(sign, board->ascii));
    return glyph;
}

static uint32_t flag(Sign sign, bool present) {
    return present ? bit((int)sign) : 0;
}

/* The signs from SIGN_CURSOR on that apply; the lower matter more. */
static uint32_t find_marks(const Board *board, Square square) {
    const Position *position = board->position;
    Cell cell = board->setup.cells[square];
    uint32_t marks = flag(SIGN_CURSOR, square == board->cursor) |
                     flag(SIGN_DESTINATION,
                          square != board->cursor && bitboard_has(&board->destinations, square));
    if (!cell.occupied)
        return marks | flag(SIGN_STRUCK, square == board->recap.struck) |
               flag(SIGN_LEFT, bitboard_has(&board->recap.left, square));
    const Army *army = &position->armies[cell.side];
    UnitSet unit = army_at(army, square);
    bool owes_retreat = square == position->turn.must_retreat;
    marks |= flag(SIGN_HELD, square == board->held && !owes_retreat) |
             flag(SIGN_RETREAT, owes_retreat) | flag(SIGN_OFFLINE, !(army->online & unit)) |
             flag(SIGN_STRUCK, square == board->recap.struck && !(position->moved & unit));
    if (cell.side == position->turn.side)
        return marks | flag(SIGN_MOVED, position->moved & unit);
    return marks | flag(SIGN_TARGET, board->targets & unit) |
           flag(SIGN_ARRIVED, bitboard_has(&board->recap.arrived, square));
}

/* All that there is to show of a square, the most important first. Returns how many. */
static int list_glyphs(const Board *board, Square square, Glyph *glyphs) {
    Cell cell = board->setup.cells[square];
    uint32_t marks = find_marks(board, square);
    int lines = bitboard_has(&board->lit[NORTH], square) | bitboard_has(&board->lit[SOUTH], square)
                                                               << 1;
    Sign ground = (Sign)cell.terrain;
    Sign line = lines ? (Sign)(SIGN_NORTH_LINE + lines - 1) : SIGN_PLAIN;
    int count = 0;
    if (cell.occupied) {
        glyphs[count++] = (Glyph){{unit_letter(cell.side, cell.kind)},
                                  cell.side == NORTH ? INK_NORTH : INK_SOUTH,
                                  bits_have(marks, SIGN_OFFLINE) ? WEIGHT_USUAL : WEIGHT_BOLD};
    } else {
        glyphs[count++] = glyph_of(board, ground == SIGN_PLAIN ? line : ground);
    }
    FOR_EACH_BIT (sign, marks)
        glyphs[count++] = glyph_of(board, (Sign)sign);
    if (ground == SIGN_MOUNTAIN || (cell.occupied && ground != SIGN_PLAIN))
        glyphs[count++] = glyph_of(board, ground);
    else if (ground != SIGN_PLAIN && lines)
        glyphs[count++] = glyph_of(board, line);
    return count;
}

void board_cell(const Board *board, Square square, int width, Glyph *glyphs) {
    Glyph listed[SIGNS];
    int count = list_glyphs(board, square, listed);
    /* The first mark goes to the right of the unit, the second to its left. */
    static const int narrow[] = {0, 1};
    static const int wide[WIDEST_CELL] = {2, 0, 1, 3};
    for (int column = 0; column < width; column++) {
        int index = width == NARROWEST_CELL ? narrow[column] : wide[column];
        glyphs[column] = index < count ? listed[index] : (Glyph){.text = " "};
    }
}

void board_write_ruler(Text *text, int width) {
    bool narrow = width == NARROWEST_CELL;
    text_printf(text, "%*s", ROW_LABEL_WIDTH + !narrow, "");
    for (int column = 1; column < COLUMNS; column += 1 + narrow)
        text_printf(text, "%-*d", narrow ? 2 * width : width, column);
    text_printf(text, "%d", COLUMNS);
}

void board_write_legend(Text *text, bool ascii) {
    static const struct {
        Sign sign;
        const char *meaning;
    } entries[] = {
        {SIGN_CURSOR, "cursor"},           {SIGN_HELD, "picked up"},
        {SIGN_TARGET, "can be hit"},       {SIGN_DESTINATION, "can go here"},
        {SIGN_STRUCK, "attacked"},         {SIGN_RETREAT, "must retreat"},
        {SIGN_LEFT, "just left"},          {SIGN_ARRIVED, "just came"},
        {SIGN_OFFLINE, "offline"},         {SIGN_MOVED, "has moved"},
        {SIGN_FORTRESS, "fortress"},       {SIGN_PASS, "pass"},
        {SIGN_NORTH_ARSENAL, "N arsenal"}, {SIGN_SOUTH_ARSENAL, "S arsenal"},
        {SIGN_BOTH_LINES, "both lines"},   {SIGN_MOUNTAIN, "mountain"},
        {SIGN_NORTH_LINE, "North line"},   {SIGN_SOUTH_LINE, "South line"},
    };
    for (size_t index = 0; index < sizeof entries / sizeof *entries; index += 2)
        text_printf(text, "%s %-11s%s %s\n", look_of(entries[index].sign, ascii),
                    entries[index].meaning, look_of(entries[index + 1].sign, ascii),
                    entries[index + 1].meaning);
    text_append(text, "I infantry   C cavalry\nK W cannon   R X relay\n");
}

int board_color(Ink ink) {
    static const int colors[INKS] = {[INK_PLAIN] = -1, [INK_NORTH] = 1,  [INK_SOUTH] = 6,
                                     [INK_BOTH] = 5,   [INK_GROUND] = 3, [INK_CHOICE] = 2};
    return colors[ink];
}
