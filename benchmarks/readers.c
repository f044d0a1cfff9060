/* Each reader on an input and on ten times as much; docs/limits.md has the table. */
#include "benchmarks/support/race.h"
#include "src/record/open.h"
#include "src/record/pgn/pgn_read.h"
#include "src/record/results/result_line.h"

#include <stdio.h>
#include <unistd.h>

enum { SIZES = 2 };

/* A text is its head, its body so many times, and its tail. */
typedef struct {
    const char *title;
    bool (*read)(Span text, int descriptor);
    int count;
    const char *head, *body, *tail;
} Form;

typedef struct {
    const Form *form;
    Text texts[SIZES];
    FILE *files[SIZES];
} Trial;

static bool read_pgn(Span text, int descriptor) {
    (void)text;
    LineReader stream = {.descriptor = descriptor};
    PgnReader reader;
    pgn_reader_init(&reader, &stream, (RuleChoice){0});
    ReadStatus status = READ_GAME;
    for (Error error; status == READ_GAME;) {
        GameRecord tree = {0};
        status = pgn_read(&reader, &tree, &error);
        record_destroy(&tree);
    }
    pgn_reader_destroy(&reader);
    line_reader_destroy(&stream);
    return status == READ_END && !stream.failed;
}

static bool read_results(Span text, int descriptor) {
    LineReader stream = {.descriptor = descriptor};
    bool sound = true;
    for (Error error; sound && line_reader_next(&stream, &text);) {
        ResultLine line;
        sound = result_line_read(text, &line, &error);
        result_line_destroy(&line);
    }
    line_reader_destroy(&stream);
    return sound && !stream.failed;
}

static bool read_position(Span text, int descriptor) {
    (void)descriptor;
    LoadedGame loaded;
    Error error;
    bool sound = load_game_from_text(text, (LoadOptions){0}, &loaded, &error);
    loaded_game_destroy(&loaded);
    return sound;
}

#define ROW "_________________________/"
#define SIX_ROWS ROW ROW ROW ROW ROW ROW
#define BOARD "AI_______________________/" SIX_ROWS SIX_ROWS SIX_ROWS "_______________________ia"
#define DOCUMENT "{\"kfen_version\": \"1.0\", \"board_info\": {\"fen\": \"" BOARD "\"},\n"
#define PASS(side)                                                                                 \
    "{\"turn_number\": 1, \"player\": \"" side "\", \"phase\": \"M\", \"moves\": []},\n"
#define TURNS "4H4I,pass 16K16J,pass 4I4H,pass 16J16K,pass\n"

static const Form FORMS[] = {
    {"PGN, games", read_pgn, 1000, "", "[Event \"?\"]\n\n" TURNS "*\n\n", ""},
    {"PGN, turns of one game", read_pgn, 5000, "", TURNS, "*\n"},
    {"PGN, turns on one line", read_pgn, 10000, "", "pass ", "*\n"},
    {"PGN, variations", read_pgn, 5000, "", "pass (pass {Or so}) $1\n", "*\n"},
    {"PGN, lines of a comment", read_pgn, 20000, "pass {", "It goes on & on.\n", "} *\n"},
    {"results, games", read_results, 2000, "",
     "{\"version\":1,\"game\":1,\"round\":1,\"north\":\"a\",\"south\":\"b\",\"result\":\"1-0\","
     "\"reason\":\"crash\",\"detail\":\"\",\"date\":\"\",\"seed\":1,\"rules\":\"standard\","
     "\"house_rules\":\"\",\"opening\":\"" BOARD "\",\"moves\":[\"pass\"],\"notes\":[{}],"
     "\"settings\":{}}\n",
     ""},
    {"KFEN document, steps", read_position, 20000,
     DOCUMENT "\"marengo\": {\"version\": 1, \"rules\": \"standard\", \"first_position\": \"" BOARD
              "\", \"steps\": \"",
     "pass pass ", "\"}}"},
    {"KFEN document, logged turns", read_position, 2000, DOCUMENT "\"turn_history\": [",
     PASS("NORTH") PASS("SOUTH"), "{}]}"},
    {"KFEN file, remarks", read_position, 20000, "", "# A remark\n", BOARD},
};

static uint64_t read_once(void *context, int size) {
    Trial *trial = context;
    int descriptor = fileno(trial->files[size]);
    return lseek(descriptor, 0, SEEK_SET) == 0 &&
           trial->form->read(text_span(&trial->texts[size]), descriptor);
}

static bool prepare(Trial *trial, int size) {
    Text *text = &trial->texts[size];
    text_append(text, trial->form->head);
    for (int count = trial->form->count * (size ? 10 : 1); count > 0; count--)
        text_append(text, trial->form->body);
    text_append(text, trial->form->tail);
    FILE *file = trial->files[size] = tmpfile();
    return file && !text->failed && fputs(text->bytes, file) >= 0 && fflush(file) == 0;
}

static bool measure(const Form *form) {
    Trial trial = {.form = form};
    double rates[SIZES];
    bool sound = prepare(&trial, 0) && prepare(&trial, 1) &&
                 race_run(read_once, &trial, SIZES, PROCESSOR_TIME, rates);
    if (sound)
        printf("| %s | %.2f | %.1f | %.1f | %.1f |\n", form->title,
               (double)trial.texts[0].length / MEBIBYTE, 1000 / rates[0], 1000 / rates[1],
               rates[0] / rates[1]);
    else
        fprintf(stderr, "readers benchmark: %s: the input was refused\n", form->title);
    for (int size = 0; size < SIZES; size++) {
        text_destroy(&trial.texts[size]);
        if (trial.files[size])
            fclose(trial.files[size]);
    }
    return sound;
}

int main(void) {
    printf("| What grows | MiB | ms | ms for ten times as much | Ratio |\n|---|--:|--:|--:|--:|\n");
    for (size_t index = 0; index < sizeof FORMS / sizeof *FORMS; index++)
        if (!measure(&FORMS[index]))
            return EXIT_FAILURE;
    printf("\n");
    return EXIT_SUCCESS;
}
