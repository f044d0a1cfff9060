#include "search/base/params.h"

#include <stddef.h>

#if TUNE
#define PARAM_DEFINITION(name, usual, least, most) int name = usual;
FOR_EACH_PARAM(PARAM_DEFINITION)
#define PARAM_ROW(name, usual, least, most) {#name, usual, least, most, &name},
#else
#define PARAM_ROW(name, usual, least, most) {#name, usual, least, most, NULL},
#endif

const Param *param_at(int index) {
    static const Param params[PARAM_COUNT] = {FOR_EACH_PARAM(PARAM_ROW)};
    return &params[index];
}
