/* What keys and clicks do to a desk. */
#pragma once

#include "tools/play/screen/desk.h"

/* Handles the next key if one comes in time, and says whether one did. */
bool keys_handle(Desk *desk, int milliseconds);
