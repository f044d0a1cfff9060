/* Games as one web page that needs no other file. The page is built from tools/web/page/replay. */
#pragma once

#include "src/record/record.h"

/* `HtmlPage page = {0};` is an empty one. */
typedef struct {
    size_t positions;
} HtmlPage;

/* Appends a game, and before the first the page itself. The text is a whole page after each call.
 * It fails, and appends nothing, if the page would hold too many turns. */
bool html_add_game(HtmlPage *page, Text *text, const GameRecord *record, Error *error);
