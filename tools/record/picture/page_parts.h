/* The fixed parts of the page that html_write makes. They hold nothing from the record. */
#pragma once

extern const char PAGE_STYLE[];
extern const char PAGE_CONTROLS[];

/* Each position is an SVG group `f<N>` and a button `t<N>`, whose `data-from` is the position
 * before it. A turn's comments and variations follow its button, as siblings. */
extern const char PAGE_SCRIPT[];
