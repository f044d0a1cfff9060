#include "src/record/picture/svg.h"

#include "src/record/picture/board.h"
#include "src/record/picture/markup.h"

#include <inttypes.h>

enum { HEADING_HEIGHT = 36, NAME_LENGTH = 20 };

static void draw(Text *text, const GameRecord *record, const Position *position, const Turn *last) {
    const int height = HEADING_HEIGHT + BOARD_HEIGHT;
    text_printf(
        text,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='Georgia, serif' role='img'>\n<title>",
        BOARD_WIDTH, height, BOARD_WIDTH, height);
    markup_title(text, record, SIZE_MAX / 2);
    text_append(text, "</title>\n<defs>\n");
    symbols_define(text);
    text_printf(text,
                "</defs>\n<rect width='100%%' height='100%%' rx='8' fill='" PAPER "'/>\n"
                "<text x='%d' y='30' font-size='19' fill='" INK "'>",
                BOARD_MARGIN);
    markup_title(text, record, NAME_LENGTH);
    text_printf(
        text, "</text>\n<text x='%d' y='30' font-size='14' text-anchor='end' fill='" FADED_INK "'>",
        BOARD_WIDTH - BOARD_MARGIN);
    markup_status(text, record, position);
    text_printf(text, "</text>\n<g transform='translate(0 %d)'>\n", HEADING_HEIGHT);
    board_draw_map(text, position);
    board_draw_position(text, position, last);
    text_append(text, "\n</g>\n</svg>\n");
}

bool svg_write(Text *text, const GameRecord *record, int64_t turn, Error *error) {
    if (turn > 0 && !record_check_turn(record, turn, error))
        return false;
    Position position = *record_first_position(record);
    const Turn *last = NULL;
    for (const RecordItem *item = NULL; (turn < 0 || position.turn.number <= turn) &&
                                        (item = variation_next_turn(&record->main, item));) {
        last = &item->turn;
        record_play_turn(&position, last);
    }
    draw(text, record, &position, last);
    return true;
}
