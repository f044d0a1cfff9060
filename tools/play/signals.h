/* Signals that end the program are put off until the game is saved and the terminal restored. */
#pragma once

#include <stdbool.h>

void signals_catch(void);
bool signals_arrived(void);

/* Ends the program by the signal that arrived, if any did, so that its parent sees the cause. */
void signals_obey(void);
