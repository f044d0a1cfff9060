/* Small additions to libcheck. */
#pragma once

#include <check.h>
#include <string.h>

/* For tcase_add_loop_test over a table of cases. */
#define CASES(table) ((int)(sizeof(table) / sizeof *(table)))

#define expect_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "\"%.900s\" lacks \"%s\"", text, part)
