/* The module's entry for the engine. */
#include "search/eval/net.h"
#include "src/platform/wasm/host.h"

#include <stdio.h>

/* protocol/main.c */
int main(int count, char **words);

HOST_EXPORT(run_engine) int run_engine(const char *net, size_t size, int count, char **words);
int run_engine(const char *net, size_t size, int count, char **words) {
    Error error;
    if (net_set_shipped((Span){net, size}, &error))
        return main(count, words);
    fprintf(stderr, "marengo: the net: %s\n", error.message);
    return 1;
}
