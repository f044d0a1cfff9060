#include "tools/record/picture/html.h"

#include "src/notation/notation.h"
#include "src/record/picture/board.h"
#include "src/record/picture/markup.h"
#include "tools/record/picture/graph.h"
#include "tools/record/picture/page_parts.h"

#include <inttypes.h>

typedef struct {
    const GameRecord *record;
    Text frames; /* a drawing of each position */
    Text turns;  /* the list beside the board */
    int frame_count;
} Page;

/* Draws a position, and opens the button that leads to it. Returns its number. */
static int add_frame(Page *page, const Position *position, const Turn *turn, int from,
                     const char *style) {
    int frame = page->frame_count++;
    text_printf(&page->frames, "<g id='f%d'>", frame);
    board_draw_position(&page->frames, position, turn);
    text_append(&page->frames, "</g>\n");
    text_printf(&page->turns, "<button class='turn %s' id='t%d' data-from='%d' data-status='",
                style, frame, from);
    markup_status(&page->turns, page->record, position);
    text_append(&page->turns, "'>");
    return frame;
}

static void write_glyph(Text *text, int glyph) {
    if (glyph_suffix(glyph))
        text_printf(text, " <mark>%s</mark>", glyph_suffix(glyph));
    else
        text_printf(text, " <mark>$%d</mark>", glyph);
}

/* `items` are the turn and the rest of its line. Scores are shown for North, as in the graph. */
static void write_turn(Text *text, const RecordItem *items, size_t count, const TurnState *state) {
    text_printf(text, "<b>%" PRId64 "</b><span>", state->number);
    notation_write_actions(text, items->turn.actions, (size_t)items->turn.count, ' ');
    for (size_t index = 1; index < count && items[index].kind != ITEM_TURN; index++)
        if (items[index].kind == ITEM_GLYPH)
            write_glyph(text, items[index].glyph);
    int score = int_max(items->note.score, -INT32_MAX);
    text_append(text, "</span><small>");
    note_write(text, &(TurnNote){.score_kind = items->note.score_kind,
                                 .score = state->side == NORTH ? score : -score});
    text_append(text, "</small></button>\n");
}

/* False if there are too many turns. */
static bool write_line(Page *page, const Variation *line, const Position *start, int frame) {
    Position before = *start;
    Position now = *start;
    int frame_before = frame;
    for (size_t index = 0; index < line->count; index++) {
        const RecordItem *item = &line->items[index];
        if (item->kind == ITEM_TURN) {
            if (page->frame_count > MAX_PAGE_TURNS)
                return false;
            before = now;
            frame_before = frame;
            record_play_turn(&now, &item->turn);
            frame = add_frame(page, &now, &item->turn, frame, side_title(before.turn.side));
            write_turn(&page->turns, item, line->count - index, &before.turn);
        } else if (item->kind == ITEM_COMMENT) {
            text_append(&page->turns, "<p class='comment'>");
            markup_text(&page->turns, item->comment);
            text_append(&page->turns, "</p>\n");
        } else if (item->kind == ITEM_VARIATION) {
            text_append(&page->turns, "<div class='variation'>");
            if (!write_line(page, &item->variation, &before, frame_before))
                return false;
            text_append(&page->turns, "</div>\n");
        }
    }
    return true;
}

static void write_tags(Text *text, const GameRecord *record) {
    static const char *const summary[] = {"Event", "Site", "Date", NULL};
    text_append(text, "<details><summary>");
    for (const char *const *name = summary; *name; name++) {
        if (tags_known(&record->tags, *name)) {
            markup_short_text(text, tags_get(&record->tags, *name), QUOTE_LENGTH);
            text_append(text, " · ");
        }
    }
    text_printf(text, "%s rules</summary><dl>\n", rules_preset_name(record->rules.preset));
    for (size_t index = 0; index < record->tags.count; index++) {
        text_append(text, "<dt>");
        markup_text(text, record->tags.items[index].name);
        text_append(text, "</dt><dd>");
        markup_text(text, record->tags.items[index].value);
        text_append(text, "</dd>\n");
    }
    text_append(text, "</dl></details>\n");
}

static void assemble(Text *text, const Page *page) {
    static const char *const results[] = {"Unfinished", "North wins", "South wins", "Draw"};
    const GameRecord *record = page->record;
    text_append(text, "<!DOCTYPE html>\n<html lang='en'>\n<meta charset='utf-8'>\n"
                      "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
                      "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; "
                      "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<title>");
    markup_title(text, record, QUOTE_LENGTH);
    text_printf(text,
                "</title>\n<style>\n%s</style>\n<main>\n"
                "<svg id='board' viewBox='0 0 %d %d' role='img' aria-label='The board'><defs>\n",
                PAGE_STYLE, BOARD_WIDTH, BOARD_HEIGHT);
    symbols_define(text);
    text_append_span(text, text_span(&page->frames));
    text_append(text, "</defs>\n");
    board_draw_map(text, record_first_position(record));
    text_append(text, "<use id='view' href='#f0'/></svg>\n<aside><h1>");
    markup_title(text, record, QUOTE_LENGTH);
    text_append(text, "</h1>\n");
    write_tags(text, record);
    graph_write(text, record);
    text_printf(text, "%s<div id='turns'>\n", PAGE_CONTROLS);
    text_append_span(text, text_span(&page->turns));
    text_printf(text,
                "<p id='result'>%s</p></div>\n<footer>← → step · ↓ ↑ enter and leave a variation · "
                "scores are North's</footer></aside></main>\n<script>\n%s</script>\n",
                results[record->result], PAGE_SCRIPT);
    text->failed |= page->frames.failed || page->turns.failed;
}

bool html_write(Text *text, const GameRecord *record, Error *error) {
    Page page = {.record = record};
    int start = add_frame(&page, record_first_position(record), NULL, 0, "start");
    text_append(&page.turns, "<b></b><span>Start</span></button>\n");
    bool fits = write_line(&page, &record->main, record_first_position(record), start);
    if (fits)
        assemble(text, &page);
    text_destroy(&page.frames);
    text_destroy(&page.turns);
    return fits || error_set(error, "a page holds at most %d turns", MAX_PAGE_TURNS);
}
