#include "tools/web/api/guard.h"

#include "src/platform/system.h"

#include <stdio.h>

bool guard_make_token(AccessToken *token, Error *error) {
    unsigned char bytes[TOKEN_BYTES];
    if (!system_random(bytes, sizeof bytes, error))
        return false;
    for (size_t index = 0; index < TOKEN_BYTES; index++)
        snprintf(&token->text[2 * index], 3, "%02x", bytes[index]);
    return true;
}

/* Any other name could be one that an outsider has pointed at this machine. */
static bool is_our_host(const char *host, int port) {
    static const char *const names[] = {"127.0.0.1", "localhost"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        char ours[32];
        snprintf(ours, sizeof ours, "%s:%d", names[index], port);
        if (span_is(span_of(host), ours) || (port == 80 && span_is(span_of(host), names[index])))
            return true;
    }
    return false;
}

static bool is_origin_of(const char *origin, const char *host) {
    static const char scheme[] = "http://";
    return strncmp(origin, scheme, sizeof scheme - 1) == 0 &&
           span_is(span_of(origin + sizeof scheme - 1), host);
}

/* It takes the same time wherever the two differ. */
static bool is_token(const AccessToken *token, const char *given) {
    if (strlen(given) != TOKEN_LENGTH)
        return false;
    int difference = 0;
    for (size_t index = 0; index < TOKEN_LENGTH; index++)
        difference |= token->text[index] ^ given[index];
    return !difference;
}

const char *guard_refusal(const AccessToken *token, int port, Credentials credentials) {
    if (!credentials.host || !is_our_host(credentials.host, port))
        return "The Host header does not name this server.";
    if (credentials.origin && !is_origin_of(credentials.origin, credentials.host))
        return "The request comes from another site.";
    if (!credentials.token || !is_token(token, credentials.token))
        return "The token is missing or out of date. Open the address that marengo-web printed.";
    return NULL;
}
