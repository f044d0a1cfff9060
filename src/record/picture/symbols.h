/* The shapes and colours of the map, as SVG. Each shape is centred on the origin. */
#pragma once

#include "src/base/text.h"
#include "src/game/setup.h"

enum { CELL = 32 };

#define INK "#3b3428"
#define FADED_INK "#6f6550"
#define PAPER "#f6efdc"

const char *symbols_side_color(Side side);

/* Appends the definitions that the calls below refer to. */
void symbols_define(Text *text);

/* `id` is mountain, pass, fortress, arsenal-North, arsenal-South, moved, attack or capture. */
void symbols_place(Text *text, const char *id, int x, int y);
void symbols_place_unit(Text *text, Side side, UnitKind kind, bool online, int x, int y);
