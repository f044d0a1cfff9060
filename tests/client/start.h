/* Connections for tests. */
#pragma once

#include "src/platform/clock.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"
#include "tools/common/connection.h"

#define FAKE_ENGINE BUILD_FOLDER "/tests/fake-engine"

static inline int64_t patiently(void) {
    return clock_milliseconds() + PROCESS_PATIENCE_SECONDS * 1000;
}

static inline EngineConnection start(Launch launch) {
    Error error;
    EngineConnection connection;
    ck_assert_msg(connection_init(&connection, &launch, (ClientLog){0}, &error), "%s",
                  error.message);
    return connection;
}
