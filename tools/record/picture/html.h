/* A game as one web page that needs no other file. */
#pragma once

#include "src/record/record.h"

/* With those in variations. Each is a drawing of about 2 kB. */
enum { MAX_PAGE_TURNS = 20000 };

bool html_write(Text *text, const GameRecord *record, Error *error);
