#include "search/params.h"

#include <string.h>

#define PARAM_INFO(name, field, usual, least, most) {#name, usual, least, most},
#define PARAM_USUAL(name, field, usual, least, most) usual,

const ParamInfo *param_info(int index) {
    static const ParamInfo infos[PARAM_COUNT] = {FOR_EACH_PARAM(PARAM_INFO)};
    return &infos[index];
}

Params params_usual(void) {
    return (Params){FOR_EACH_PARAM(PARAM_USUAL)};
}

void params_set(Params *params, int index, int value) {
    memcpy((char *)params + index * sizeof value, &value, sizeof value);
}
