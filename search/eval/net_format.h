/* A net, and the bytes that store one. docs/training.md has the format. */
#pragma once

#include "search/eval/layers.h"
#include "src/base/text.h"

enum { NET_VERSION = 3, MAX_NET_BYTES = 64 << 20 };

/* All three are scores. */
typedef struct {
    int16_t infantry;   /* what one is worth, on average */
    int16_t win_middle; /* at which half the games are won */
    int16_t win_spread; /* that makes the odds of a win e times as good */
} Calibration;

typedef struct {
    Weights weights;
    Calibration calibration;
    Shape shape;   /* beyond which all weights are zero */
    int inputs;    /* the number of its set, in INPUT_SETS */
    int64_t turns; /* of self-play, to which it and its ancestors were fitted; 0 if not known */
} Net;

/* The number of the set of inputs that this build makes. */
int net_newest_inputs(void);

/* Whether the bytes begin as a net's do, of any version. */
bool net_begins(Span bytes);

/* False, with the cause, unless they are a whole net that fits this build. */
bool net_decode(Span bytes, Net *net, Error *error);

void net_encode(const Net *net, Text *bytes);

/* The header: a line of a key and a value for the inputs, the turns and each size. */
void net_describe(const Net *net, Text *text);
