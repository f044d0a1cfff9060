/* The rules of docs/architecture.md for what may include what. */
#include "src/base/pattern.h"
#include "src/platform/file.h"
#include "src/platform/folder.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

#include <stdlib.h>

/* The first row whose start fits a file holds. A file may include its own layer, and these. */
static const struct {
    const char *start, *may_include;
} LAYERS[] = {
    {"src/base/", ""},
    {"src/platform/", "src/base/"},
    {"src/simd/", "src/base/"},
    {"src/game/", "src/base/ src/platform/ src/simd/"},
    {"src/perft/", "src/base/ src/platform/ src/simd/ src/game/"},
    {"src/notation/", "src/base/ src/game/"},
    {"src/book/", "src/base/ src/game/ src/notation/"},
    {"src/record/", "src/base/ src/platform/ src/game/ src/notation/ src/book/"},
    {"src/library/net.c", "src/ include/ search/eval/"},
    {"src/library/", "src/ include/"},
    {"search/base/", ""},
    {"search/tactics/", "src/base/ src/simd/ src/game/ search/base/"},
    {"search/eval/", "src/base/ src/platform/ src/simd/ src/game/ search/base/ search/tactics/"},
    {"search/turns/", "src/base/ src/game/ search/base/ search/tactics/ search/eval/"},
    {"search/", "src/base/ src/platform/ src/simd/ src/game/ src/notation/ src/book/"},
    {"protocol/", "src/ search/"},
    {"wasm/", "src/ search/eval/ tools/web/api/"},
    {"tools/common/", "src/ include/"},
    {"tools/train/", "src/ tools/common/ search/"},
    {"tools/web/", "src/ include/ tools/common/ tools/record/page/"},
    {"tools/compare/", "src/ include/ tools/common/"},
    {"tools/match/", "src/ include/ tools/common/"},
    {"tools/play/", "src/ include/ tools/common/"},
    {"tools/record/", "src/ include/ tools/common/"},
};

/* Beside ISO C's, the system headers that code outside src/platform may use. */
static const struct {
    const char *start, *headers;
} SYSTEM_HEADERS[] = {
    {"", "assert.h ctype.h errno.h float.h inttypes.h limits.h locale.h math.h setjmp.h std "
         "string.h wchar.h wctype.h jansson.h"},
    {"src/base/", "getopt.h iconv.h pcre2.h"},
    {"src/simd/", "cpuid.h immintrin.h emmintrin.h arm_neon.h wasm_simd128.h"},
    {"tools/play/", "curses.h"},
    {"tools/web/", "microhttpd.h netinet/in.h"},
};

enum { MAX_NODES = 640 };

typedef struct {
    char *names[MAX_NODES];
    int count;
    bool reaches[MAX_NODES][MAX_NODES];
} Graph;

typedef struct {
    Graph folders, files;
    int includes;
    Text faults;
} Survey;

static bool begins(const char *text, Span start) {
    return strncmp(text, start.start, start.length) == 0;
}

static bool begins_with_any(const char *text, const char *starts) {
    Span rest = span_of(starts);
    for (Span start; span_next_word(&rest, " ", &start);)
        if (begins(text, start))
            return true;
    return false;
}

static int find_node(Graph *graph, Span name) {
    for (int node = 0; node < graph->count; node++)
        if (span_is(name, graph->names[node]))
            return node;
    ck_assert_int_lt(graph->count, MAX_NODES);
    graph->names[graph->count] = span_copy(name);
    return graph->count++;
}

/* False if the edge closes a circle. */
static bool add_edge(Graph *graph, Span from_name, Span to_name) {
    int from = find_node(graph, from_name);
    int to = find_node(graph, to_name);
    if (from == to || graph->reaches[from][to])
        return true;
    if (graph->reaches[to][from])
        return false;
    for (int above = 0; above < graph->count; above++)
        if (above == from || graph->reaches[above][from])
            for (int below = 0; below < graph->count; below++)
                graph->reaches[above][below] |= below == to || graph->reaches[to][below];
    return true;
}

static Span folder_of(const char *path) {
    return (Span){path, (size_t)(file_base_name(path) - path)};
}

/* A source file and its header are one. */
static Span subject_of(const char *path) {
    return (Span){path, strlen(path) - strlen(".c")};
}

static const char *judge_own(Survey *survey, const char *file, const char *header) {
    int layer = 0;
    while (layer < CASES(LAYERS) && !begins(file, span_of(LAYERS[layer].start)))
        layer++;
    if (layer == CASES(LAYERS))
        return "is in no layer";
    if (!begins(header, span_of(LAYERS[layer].start)) &&
        !begins_with_any(header, LAYERS[layer].may_include))
        return "points the wrong way";
    if (!begins(file, span_of("src/platform/")) &&
        begins_with_any(header, "src/platform/os.h src/platform/posix/ src/platform/windows/"))
        return "belongs in src/platform";
    /* Nothing includes a main.c, so it stands above its folder. */
    if (strcmp(file_base_name(file), "main.c") != 0 &&
        !add_edge(&survey->folders, folder_of(file), folder_of(header)))
        return "closes a circle of folders";
    if (!add_edge(&survey->files, subject_of(file), subject_of(header)))
        return "closes a circle of files";
    return NULL;
}

static const char *judge_system(const char *file, const char *header) {
    for (int row = 0; row < CASES(SYSTEM_HEADERS); row++)
        if (begins(file, span_of(SYSTEM_HEADERS[row].start)) &&
            begins_with_any(header, SYSTEM_HEADERS[row].headers))
            return NULL;
    return begins(file, span_of("src/platform/")) ? NULL : "belongs in src/platform";
}

static void survey_source(Survey *survey, const char *file, Span source) {
    static Pattern include = {.source = "(?m)^\\h*+#\\h*+include\\h*+([<\"])([^>\"]++)"};
    for (Match match; pattern_take(&include, &source, &match); survey->includes++) {
        char *header = span_copy(match.groups[2]);
        const char *fault = span_is(match.groups[1], "<") ? judge_system(file, header)
                                                          : judge_own(survey, file, header);
        if (fault)
            text_printf(&survey->faults, "\n%s: %s %s", file, header, fault);
        free(header);
    }
}

typedef struct {
    Survey *survey;
    const char *folder;
} Visit;

static void visit_name(void *context, const char *name) {
    static Pattern c_file = {.source = "\\.[ch]$"};
    const Visit *visit = context;
    char *path = string_printf("%s%s%s", visit->folder, *visit->folder ? "/" : "", name);
    Text source = {0};
    Error error;
    if (pattern_match(&c_file, span_of(name), NULL)) {
        ck_assert_msg(file_read_text(path, 16 * MEBIBYTE, &source, &error), "%s", error.message);
        survey_source(visit->survey, path, text_span(&source));
    } else if (file_status(path).kind == FILE_FOLDER && strcmp(name, "node_modules") != 0) {
        ck_assert(folder_list(path, visit_name, &(Visit){visit->survey, path}, &error));
    }
    text_destroy(&source);
    free(path);
}

static void survey_destroy(Survey *survey) {
    for (int node = 0; node < MAX_NODES; node++) {
        free(survey->folders.names[node]);
        free(survey->files.names[node]);
    }
    text_destroy(&survey->faults);
    free(survey);
}

START_TEST(the_sources_keep_the_rules) {
    static const char *const tops[] = {"src", "search", "protocol", "tools", "wasm"};
    Survey *survey = calloc(1, sizeof *survey);
    for (int top = 0; top < CASES(tops); top++)
        visit_name(&(Visit){survey, ""}, tops[top]);
    ck_assert_int_gt(survey->includes, 500);
    ck_assert_msg(!survey->faults.length, "%.3000s", text_string(&survey->faults));
    survey_destroy(survey);
}

static const struct {
    const char *file, *source, *fault;
} PLANTED[] = {
    {"src/game/x.c", "#include \"search/tt.h\"", "points the wrong way"},
    {"tools/play/x.c", "#include \"tools/match/x.h\"", "points the wrong way"},
    {"tools/match/x.c", "#include \"search/searcher.h\"", "points the wrong way"},
    {"protocol/x.c", "#include <unistd.h>", "belongs in src/platform"},
    {"search/x.c", "#  include <pthread.h>", "belongs in src/platform"},
    {"search/x.c", "#include <immintrin.h>", "belongs in src/platform"},
    {"tools/play/c/x.c", "#include \"tools/play/a/y.h\"", "circle of folders"},
    {"search/z.h", "#include \"search/y.h\"", "circle of files"},
    {"search/z.c", "#include \"search/y.h\"", "circle of files"},
};

START_TEST(a_planted_fault_is_found) {
    Survey *survey = calloc(1, sizeof *survey);
    survey_source(survey, "tools/play/b/x.c", span_of("#include \"tools/play/c/x.h\""));
    survey_source(survey, "tools/play/a/x.c", span_of("#include \"tools/play/b/x.h\""));
    survey_source(survey, "search/y.h", span_of("#include \"search/z.h\""));
    ck_assert_uint_eq(survey->faults.length, 0);
    survey_source(survey, PLANTED[_i].file, span_of(PLANTED[_i].source));
    expect_contains(text_string(&survey->faults), PLANTED[_i].fault);
    survey_destroy(survey);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("includes");
    tcase_add_test(tests, the_sources_keep_the_rules);
    tcase_add_loop_test(tests, a_planted_fault_is_found, 0, CASES(PLANTED));
    Suite *suite = suite_create("includes");
    suite_add_tcase(suite, tests);
    return suite;
}
