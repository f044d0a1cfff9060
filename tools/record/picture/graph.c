#include "tools/record/picture/graph.h"

#include "src/record/picture/symbols.h"
#include "tools/record/judgement.h"

#include <math.h>

enum { WIDTH = 400, HEIGHT = 100, AXIS = HEIGHT / 2 };

/* Squeezed, so that an infantry shows beside a decided game. */
static double height_of(TurnNote note, Side mover) {
    double value = (mover == NORTH ? 1.0 : -1.0) * judgement_value(note) / DECISIVE_VALUE;
    return AXIS - (AXIS - 4) * tanh(2 * value) / tanh(2);
}

/* Appends the curve's points to `points`, and a dot for each turn that is marked as bad. */
static void plot(const GameRecord *record, Text *points, Text *dots) {
    double step = WIDTH / (double)variation_count(&record->main, ITEM_TURN);
    Side mover = side_other(record_first_position(record)->turn.side);
    double x = 0;
    double y = AXIS;
    for (size_t index = 0; index < record->main.count; index++) {
        const RecordItem *item = &record->main.items[index];
        if (item->kind == ITEM_GLYPH &&
            (item->glyph == GLYPH_MISTAKE || item->glyph == GLYPH_BLUNDER))
            text_printf(dots, "<circle cx='%.2f' cy='%.1f' r='%d' fill='#d98a00' stroke='#fff'/>",
                        x, y, item->glyph == GLYPH_BLUNDER ? 4 : 3);
        if (item->kind != ITEM_TURN)
            continue;
        mover = side_other(mover);
        x += step;
        if (item->note.score_kind == SCORE_NONE)
            continue;
        y = height_of(item->note, mover);
        text_printf(points, "L%.2f %.1f", x, y);
    }
    if (points->length)
        text_printf(points, "V%dz", AXIS);
}

void graph_write(Text *text, const GameRecord *record) {
    Text points = {0};
    Text dots = {0};
    if (variation_count(&record->main, ITEM_TURN))
        plot(record, &points, &dots);
    text_printf(text, "<svg id='graph' viewBox='0 0 %d %d' role='img' aria-label='Score graph'>",
                WIDTH, HEIGHT);
    for (Side side = NORTH; side <= SOUTH && points.length; side++)
        text_printf(text,
                    "<clipPath id='half%d'><rect y='%d' width='%d' height='%d'/></clipPath>"
                    "<path class='curve' clip-path='url(#half%d)' fill='%s' d='M0 %d%s'/>",
                    side, (int)side * AXIS, WIDTH, AXIS, side, symbols_side_color(side), AXIS,
                    text_string(&points));
    text_printf(text, "<path stroke='" FADED_INK "' stroke-width='.5' d='M0 %dH%d'/>%s", AXIS,
                WIDTH, points.length ? text_string(&dots) : "");
    text_printf(text,
                "<g font-size='10' fill='" INK "'><text x='4' y='12'>%s</text>"
                "<text x='4' y='95'>%s</text></g>"
                "<line id='cursor' y2='%d' stroke='" INK "'/></svg>\n",
                points.length ? "North ahead" : "No scores: marengo-record annotate adds them",
                points.length ? "South ahead" : "", HEIGHT);
    text->failed |= points.failed || dots.failed;
    text_destroy(&points);
    text_destroy(&dots);
}
