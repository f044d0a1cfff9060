/* The requests under /api/, apart from HTTP. tools/web/page/app/api.ts has their types. */
#pragma once

#include "tools/web/api/streams.h"

enum { MAX_REQUEST_SIZE = 8 * MEBIBYTE, MAX_FILE_SIZE = 64 * MEBIBYTE };

typedef struct {
    unsigned status;     /* of HTTP. What the rules or an engine refuse is an answer, with 200 */
    Text body;           /* JSON: the answer, or {"error": reason} */
    EventStream *stream; /* in place of the body */
} ApiReply;

/* The most that a request of this name may send; 0 if there is no such request. */
size_t api_body_limit(const char *name);

/* The caller destroys the reply's body and stream. */
ApiReply api_call(App *app, const char *name, Span body);

/* The guard decides whether a request comes from the user's own page. */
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
