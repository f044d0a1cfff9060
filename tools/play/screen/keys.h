/* What keys and clicks do to a ui. */
#pragma once

#include "tools/play/screen/draw.h"

/* Handles the next key if one comes in time, and says whether one did. */
bool keys_handle(UiState *ui, int milliseconds);
