/* A net's file is taken whole, or refused with the cause. */
#include "search/eval/net.h"
#include "src/platform/file.h"
#include "src/platform/file_writer.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static const char *const SHIPPED = "data/marengo.net";

START_TEST(the_shipped_file_is_the_embedded_net_and_is_small) {
    Error error;
    Net *net = net_load(SHIPPED, &error);
    ck_assert_msg(net, "%s", error.message);
    ck_assert_mem_eq(net, net_shipped(), offsetof(Net, calibration) + sizeof(Calibration));
    ck_assert_uint_lt(sizeof *net, 2000000);
    net_destroy(net);
}
END_TEST

static const struct {
    int changed; /* byte, or -1 */
    int added;   /* bytes at the end */
    const char *cause;
} DAMAGES[] = {
    {0, 0, "not a Marengo net"}, {8, 0, "of version"}, {5000, 0, "checksum"},
    {-1, -1, "cut short"},       {-1, 1, "too long"},
};

START_TEST(a_damaged_file_is_refused) {
    Error error;
    Text bytes = {0};
    ck_assert(file_read_bytes(SHIPPED, 2000000, &bytes, &error));
    if (DAMAGES[_i].changed >= 0)
        bytes.bytes[DAMAGES[_i].changed] ^= 4;
    ScratchPath path = scratch_path("damaged.net");
    ck_assert(file_write_atomic(path.text, (Span){bytes.bytes, bytes.length + DAMAGES[_i].added},
                                &error));
    ck_assert_ptr_null(net_load(path.text, &error));
    ck_assert_msg(strstr(error.message, DAMAGES[_i].cause), "%s", error.message);
    text_destroy(&bytes);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("net file");
    TCase *cases = tcase_create("net file");
    tcase_add_unchecked_fixture(cases, scratch_create, scratch_remove);
    tcase_add_test(cases, the_shipped_file_is_the_embedded_net_and_is_small);
    tcase_add_loop_test(cases, a_damaged_file_is_refused, 0, CASES(DAMAGES));
    suite_add_tcase(suite, cases);
    return suite;
}
