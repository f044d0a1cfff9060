/* Fails the build if the net that is to be embedded does not fit it. It runs where make does. */
#include "search/eval/net_format.h"

#include <stdio.h>

extern const Span embedded_marengo_net;

int main(void) {
    static Net net;
    Error error;
    if (net_decode(embedded_marengo_net, &net, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "data/marengo.net: %s\n", error.message);
    return EXIT_FAILURE;
}
