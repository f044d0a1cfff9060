/* `marengo-match report`: one report from the results files of a match. */
#pragma once

#include "src/base/text.h"
#include "tools/match/settings/settings.h"

/* Appends the report on the files that are the settings' operands. */
bool merge_write_report(Text *text, const Settings *settings, Error *error);
