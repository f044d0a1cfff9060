/* MinGW has no iconv, and WASI's would be a fifth of the site's download. This one knows UTF-8,
 * UTF-16 and UTF-32 in both orders, and reads WINDOWS-1252. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Under other names, which do not clash with a C library's. */
#define iconv_open small_iconv_open   /* NOLINT(readability-identifier-naming) */
#define iconv small_iconv             /* NOLINT(readability-identifier-naming) */
#define iconv_close small_iconv_close /* NOLINT(readability-identifier-naming) */

typedef intptr_t iconv_t; /* NOLINT(readability-identifier-naming) */

iconv_t iconv_open(const char *to, const char *from);
size_t iconv(iconv_t converter, char **input, size_t *input_left, char **output, size_t *room);
int iconv_close(iconv_t converter);
