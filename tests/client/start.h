/* Clients for tests. */
#pragma once

#include "src/platform/clock.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"
#include "tools/common/client.h"

#define FAKE_ENGINE BUILD_FOLDER "/tests/fake-engine"

static inline int64_t patiently(void) {
    return clock_milliseconds() + PROCESS_PATIENCE_SECONDS * 1000;
}

static inline Client *start(Launch launch) {
    Error error;
    Client *client = client_create(&launch, (ClientLog){0}, &error);
    ck_assert_msg(client, "%s", error.message);
    return client;
}

/* The fake engine, after its handshake. */
static inline Client *start_fake(const char *flags) {
    Client *client = start((Launch){.command = FAKE_ENGINE, .arguments = flags});
    ck_assert_msg(client_handshake(client, patiently()), "%s", client_fault_reason(client));
    return client;
}
