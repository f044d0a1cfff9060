#include "src/record/picture/svg.h"

#include "src/base/utf8.h"
#include "src/notation/notation.h"

#include <inttypes.h>
#include <math.h>

#define INK "#3b3428"
#define FADED_INK "#6f6550"
#define PAPER "#f6efdc"
#define GROUND "#fbf6e7"

extern const Span embedded_symbols_svg;

enum {
    CELL = 32,
    HEADING_HEIGHT = 36,
    NAME_LENGTH = 20,
    BOARD_MARGIN = 30,
    BOARD_WIDTH = COLUMNS * CELL + 2 * BOARD_MARGIN,
    LEGEND_TOP = ROWS * CELL + 2 * BOARD_MARGIN,
    LEGEND_STEP = 138,
    LEGEND_ROW = 38,
    BOARD_HEIGHT = LEGEND_TOP + 78
};

static const char *const SIDE_COLORS[SIDES] = {"#27599a", "#b3382c"};

/* Of the last turn. */
static const char MARKS[] =
    "<rect id='moved' x='-16' y='-16' width='32' height='32' fill='#f0b429' fill-opacity='.5'/>\n"
    "<g id='attack' fill='none' stroke='#d98a00' stroke-width='2.5'><circle r='17'/>"
    "<path d='M0-22v8M0 22v-8M-22 0h8M22 0h-8'/></g>\n"
    "<path id='capture' d='M0-12L3-5L10-8L6-1L12 3L5 4L6 11L0 6L-6 11L-5 4L-12 3L-6-1L-10-8L-3-5z' "
    "fill='#d98a00'/>\n";

/* The centre of a column or a row. */
static int centre(int index) {
    return BOARD_MARGIN + index * CELL + CELL / 2;
}

static void place_at(Text *text, const char *id, const char *color, int x, int y) {
    text_printf(text, "<use href='#%s' x='%d' y='%d'", id, x, y);
    if (color)
        text_printf(text, " fill='%s' stroke='%s'", color, color);
    text_append(text, "/>");
}

static void place(Text *text, const char *id, Square square) {
    place_at(text, id, NULL, centre(square_column(square)), centre(square_row(square)));
}

/* Plain ground is drawn only where an arsenal has been. */
static void place_terrain(Text *text, Terrain terrain, int x, int y) {
    static const char *const ids[] = {[TERRAIN_PLAIN] = "ruin",
                                      [TERRAIN_MOUNTAIN] = "mountain",
                                      [TERRAIN_PASS] = "pass",
                                      [TERRAIN_FORTRESS] = "fortress"};
    if (terrain >= TERRAIN_NORTH_ARSENAL)
        place_at(text, "arsenal", SIDE_COLORS[terrain - TERRAIN_NORTH_ARSENAL], x, y);
    else
        place_at(text, ids[terrain], FADED_INK, x, y);
}

/* The sides differ in shape too, and an offline unit is hollow, for those who see no colour. */
static void place_unit(Text *text, Side side, UnitKind kind, bool online, int x, int y) {
    const char *face = online ? SIDE_COLORS[side] : GROUND;
    const char *sign = online ? GROUND : SIDE_COLORS[side];
    text_printf(text, "<use href='#%s' x='%d' y='%d' fill='%s' stroke='%s'%s/>",
                side == NORTH ? "north" : "south", x, y, face, SIDE_COLORS[side],
                online ? "" : " stroke-width='1.5' stroke-dasharray='3.5 2.5'");
    text_printf(
        text,
        "<use href='#sign-%c' x='%d' y='%d' fill='%s' color='%s' stroke='%s' stroke-width='0'/>\n",
        unit_type(kind)->letter, x, y, sign, sign, face);
}

static void draw_grid(Text *text) {
    const int width = COLUMNS * CELL;
    const int height = ROWS * CELL;
    text_append(text, "<path stroke='#d9cdac' d='");
    for (int column = 1; column < COLUMNS; column++)
        text_printf(text, "M%d %dv%d", BOARD_MARGIN + column * CELL, BOARD_MARGIN, height);
    for (int row = 1; row < ROWS; row++)
        text_printf(text, "M%d %dh%d", BOARD_MARGIN, BOARD_MARGIN + row * CELL, width);
    text_printf(text,
                "'/>\n<path stroke='" FADED_INK "' stroke-dasharray='8 4 2 4' d='M%d %dh%d'/>\n",
                BOARD_MARGIN, BOARD_MARGIN + height / 2, width);
    text_append(text, "<g font-size='12' text-anchor='middle' fill='" FADED_INK "'>");
    for (int edge = 0; edge < 2; edge++) {
        for (int column = 0; column < COLUMNS; column++)
            text_printf(text, "<text x='%d' y='%d'>%d</text>", centre(column),
                        edge ? BOARD_MARGIN + height + 18 : BOARD_MARGIN - 9, column + 1);
        for (int row = 0; row < ROWS; row++)
            text_printf(text, "<text x='%d' y='%d'>%c</text>",
                        edge ? BOARD_MARGIN + width + 14 : BOARD_MARGIN - 14, centre(row) + 4,
                        'A' + row);
    }
    text_append(text, "</g>\n");
}

static void draw_legend(Text *text) {
    static const char *const labels[] = {"South's",  "offline", "arsenal",
                                         "fortress", "pass",    "mountain"};
    text_append(text, "<g font-size='13' fill='" INK "'>");
    for (int index = 0; index < UNIT_KINDS; index++) {
        int x = centre(0) + index * LEGEND_STEP;
        int y = LEGEND_TOP + CELL / 2;
        place_unit(text, NORTH, (UnitKind)index, true, x, y);
        if (index < 2)
            place_unit(text, SOUTH, INFANTRY, index == 0, x, y + LEGEND_ROW);
        else
            place_terrain(text, (Terrain)(UNIT_KINDS - index), x, y + LEGEND_ROW);
        for (int row = 0; row < 2; row++)
            text_printf(text, "<text x='%d' y='%d'>%s</text>", x + 23, y + row * LEGEND_ROW + 5,
                        row ? labels[index] : unit_words((UnitKind)index));
    }
    text_append(text, "</g>\n");
}

static void draw_map(Text *text, const Position *position) {
    text_printf(text,
                "<rect x='%d' y='%d' width='%d' height='%d' fill='" GROUND "' stroke='" INK
                "' stroke-width='2'/>\n",
                BOARD_MARGIN - 1, BOARD_MARGIN - 1, COLUMNS * CELL + 2, ROWS * CELL + 2);
    draw_grid(text);
    for (int square = 0; square < SQUARES; square++) {
        Terrain terrain = position_terrain(position, (Square)square);
        if (terrain != TERRAIN_PLAIN || bitboard_has(&position->map->arsenals, (Square)square))
            place_terrain(text, terrain, centre(square % COLUMNS), centre(square / COLUMNS));
    }
    text_append_char(text, '\n');
    draw_legend(text);
}

/* The sides' lines run a little apart, so that both show where they share squares. */
static void draw_lines(Text *text, const Position *position, Side side) {
    Ray rays[MAX_RAYS];
    int count = position_rays(position, side, rays);
    int shift = side == NORTH ? -1 : 1;
    text_printf(text, "<path fill='none' stroke='%s' stroke-opacity='.45' stroke-width='1.6' d='",
                SIDE_COLORS[side]);
    for (const Ray *ray = rays; ray < rays + count; ray++) {
        int columns = direction_columns(ray->direction);
        text_printf(text, "M%d %dl%d %d", centre(square_column(ray->from)) + (columns ? 0 : shift),
                    centre(square_row(ray->from)) + (columns ? shift : 0),
                    columns * ray->length * CELL,
                    direction_rows(ray->direction) * ray->length * CELL);
    }
    text_append(text, "'/>");
}

/* Opens a path whose x axis points from one square to another. Returns how far that is. */
static long open_path_between(Text *text, Square from, Square to) {
    int rows = square_row(to) - square_row(from);
    int columns = square_column(to) - square_column(from);
    text_printf(text, "<path transform='translate(%d %d)rotate(%ld)' ", centre(square_column(from)),
                centre(square_row(from)), lround(atan2(rows, columns) * 180 / acos(-1)));
    return lround(hypot(rows * CELL, columns * CELL));
}

/* From a dot on the square that was left to the rim of the unit. */
static void draw_move(Text *text, Action move) {
    long length = open_path_between(text, move.from, move.to);
    text_printf(text, "d='M-2 0a2 2 0 1 0 0-.1M2 0h%ldl-5-3.5v7l5-3.5'/>", length - 17);
}

static void draw_mark(Text *text, SvgMark mark) {
    long length = open_path_between(text, mark.from, mark.to);
    if (length)
        text_printf(text, "class='arrow' d='M6-3H%ldv-6l15 9-15 9v-6H6z' fill='%s'", length - 17,
                    mark.color);
    else
        text_printf(text,
                    "class='mark' d='M0-16a16 16 0 0 0 0 32a16 16 0 0 0 0-32' fill='none' "
                    "stroke-width='4' stroke='%s'",
                    mark.color);
    text_append(text, " opacity='.8'/>");
}

static void draw_turn(Text *text, const Position *position, const Turn *turn) {
    for (int index = 0; index < turn->count; index++)
        if (turn->actions[index].kind == ACTION_MOVE)
            place(text, "moved", turn->actions[index].to);
    text_append(text,
                "<g fill='" INK "' stroke='" INK "' stroke-width='1.8' stroke-linejoin='round'>");
    for (int index = 0; index < turn->count; index++)
        if (turn->actions[index].kind == ACTION_MOVE)
            draw_move(text, turn->actions[index]);
    text_append(text, "</g>");
    Action last = turn->actions[turn->count - 1];
    if (last.kind != ACTION_ATTACK)
        return;
    place(text, "attack", last.to);
    if (!position_unit_at(position, last.to, &(UnitInfo){0}))
        place(text, "capture", last.to);
}

/* `last` is the turn that led here, or NULL. */
static void draw_position(Text *text, const Position *position, const Turn *last) {
    draw_map(text, position);
    for (Side side = NORTH; side <= SOUTH; side++)
        draw_lines(text, position, side);
    if (last)
        draw_turn(text, position, last);
    UnitInfo units[SIDES * MAX_UNITS];
    int count = position_units(position, units);
    for (const UnitInfo *unit = units; unit < units + count; unit++)
        place_unit(text, unit->side, unit->kind, unit->online, centre(square_column(unit->square)),
                   centre(square_row(unit->square)));
}

/* Users' text stays text. Past `limit` characters an ellipsis stands for the rest. */
static void write_text(Text *text, const char *value, size_t limit) {
    Span rest = span_of(value);
    for (; rest.length && limit; limit--) {
        int32_t code = utf8_next(&rest);
        bool blank = code == '\n' || code == '\t';
        if (code == UTF8_INVALID || code == 0xfffe || code == 0xffff ||
            (utf8_is_control(code) && !blank))
            text_append(text, UTF8_REPLACEMENT);
        else if (code < 0x80 && strchr("<>&\"'", code))
            text_printf(text, "&#%" PRId32 ";", code);
        else
            text_append(text, utf8_of_code(code).bytes);
    }
    if (rest.length)
        text_append(text, "…");
}

static void write_title(Text *text, const GameRecord *record, size_t limit) {
    const char *north = tags_known(&record->tags, "White");
    const char *south = tags_known(&record->tags, "Black");
    const char *name = tags_known(&record->tags, "GameName");
    if (!north && !south) {
        write_text(text, name ? name : "A Game of War", 2 * limit);
        return;
    }
    write_text(text, north ? north : "North", limit);
    text_append(text, " – ");
    write_text(text, south ? south : "South", limit);
}

static void write_status(Text *text, const GameRecord *record, const Position *position) {
    const TurnState *turn = &position->turn;
    Outcome outcome = position->outcome;
    bool open = record_result_at(record, position) == RESULT_UNFINISHED;
    if (open && record->result != RESULT_UNFINISHED) {
        static const char *const results[] = {"", "North wins", "South wins", "Draw"};
        text_printf(text, "%s in turn %" PRId64, results[record->result], turn->number);
        return;
    }
    if (open) {
        text_printf(text, "Turn %" PRId64 ", %s to move", turn->number, side_title(turn->side));
        if (turn->must_retreat != NO_SQUARE)
            text_printf(text, ", %s must retreat", notation_square(turn->must_retreat).text);
        return;
    }
    if (outcome_is_win(outcome))
        text_printf(text, "%s wins by ", side_title(outcome.winner));
    else
        text_append(text, "Draw by ");
    EndCondition condition = outcome_is_over(outcome) ? outcome.condition : END_TURN_LIMIT;
    text_append(text, ending_words((Ending)condition).text);
}

void svg_write(Text *text, const GameRecord *record, SvgMarks marks) {
    const Position *position = game_position(record->game);
    const Turn *last = NULL;
    for (const RecordItem *item = NULL; (item = variation_next_turn(&record->main, item));)
        last = &item->turn;
    const int height = HEADING_HEIGHT + BOARD_HEIGHT;
    text_printf(
        text,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='Georgia, serif' role='img'>\n<title>",
        BOARD_WIDTH, height, BOARD_WIDTH, height);
    write_title(text, record, SIZE_MAX / 2);
    text_append(text, "</title>\n<defs>\n");
    text_append_span(text, embedded_symbols_svg);
    text_append(text, MARKS);
    text_printf(text,
                "</defs>\n<rect width='100%%' height='100%%' rx='8' fill='" PAPER "'/>\n"
                "<text x='%d' y='30' font-size='19' fill='" INK "'>",
                BOARD_MARGIN);
    write_title(text, record, NAME_LENGTH);
    text_printf(
        text, "</text>\n<text x='%d' y='30' font-size='14' text-anchor='end' fill='" FADED_INK "'>",
        BOARD_WIDTH - BOARD_MARGIN);
    write_status(text, record, position);
    text_printf(text, "</text>\n<g transform='translate(0 %d)'>\n", HEADING_HEIGHT);
    draw_position(text, position, last);
    for (size_t index = 0; index < marks.count; index++)
        draw_mark(text, marks.items[index]);
    text_append(text, "\n</g>\n</svg>\n");
}
