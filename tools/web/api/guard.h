/* Decides whether a request comes from the user's own page. */
#pragma once

#include "src/base/error.h"

enum { TOKEN_BYTES = 16, TOKEN_LENGTH = 2 * TOKEN_BYTES };

typedef struct {
    char text[TOKEN_LENGTH + 1];
} AccessToken;

bool guard_make_token(AccessToken *token, Error *error);

/* What a request says of itself. Each is NULL if it is absent. */
typedef struct {
    const char *host, *origin, *token;
} Credentials;

/* NULL if the request may be served, or else the reason. */
const char *guard_refusal(const AccessToken *token, int port, Credentials credentials);
