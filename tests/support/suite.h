#pragma once

#include <check.h>

/* Each test program defines this; the shared main runs it from the root of the checkout. */
Suite *test_suite(void);
