/* Small positions for conversations. */
#pragma once

#define EMPTY_ROW "_________________________/"
#define FIVE_EMPTY_ROWS EMPTY_ROW EMPTY_ROW EMPTY_ROW EMPTY_ROW EMPTY_ROW

/* Cavalry on 2B can charge the infantry on 3B, helped by infantry on 2A and a cannon on 3A.
 * That unit and North's on 8C are offline. South's other unit holds a fortress on 24T. */
#define SKIRMISH                                                                                   \
    "AIK______________________/"                                                                   \
    "_Ci______________________/"                                                                   \
    "_______I_________________/" FIVE_EMPTY_ROWS FIVE_EMPTY_ROWS FIVE_EMPTY_ROWS EMPTY_ROW         \
    "_______________________[i]a"

/* South's infantry on 24T owes a retreat. */
#define RETREAT_OWED SKIRMISH "/S/M/[]/2/[19,23]"

/* North wins by riding onto the last arsenal, on 4D. */
#define RAID                                                                                       \
    "A________________________/"                                                                   \
    "_C_______________________/" EMPTY_ROW                                                         \
    "___a____________________i/" FIVE_EMPTY_ROWS FIVE_EMPTY_ROWS FIVE_EMPTY_ROWS                   \
    "_________________________"
