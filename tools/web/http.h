/* Serves the page and its requests on the loopback address, to whoever has the token. */
#pragma once

#include "tools/web/api/api.h"
#include "tools/web/api/request.h"

enum { MAX_CONNECTIONS = 64, MAX_HEADER_SIZE = 32 * 1024, IDLE_SECONDS = 60 };

/* It must stay in place until it is stopped. */
typedef struct {
    App *app; /* the caller sets it */
    AccessToken token;
    int port;
    struct MHD_Daemon *daemon;
} HttpServer;

/* Port 0 takes any that is free. */
bool http_start(HttpServer *server, int port, Error *error);

/* Waits for the requests that are running. */
void http_stop(HttpServer *server);
