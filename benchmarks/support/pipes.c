#include "benchmarks/support/pipes.h"

#include "src/platform/clock.h"

enum { PATIENCE = 60000 };

int64_t pipes_deadline(void) {
    return clock_milliseconds() + PATIENCE;
}

Client *pipes_open(const char *command, Error *error) {
    Client *client = client_create(&(Launch){.command = command}, (ClientLog){0}, error);
    if (!client || client_handshake(client, pipes_deadline()))
        return client;
    pipes_close(client, error);
    return NULL;
}

bool pipes_close(Client *client, Error *error) {
    bool sound = client_fault(client) == FAULT_NONE ||
                 error_set(error, "the engine failed: %s", client_fault_reason(client));
    client_destroy(client);
    return sound;
}
