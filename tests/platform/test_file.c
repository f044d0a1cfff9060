#include "src/platform/append_file.h"
#include "src/platform/file.h"
#include "src/platform/file_writer.h"
#include "src/platform/folder.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define BYTES(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

static void expect_contents(const char *path, const char *expected) {
    Text text = {0};
    Error error;
    ck_assert_msg(file_read_text(path, MEBIBYTE, &text, &error), "%s", error.message);
    ck_assert_str_eq(text_string(&text), expected);
    text_destroy(&text);
}

static void expect_unreadable(const char *path, size_t limit, const char *reason) {
    Text text = {0};
    Error error;
    ck_assert(!file_read_text(path, limit, &text, &error));
    expect_contains(error.message, reason);
    ck_assert_ptr_null(text.bytes);
}

static void expect_unwritable(const char *path, const char *reason) {
    Error error;
    ck_assert(!file_write_atomic(path, span_of("new"), &error));
    expect_contains(error.message, reason);
}

static const Span ENCODINGS[] = {
    BYTES("x\né\n"),
    BYTES("x\r\né\r\n"),
    BYTES("x\ré\r"),
    BYTES("\xef\xbb\xbfx\né\r\n"),
    BYTES("x\n\xe9\n"),
    BYTES("\xff\xfex\0\r\0\n\0\xe9\0\n\0"),
    BYTES("\xfe\xff\0x\0\n\0\xe9\0\n"),
    BYTES("x\0\n\0\xe9\0\n\0"),
    BYTES("\0x\0\n\0\xe9\0\n"),
    BYTES("\xff\xfe\0\0x\0\0\0\n\0\0\0\xe9\0\0\0\n\0\0\0"),
};

START_TEST(every_encoding_reads_alike) {
    expect_contents(scratch_write("text", ENCODINGS[_i]).text, "x\né\n");
}

START_TEST(long_utf16_with_surrogate_pairs) {
    Text bytes = {0};
    Text expected = {0};
    text_append(&bytes, "\xff\xfe");
    for (int count = 0; count < 10000; count++) {
        text_append(&bytes, "\x3d\xd8\x0e\xdc");
        text_append(&expected, "🐎");
    }
    expect_contents(scratch_write("horses", text_span(&bytes)).text, text_string(&expected));
    text_destroy(&bytes);
    text_destroy(&expected);
}

static const Span NOT_TEXT[] = {BYTES("PK\3\4\0\0"), BYTES("\xff\xfex\0y"),
                                BYTES("\xff\xfe\x3d\xd8x\0")};

START_TEST(binary_and_broken_text_is_refused) {
    expect_unreadable(scratch_write("binary", NOT_TEXT[_i]).text, MEBIBYTE, "binary: not text");
}

START_TEST(the_size_limit_is_exact) {
    ScratchPath path = scratch_write("large", span_of(""));
    expect_contents(path.text, "");
    Text full = {0};
    text_printf(&full, "%*s", MEBIBYTE, "");
    expect_contents(scratch_write("large", text_span(&full)).text, text_string(&full));
    text_append_char(&full, ' ');
    expect_unreadable(scratch_write("large", text_span(&full)).text, MEBIBYTE, "larger than 1 MiB");
    text_destroy(&full);
}

START_TEST(only_regular_files_will_do) {
    ScratchPath fifo = scratch_path("fifo");
    ck_assert_int_eq(mkfifo(fifo.text, 0600), 0);
    expect_unreadable(fifo.text, MEBIBYTE, "fifo: not a regular file");
    expect_unwritable(fifo.text, "fifo: not a regular file");
    expect_unreadable(scratch_path("").text, MEBIBYTE, "Is a directory");
    expect_unwritable(scratch_path("").text, "Is a directory");
    expect_unreadable(scratch_path("missing").text, MEBIBYTE, "missing: No such file");
    expect_unwritable(scratch_path("missing/game").text, "missing/game: No such file");
}

START_TEST(a_new_file_follows_the_umask) {
    int files = scratch_count();
    mode_t old_mask = umask(027);
    ScratchPath path = scratch_path("fresh");
    Error error;
    ck_assert(file_write_atomic(path.text, span_of("new"), &error));
    umask(old_mask);
    expect_contents(path.text, "new");
    struct stat status;
    ck_assert_int_eq(stat(path.text, &status), 0);
    ck_assert_uint_eq(status.st_mode & 0777, 0640);
    ck_assert_int_eq(scratch_count(), files + 1);
}

START_TEST(replacing_keeps_links_and_permissions) {
    ScratchPath target = scratch_write("target", span_of("old and longer"));
    ScratchPath link = scratch_path("link");
    ck_assert_int_eq(chmod(target.text, 0604), 0);
    ck_assert_int_eq(symlink("target", link.text), 0);
    Error error;
    ck_assert(file_write_atomic(link.text, span_of("new"), &error));
    expect_contents(target.text, "new");
    struct stat status;
    ck_assert_int_eq(stat(target.text, &status), 0);
    ck_assert_uint_eq(status.st_mode & 0777, 0604);
}

/* A limit on the size of files stands in for a full disk. It leaves room for libcheck's own. */
START_TEST(a_failed_write_leaves_the_old_file_alone) {
    ScratchPath path = scratch_write("precious", span_of("old"));
    int files = scratch_count();
    Text contents = {0};
    text_printf(&contents, "%*s", 2 * MEBIBYTE, "");
    struct rlimit usual;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){MEBIBYTE, usual.rlim_max}), 0);
    Error error;
    bool written = file_write_atomic(path.text, text_span(&contents), &error);
    AppendFile file;
    Error append_error;
    bool opened = append_file_open(&file, path.text, &append_error);
    bool added = append_file_add(&file, &contents, &append_error);
    append_file_close(&file);
    setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert(!written && opened && !added);
    expect_contains(append_error.message, "precious: File too large");
    expect_contains(error.message, "precious: File too large");
    expect_contents(path.text, "old");
    ck_assert_int_eq(scratch_count(), files);
    text_destroy(&contents);
}

START_TEST(dangling_links_are_followed) {
    ScratchPath link = scratch_path("first link");
    ScratchPath target = scratch_path("not yet");
    ck_assert_int_eq(symlink("second link", link.text), 0);
    ck_assert_int_eq(symlink(target.text, scratch_path("second link").text), 0);
    ck_assert(file_is_same(link.text, scratch_path("./not yet").text));
    ck_assert(!file_is_same(link.text, scratch_path("nor this").text));
    ck_assert(file_write_atomic(link.text, span_of("new"), &(Error){{0}}));
    expect_contents(target.text, "new");
    ck_assert(file_is_same(link.text, target.text));

    ck_assert_int_eq(symlink("loop", scratch_path("loop").text), 0);
    expect_unwritable(scratch_path("loop").text, "symbolic links");
    ck_assert_int_eq(symlink("missing/game", scratch_path("astray").text), 0);
    expect_unwritable(scratch_path("astray").text, "astray: No such file");
}

START_TEST(a_killed_writer_leaves_only_the_old_file) {
    ScratchPath path = scratch_write("half", span_of("old"));
    int files = scratch_count();
    pid_t child = fork();
    if (!child) {
        FileWriter writer;
        Error error;
        if (file_writer_open(&writer, path.text, &error) &&
            file_writer_write(&writer, span_of("new"), &error))
            raise(SIGKILL);
        _exit(1);
    }
    int status = 0;
    ck_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    expect_contents(path.text, "old");
    ck_assert(file_check_writable(scratch_path("only checked").text, &(Error){{0}}));
    ck_assert_int_eq(scratch_count(), files);
}

/* A draft that once had a name cannot be linked, as on systems other than Linux. */
START_TEST(a_draft_is_copied_where_it_cannot_be_linked) {
    ScratchPath path = scratch_write("copied", span_of("old"));
    ck_assert_int_eq(chmod(path.text, 0604), 0);
    int files = scratch_count();
    FileWriter writer;
    Error error;
    ck_assert(file_writer_open(&writer, path.text, &error));
    ScratchPath name = scratch_path("draftXXXXXX");
    close(writer.descriptor);
    writer.descriptor = mkstemp(name.text);
    unlink(name.text);
    ck_assert(file_writer_write(&writer, span_of("new"), &error));
    ck_assert_msg(file_writer_commit(&writer, &error), "%s", error.message);
    file_writer_close(&writer);
    expect_contents(path.text, "new");
    struct stat status;
    ck_assert(stat(path.text, &status) == 0 && (status.st_mode & 0777) == 0604);
    ck_assert_int_eq(scratch_count(), files);
}

START_TEST(a_full_device_is_an_error) {
    FileWriter writer;
    Error error;
    if (file_status("/dev/full").kind != FILE_SPECIAL)
        return;
    ck_assert(file_writer_open(&writer, "/dev/full", &error));
    ck_assert(!file_writer_write(&writer, span_of("x"), &error));
    expect_contains(error.message, "/dev/full: No space");
    file_writer_close(&writer);
}

static const struct {
    Span before, after;
} APPENDED[] = {
    {BYTES(""), BYTES("é\n")},
    {BYTES("x\r"), BYTES("x\ré\n")},
    {BYTES("x"), BYTES("x\né\n")},
    {BYTES("\xff\xfex\0\n\0"), BYTES("\xff\xfex\0\n\0\xe9\0\n\0")},
    {BYTES("\xfe\xff\0x"), BYTES("\xfe\xff\0x\0\n\0\xe9\0\n")},
    {BYTES("\xff\xfe\0\0\n\0\0\0"), BYTES("\xff\xfe\0\0\n\0\0\0\xe9\0\0\0\n\0\0\0")},
};

START_TEST(appending_keeps_the_bytes_and_the_encoding) {
    ScratchPath path = scratch_write("games", APPENDED[_i].before);
    AppendFile file;
    Error error;
    Text text = {0};
    text_append(&text, "é\n");
    ck_assert(append_file_open(&file, path.text, &error));
    ck_assert_int_eq(append_file_size(&file), APPENDED[_i].before.length);
    ck_assert(append_file_add(&file, &text, &error) && append_file_sync(&file, &error));
    append_file_close(&file);
    text_clear(&text);
    ck_assert(file_read_bytes(path.text, MEBIBYTE, &text, &error));
    ck_assert_uint_eq(text.length, APPENDED[_i].after.length);
    ck_assert_mem_eq(text.bytes, APPENDED[_i].after.start, text.length);
    text_destroy(&text);
}

START_TEST(a_lock_holds_until_its_file_is_closed) {
    ScratchPath path = scratch_path("locked");
    AppendFile first;
    AppendFile second;
    Error error;
    ck_assert(append_file_open(&first, path.text, &error) && append_file_lock(&first));
    expect_contents(path.text, "");
    ck_assert(append_file_open(&second, path.text, &error) && !append_file_lock(&second));
    append_file_close(&first);
    ck_assert(append_file_lock(&second));
    append_file_close(&second);
}

START_TEST(folders_are_made_with_those_above) {
    Error error;
    ck_assert(folder_create(scratch_path("above/below/").text, &error));
    ck_assert(folder_create(scratch_path("above").text, &error));
    ck_assert_int_eq(rmdir(scratch_path("above/below").text), 0);
    ck_assert_int_eq(rmdir(scratch_path("above").text), 0);
    scratch_write("plain", span_of(""));
    ck_assert(!folder_create(scratch_path("plain/below").text, &error));
    expect_contains(error.message, "plain: Not a directory");
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("file");
    tcase_add_unchecked_fixture(tests, scratch_create, scratch_remove);
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, every_encoding_reads_alike, 0, CASES(ENCODINGS));
    tcase_add_test(tests, long_utf16_with_surrogate_pairs);
    tcase_add_loop_test(tests, binary_and_broken_text_is_refused, 0, CASES(NOT_TEXT));
    tcase_add_test(tests, the_size_limit_is_exact);
    tcase_add_test(tests, only_regular_files_will_do);
    tcase_add_test(tests, a_new_file_follows_the_umask);
    tcase_add_test(tests, replacing_keeps_links_and_permissions);
    tcase_add_test(tests, a_failed_write_leaves_the_old_file_alone);
    tcase_add_test(tests, dangling_links_are_followed);
    tcase_add_test(tests, a_killed_writer_leaves_only_the_old_file);
    tcase_add_test(tests, a_draft_is_copied_where_it_cannot_be_linked);
    tcase_add_test(tests, a_full_device_is_an_error);
    tcase_add_test(tests, a_lock_holds_until_its_file_is_closed);
    tcase_add_test(tests, folders_are_made_with_those_above);
    tcase_add_loop_test(tests, appending_keeps_the_bytes_and_the_encoding, 0, CASES(APPENDED));
    Suite *suite = suite_create("file");
    suite_add_tcase(suite, tests);
    return suite;
}
