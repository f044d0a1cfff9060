/* Each reader on an input and on ten times  as much. */
#include "benchmarks/support/race.h"
#include "src/record/io/reader.h"

#include <stdio.h>

enum { SIZES = 2 };

/* A text is its head, its body so many times, and its tail. */
typedef struct {
    const char *title;
    int count;
    const char *head, *body, *tail;
} Form;

#define ROW "_________________________/"
#define SIX_ROWS ROW ROW ROW ROW ROW ROW
#define BOARD "AI_______________________/" SIX_ROWS SIX_ROWS SIX_ROWS "_______________________ia"
#define DOCUMENT "{\"kfen_version\": \"1.0\", \"board_info\": {\"fen\": \"" BOARD "\"},\n"
#define PASS(side)                                                                                 \
    "{\"turn_number\": 1, \"player\": \"" side "\", \"phase\": \"M\", \"moves\": []},\n"
#define TURNS "4H4I,pass 16K16J,pass 4I4H,pass 16J16K,pass\n"

static const Form FORMS[] = {
    {"PGN, games", 1000, "", "[Event \"?\"]\n\n" TURNS "*\n\n", ""},
    {"PGN, turns of one game", 5000, "", TURNS, "*\n"},
    {"PGN, turns on one line", 10000, "", "pass ", "*\n"},
    {"list, semicolons on one line", 10000, "", "pass; ", ""},
    {"list, positions", 1000, "", BOARD "\n", ""},
    {"PGN, variations", 5000, "", "pass (pass {Or so}) $1\n", "*\n"},
    {"PGN, lines of a comment", 20000, "pass {", "It goes on & on.\n", "} *\n"},
    {"results, games", 2000, "",
     "{\"version\":1,\"game\":1,\"round\":1,\"north\":\"a\",\"south\":\"b\",\"result\":\"1-0\","
     "\"reason\":\"crash\",\"detail\":\"\",\"date\":\"\",\"seed\":1,\"rules\":\"standard\","
     "\"house_rules\":\"\",\"opening\":\"" BOARD "\",\"moves\":[\"pass\"],\"notes\":[{}],"
     "\"settings\":{}}\n",
     ""},
    {"KFEN document, steps", 20000,
     DOCUMENT "\"marengo\": {\"version\": 1, \"rules\": \"standard\", \"first_position\": \"" BOARD
              "\", \"steps\": \"",
     "pass pass ", "\"}}"},
    {"KFEN document, logged turns", 2000, DOCUMENT "\"turn_history\": [",
     PASS("NORTH") PASS("SOUTH"), "{}]}"},
    {"KFEN file, remarks", 20000, "", "# A remark\n", BOARD},
};

static uint64_t read_once(void *texts, int size) {
    Error error;
    SCOPED(RecordReader) *reader =
        record_reader_of_text(text_span((Text *)texts + size), NULL, (ReadOptions){0}, &error);
    ReadStatus status = reader ? READ_GAME : READ_FAILED;
    SCOPED(GameRecord) record = {0};
    while (status == READ_GAME)
        status = record_reader_next(reader, &record, &error);
    return status == READ_END;
}

static bool measure(const Form *form) {
    Text texts[SIZES] = {{0}};
    for (int size = 0; size < SIZES; size++) {
        text_append(&texts[size], form->head);
        for (int count = form->count * (size ? 10 : 1); count > 0; count--)
            text_append(&texts[size], form->body);
        text_append(&texts[size], form->tail);
    }
    double rates[SIZES];
    bool sound = race_run(read_once, texts, SIZES, PROCESSOR_TIME, rates);
    if (sound)
        printf("| %s | %.2f | %.1f | %.1f | %.1f |\n", form->title,
               (double)texts[0].length / MEBIBYTE, 1000 / rates[0], 1000 / rates[1],
               rates[0] / rates[1]);
    else
        fprintf(stderr, "readers benchmark: %s: the input was refused\n", form->title);
    for (int size = 0; size < SIZES; size++)
        text_destroy(&texts[size]);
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
