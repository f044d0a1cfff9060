#include "tools/record/picture/svg.h"

#include "tools/record/picture/board.h"
#include "tools/record/picture/markup.h"

#include <inttypes.h>

enum { HEADING_HEIGHT = 36, NAME_LENGTH = 20 };

static void draw(Text *text, const GameRecord *tree, const Position *position, const Turn *last) {
    const int height = HEADING_HEIGHT + BOARD_HEIGHT;
    text_printf(
        text,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='Georgia, serif' role='img'>\n<title>",
        BOARD_WIDTH, height, BOARD_WIDTH, height);
    markup_title(text, tree, SIZE_MAX / 2);
    text_append(text, "</title>\n<defs>\n");
    symbols_define(text);
    text_printf(text,
                "</defs>\n<rect width='100%%' height='100%%' rx='8' fill='" PAPER "'/>\n"
                "<text x='%d' y='30' font-size='19' fill='" INK "'>",
                BOARD_MARGIN);
    markup_title(text, tree, NAME_LENGTH);
    text_printf(
        text, "</text>\n<text x='%d' y='30' font-size='14' text-anchor='end' fill='" FADED_INK "'>",
        BOARD_WIDTH - BOARD_MARGIN);
    markup_status(text, tree, position);
    text_printf(text, "</text>\n<g transform='translate(0 %d)'>\n", HEADING_HEIGHT);
    board_draw_map(text, position);
    board_draw_position(text, position, last);
    text_append(text, "\n</g>\n</svg>\n");
}

bool svg_write(Text *text, const GameRecord *tree, int64_t turn, Error *error) {
    Position position = *record_first_position(tree);
    int64_t first = position.turn.number;
    int64_t count = (int64_t)variation_count(&tree->main, ITEM_TURN);
    if (turn > 0 && (turn < first - 1 || turn >= first + count))
        return count ? error_set(error, "--turn: the game has turns %" PRId64 " to %" PRId64, first,
                                 first + count - 1)
                     : error_set(error, "--turn: the game has no turns");
    const Turn *last = NULL;
    for (size_t index = 0; index < tree->main.count; index++) {
        const RecordItem *item = &tree->main.items[index];
        if (item->kind == ITEM_TURN && (turn < 0 || first++ <= turn)) {
            last = &item->turn;
            record_play_turn(&position, last);
        }
    }
    draw(text, tree, &position, last);
    return true;
}
