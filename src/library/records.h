/* The inside of a MarengoRecord. */
#pragma once

#include "include/marengo.h"
#include "src/record/record.h"

struct MarengoRecord {
    GameRecord record;
};
