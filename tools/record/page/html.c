#include "tools/record/page/html.h"

#include "src/base/json.h"
#include "tools/record/page/game_json.h"

extern const Span embedded_replay_html;

bool html_add_game(HtmlPage *page, Text *text, const GameRecord *record, Error *error) {
    size_t turns = game_json_turn_count(&record->main);
    if (page->positions + turns > MAX_PAGE_TURNS)
        return error_set(error, "a page holds at most %d turns", MAX_PAGE_TURNS);
    Text json = {0};
    json_write(&json, game_json_record(record, false), JSON_COMPACT);
    if (!page->positions)
        text_append_span(text, embedded_replay_html);
    page->positions += turns + 1;
    text_append(text, "<script class=\"game\" type=\"application/json\">");
    /* Only a `<` could end the element, and in JSON it stands only in strings. */
    for (const char *byte = json.bytes; *byte; byte++) {
        if (*byte == '<')
            text_append(text, "\\u003c");
        else
            text_append_char(text, *byte);
    }
    text_append(text, "</script>\n");
    text_destroy(&json);
    return true;
}
