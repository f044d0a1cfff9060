#include "src/record/picture/symbols.h"

#define SPEED "<path d='M4-4l4 4-4 4'/>"
#define FLASH "<path d='M2.5-8L-4.5 1.5h4L-2.5 8L4.5-1.5h-4z' fill='currentColor' stroke='none'"

/* After the signs of military maps: crossed belts, a sabre, a cannonball, a spark. */
static const char *const SIGNS[UNIT_KINDS] = {
    [INFANTRY] = "<path d='M-6-6L6 6M6-6L-6 6'/>",
    [CAVALRY] = "<path d='M6.5-6.5L-6.5 6.5' stroke-width='3'/>",
    [CANNON] = "<circle r='4.5' fill='currentColor' stroke='none'/>",
    [SWIFT_CANNON] = "<circle cx='-3.5' r='4' fill='currentColor' stroke='none'/>" SPEED,
    [RELAY] = FLASH "/>",
    [SWIFT_RELAY] = FLASH " transform='translate(-3)'/>" SPEED};

static const char TERRAIN[] =
    "<g id='mountain'><rect x='-16' y='-16' width='32' height='32' fill='#cdbf9b'/>"
    "<path d='M-14 12L-3-12L4 1L7-4L14 12z' fill='#8a7a5b'/>"
    "<path d='M-3-12L-14 12H-5L-1 3L-4-3z' fill='#a99a77'/>"
    "<path d='M-3-12L-6.5-4.4L-3.5-6L-1.5-3.5L.5-5.5z' fill='#fbf7ec'/></g>\n"
    "<g id='pass'><rect x='-16' y='-16' width='32' height='32' fill='#e2d6b4'/>"
    "<path d='M-15-15Q-7 0-15 15M15-15Q7 0 15 15' fill='none' stroke='#8a7a5b' stroke-width='2.5'/>"
    "</g>\n"
    "<path id='fortress' d='M-15.5-15.5l9 2v2h13v-2l9-2-2 9h-2v13h2l2 9-9-2v-2h-13v2l-9 2 2-9h2"
    "v-13h-2z' fill='#d9d3c3' stroke='#625b4c' stroke-width='1.5' stroke-linejoin='round'/>\n"
    "<rect id='moved' x='-16' y='-16' width='32' height='32' fill='#f0b429' fill-opacity='.5'/>\n"
    "<g id='attack' fill='none' stroke='#d98a00' stroke-width='2.5'><circle r='17'/>"
    "<path d='M0-22v8M0 22v-8M-22 0h8M22 0h-8'/></g>\n"
    "<path id='capture' d='M0-12L3-5L10-8L6-1L12 3L5 4L6 11L0 6L-6 11L-5 4L-12 3L-6-1L-10-8L-3-5z' "
    "fill='#d98a00'/>\n";

const char *symbols_side_color(Side side) {
    return side == NORTH ? "#1f5596" : "#b3362b";
}

/* The sides differ in shape too, and an offline unit is hollow, for those who see no colour. */
static void define_unit(Text *text, Side side, UnitKind kind, bool online) {
    const char *color = symbols_side_color(side);
    text_printf(text, "<g id='u%d%d%d' color='%s'><%s fill='%s' stroke='%s' stroke-width='1.5'%s/>",
                side, kind, online, online ? "#fff" : color,
                side == NORTH ? "rect x='-12' y='-12' width='24' height='24' rx='3'"
                              : "circle r='13'",
                online ? color : "#fffdf6", online ? "#fffdf6" : color,
                online ? "" : " stroke-dasharray='3.5 2'");
    text_printf(text,
                "<g fill='none' stroke='currentColor' stroke-width='2' stroke-linecap='round' "
                "stroke-linejoin='round'>%s</g></g>\n",
                SIGNS[kind]);
}

void symbols_define(Text *text) {
    text_append(text, TERRAIN);
    for (Side side = NORTH; side <= SOUTH; side++) {
        const char *color = symbols_side_color(side);
        text_printf(text,
                    "<g id='arsenal-%s' stroke='%s' stroke-width='2' stroke-linejoin='round'>"
                    "<rect x='-15' y='-15' width='30' height='30' fill='%s'/>"
                    "<path d='M-9 9V-2L0-10L9-2V9H3V2H-3V9z' fill='%s' stroke='none'/></g>\n",
                    side_title(side), color, side == NORTH ? "#dbe5f1" : "#f5dcd3", color);
        for (UnitKind kind = INFANTRY; kind <= SWIFT_RELAY; kind++) {
            define_unit(text, side, kind, true);
            define_unit(text, side, kind, false);
        }
    }
}

void symbols_place(Text *text, const char *id, int x, int y) {
    text_printf(text, "<use href='#%s' x='%d' y='%d'/>", id, x, y);
}

void symbols_place_unit(Text *text, Side side, UnitKind kind, bool online, int x, int y) {
    text_printf(text, "<use href='#u%d%d%d' x='%d' y='%d'/>", side, kind, online, x, y);
}
