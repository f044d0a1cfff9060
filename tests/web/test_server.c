/* marengo-web's guards, limits and command line, over a real socket. */
#include "src/base/text.h"
#include "tests/support/expect.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tools/record/page/game_json.h"
#include "tools/web/api/api.h"
#include "tools/web/http.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#define WEB (BUILD_FOLDER "/marengo-web")
#define GAME_ID "0123456789abcdef"

static Process *server;
static int port;
static char token[TOKEN_LENGTH + 1];
static Text reply;

static void start(void) {
    server = PROCESS_START(WEB, "--no-browser", "--port", "0", "--games", scratch_path("").text);
    const char *address = process_read_until(server, "http://127.0.0.1:");
    port = (int)strtol(strrchr(address, ':') + 1, NULL, 10);
    snprintf(token, sizeof token, "%s", strchr(address, '=') + 1);
}

/* A sanitizer's report would show in the exit status. */
static void stop(void) {
    kill(process_id(server), SIGTERM);
    ck_assert_msg(process_wait(server) == 0, "%s", process_errors(server));
    process_destroy(server);
    text_destroy(&reply);
}

static int connect_to_server(void) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int peer = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert_int_eq(connect(peer, (struct sockaddr *)&address, sizeof address), 0);
    return peer;
}

/* In `head`, @ stands for the port and $ for the token. Returns the status, once it has come. */
static int begin(int peer, const char *head, const char *body) {
    Text request = {0};
    for (const char *byte = head; *byte; byte++) {
        if (*byte == '@')
            text_printf(&request, "%d", port);
        else
            text_append_span(&request, *byte == '$' ? span_of(token) : (Span){byte, 1});
    }
    if (body)
        text_printf(&request, "\r\nContent-Length: %zu", strlen(body));
    text_printf(&request, "\r\nConnection: close\r\n\r\n%s", body ? body : "");
    send(peer, request.bytes, request.length, MSG_NOSIGNAL);
    text_destroy(&request);
    char status[sizeof "HTTP/1.1 200"] = "";
    ck_assert_int_eq(recv(peer, status, sizeof status - 1, MSG_WAITALL), sizeof status - 1);
    return (int)strtol(strchr(status, ' '), NULL, 10);
}

/* The same, with the rest of the response in `reply`. */
static int exchange(const char *head, const char *body) {
    int peer = connect_to_server();
    int status = begin(peer, head, body);
    text_clear(&reply);
    char block[65536];
    for (ssize_t count; (count = recv(peer, block, sizeof block, 0)) > 0;)
        text_append_span(&reply, (Span){block, (size_t)count});
    close(peer);
    return status;
}

#define HOST "\r\nHost: 127.0.0.1:@"
#define GET(target) "GET " target " HTTP/1.1"
#define POST(name) "POST /api/" name "?token=$ HTTP/1.1" HOST

static const char *call(const char *head, const char *body) {
    exchange(head, body);
    return text_string(&reply);
}

static const struct {
    const char *head, *body;
    int status;
} REQUESTS[] = {
    {GET("/?token=$") HOST, NULL, 200},
    {GET("/?token=$") "\r\nHost: LOCALHOST:@", NULL, 200},
    {POST("rules") "\r\nOrigin: http://127.0.0.1:@", "{}", 200},
    {GET("/") HOST, NULL, 403},
    {GET("/?token=") HOST, NULL, 403},
    {GET("/?token=$0") HOST, NULL, 403},
    {GET("/?token=00000000000000000000000000000000") HOST, NULL, 403},
    {"POST /api/games HTTP/1.1" HOST, "{}", 403},
    {"GET /?token=$ HTTP/1.0", NULL, 403},
    {GET("/?token=$") "\r\nHost: example.invalid:@", NULL, 403},
    {GET("/?token=$") "\r\nHost: 127.0.0.1.example.invalid:@", NULL, 403},
    {GET("/?token=$") "\r\nHost: 127.0.0.1:@0", NULL, 403},
    {POST("rules") "\r\nOrigin: http://example.invalid", "{}", 403},
    {POST("rules") "\r\nOrigin: http://127.0.0.1:@0", "{}", 403},
    {POST("rules") "\r\nOrigin: null", "{}", 403},
    {GET("/../Makefile?token=$") HOST, NULL, 404},
    {POST("nothing"), "{}", 404},
    {POST("open/-1"), "", 404},
    {GET("/api/games?token=$") HOST, NULL, 405},
    {"POST /?token=$ HTTP/1.1" HOST, "", 405},
    {POST("rules"), NULL, 411},
    {POST("rules") "\r\nTransfer-Encoding: chunked", NULL, 411},
    {POST("save") "\r\nContent-Length: 8388609", NULL, 413},
    {POST("open/0") "\r\nContent-Length: 67108865", NULL, 413},
    {POST("rules"), "", 400},
    {POST("rules"), "[]", 400},
    {POST("rules"), "{\"a\": 1, \"a\": 2}", 400},
    {POST("rules"), "{\"a\": \"\xff\"}", 400},
};

START_TEST(only_the_users_own_page_is_served) {
    for (int index = 0; index < CASES(REQUESTS); index++) {
        int status = exchange(REQUESTS[index].head, REQUESTS[index].body);
        ck_assert_msg(status == REQUESTS[index].status, "%d for %s", status, REQUESTS[index].head);
        ck_assert(!strstr(text_string(&reply), token));
        ck_assert(!strstr(text_string(&reply), "Access-Control-Allow"));
    }
}

START_TEST(it_listens_on_loopback_only) {
    char listener[64];
    snprintf(listener, sizeof listener, " %08X:%04X 00000000:0000 0A ", htonl(INADDR_LOOPBACK),
             (unsigned)port);
    Process *grep = PROCESS_START("grep", "-q", listener, "/proc/net/tcp");
    ck_assert_int_eq(process_finish(grep), 0);
    process_destroy(grep);
}

START_TEST(the_page_is_small_and_runs_only_its_own_script) {
    const char *page = call(GET("/?token=$") HOST, NULL);
    ck_assert_uint_lt(strlen(page), 300000);
    expect_contains(page, "frame-ancestors 'none'");
    expect_contains(page, "default-src 'none'; script-src 'sha256-");
}

static const struct {
    const char *head, *body, *reason;
} REFUSALS[] = {
    {POST("load"), "{\"id\": \"../" GAME_ID "\"}", "16 hexadecimal digits"},
    {POST("delete"), "{\"id\": \"" GAME_ID "/..\"}", "16 hexadecimal digits"},
    {POST("save"), "{\"id\": \"game\", \"game\": {\"result\": \"*\"}}", "16 hexadecimal digits"},
    {POST("position"), "{\"tags\": [[\"FEN\", \"docs/skirmish.kfen\"]]}", "\"error\""},
    {POST("open/0"), "docs/example.pgn", "\"error\""},
    {POST("file"), "{\"path\": \"docs/example.pgn\"}", "started without a file"},
    {POST("search"), "{\"actions\": [\"pass\\nquit\"]}", "\"error\""},
    {POST("search"), "{\"tags\": [[\"HouseRules\", \"networks=on\\nquit\"]]}", "HouseRules"},
    {POST("deploy"), "{\"side\": \"north\\nquit\"}", "north or south"},
    {POST("position"), "{\"actions\": [\"6I6L\"]}", "one square"},
    {POST("replay"), "{\"game\": {\"tags\": [[\"A]\", \"\"]]}}", "cannot name a tag"},
    {POST("replay"), "{\"game\": {\"turns\": [{\"actions\": []}]}}", "one turn"},
    {POST("export"), "{\"game\": {\"result\": \"*\"}, \"format\": \"exe\"}", "exe"},
    {POST("setup"), "{\"side\": \"north\", \"units\": {\"26A\": \"I\"}}", "26A"},
};

START_TEST(a_request_names_no_path_and_no_command) {
    int files = scratch_count();
    for (int index = 0; index < CASES(REFUSALS); index++) {
        call(REFUSALS[index].head, REFUSALS[index].body);
        expect_contains(text_string(&reply), "{\"error\":");
        expect_contains(text_string(&reply), REFUSALS[index].reason);
    }
    ck_assert_int_eq(scratch_count(), files);
}

START_TEST(a_list_of_games_counts_their_turns_by_the_rules) {
    call(POST("open/0"), "6I6J 19K17J 4H4I *\n\n[Event \"Bad\"]\n6I6L *\n");
    expect_contains(text_string(&reply), "\"length\":3");
    expect_contains(text_string(&reply), "one square");
}

static void repeat(Text *text, const char *before, const char *piece, int count) {
    text_append(text, before);
    for (int index = 0; index < count; index++)
        text_append(text, piece);
}

START_TEST(input_past_a_limit_is_refused) {
    Text text = {0};
    repeat(&text, GET("/?token=$") HOST "\r\nCookie: ", "x", MAX_HEADER_SIZE);
    ck_assert_int_eq(exchange(text.bytes, NULL), 431);

    text_clear(&text);
    repeat(&text, "{\"a\": ", "[", 100000);
    ck_assert_int_eq(exchange(POST("rules"), text.bytes), 400);

    text_clear(&text);
    repeat(&text, "", "pass ", MAX_PAGE_TURNS + 1);
    call(POST("open/0"), text.bytes);
    expect_contains(text_string(&reply), "at most 20000 turns");

    text_clear(&text);
    repeat(&text, "{\"game\": {\"result\": \"*\", \"turns\": ",
           "[{\"actions\": [\"pass\"], \"variations\": [", MAX_RECORD_DEPTH + 2);
    repeat(&text, "", "]}]", MAX_RECORD_DEPTH + 2);
    text_append(&text, "}}");
    call(POST("replay"), text.bytes);
    expect_contains(text_string(&reply), "255");
    text_destroy(&text);
}

START_TEST(connections_are_limited) {
    int peers[MAX_CONNECTIONS + 1];
    for (int index = 0; index < CASES(peers); index++)
        peers[index] = connect_to_server();
    ck_assert_int_le(recv(peers[MAX_CONNECTIONS], &(char){0}, 1, 0), 0);
    ck_assert_int_eq(begin(peers[0], POST("rules"), "{}"), 200);
    for (int index = 0; index < CASES(peers); index++)
        close(peers[index]);
}

START_TEST(a_save_never_replaces_a_change_that_it_has_not_seen) {
    static const char save[] = "{\"id\": \"" GAME_ID "\", \"revision\": \"1-1\", \"game\": "
                               "{\"result\": \"*\", \"turns\": [{\"actions\": [\"6I6J\"]}]}}";
    scratch_write(GAME_ID ".pgn", span_of("1. 4H4J,pass *\n"));
    call(POST("save"), save);
    expect_contains(text_string(&reply), "{\"revision\":\"\"}");
    call(POST("load"), "{\"id\": \"" GAME_ID "\"}");
    expect_contains(text_string(&reply), "[\"4H4J\",\"pass\"]");

    scratch_write(GAME_ID ".pgn", span_of("1. 6I6L *\n"));
    call(POST("games"), "{}");
    expect_contains(text_string(&reply), "\"problem\":");
    call(POST("delete"), "{\"id\": \"" GAME_ID "\"}");
    call(POST("save"), save);
    call(POST("games"), "{}");
    expect_contains(text_string(&reply), "\"length\":1");
}

static const struct {
    const char *option, *value, *reason;
} BAD_COMMANDS[] = {
    {"--port", "65536", "--port"},
    {"--engine", "/no/such/engine", "/no/such/engine"},
    {"--option", "Threads", "NAME=VALUE"},
    {"--option", "Threads=0", "Invalid value"},
    {"--games", "Makefile/games", "Makefile"},
    {"--no-browser", "no-such-game.pgn", "no-such-game.pgn"},
    {"--no-browser", "Makefile", "Makefile"},
};

START_TEST(a_bad_command_line_is_explained) {
    Process *run =
        PROCESS_START(WEB, "--no-browser", "--port", "0", "--games", scratch_path("").text,
                      BAD_COMMANDS[_i].option, BAD_COMMANDS[_i].value);
    ck_assert_int_eq(process_finish(run), 2);
    expect_contains(process_errors(run), BAD_COMMANDS[_i].reason);
    ck_assert_str_eq(process_output(run), "");
    process_destroy(run);
}

START_TEST(a_port_in_use_is_explained) {
    char taken[8];
    snprintf(taken, sizeof taken, "%d", port);
    Process *run =
        PROCESS_START(WEB, "--no-browser", "--port", taken, "--games", scratch_path("").text);
    ck_assert_int_eq(process_finish(run), 2);
    expect_contains(process_errors(run), "in use");
    process_destroy(run);
}

START_TEST(a_search_that_nobody_reads_frees_its_engine) {
    for (int round = 0; round < 2 * ENGINE_COUNT; round++) {
        int peer = connect_to_server();
        char headers[1024] = "";
        ck_assert_int_eq(begin(peer, POST("search"), "{}"), 200);
        ck_assert_int_gt(recv(peer, headers, sizeof headers - 1, 0), 0);
        expect_contains(headers, "text/event-stream");
        close(peer);
    }
}

Suite *test_suite(void) {
    Suite *suite = suite_create("web server");
    TCase *running = tcase_create("running");
    tcase_set_timeout(running, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_unchecked_fixture(running, scratch_create, scratch_remove);
    tcase_add_checked_fixture(running, start, stop);
    tcase_add_test(running, only_the_users_own_page_is_served);
    if (access("/proc/net/tcp", R_OK) == 0)
        tcase_add_test(running, it_listens_on_loopback_only);
    tcase_add_test(running, the_page_is_small_and_runs_only_its_own_script);
    tcase_add_test(running, a_request_names_no_path_and_no_command);
    tcase_add_test(running, a_list_of_games_counts_their_turns_by_the_rules);
    tcase_add_test(running, input_past_a_limit_is_refused);
    tcase_add_test(running, connections_are_limited);
    tcase_add_test(running, a_save_never_replaces_a_change_that_it_has_not_seen);
    tcase_add_test(running, a_port_in_use_is_explained);
    tcase_add_test(running, a_search_that_nobody_reads_frees_its_engine);
    suite_add_tcase(suite, running);

    TCase *starting = tcase_create("starting");
    tcase_set_timeout(starting, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_unchecked_fixture(starting, scratch_create, scratch_remove);
    tcase_add_loop_test(starting, a_bad_command_line_is_explained, 0, CASES(BAD_COMMANDS));
    suite_add_tcase(suite, starting);
    return suite;
}
