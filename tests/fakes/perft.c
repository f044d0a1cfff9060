#include "src/notation/notation.h"
#include "tests/fakes/fake.h"

#include <inttypes.h>

bool fake_omits(const Fake *fake, Action action) {
    return fake->flags.omit && !strcmp(fake->flags.omit, notation_action(action).text);
}

void fake_list_actions(const Fake *fake, const Position *position, ActionList *list) {
    position_legal_actions(position, list);
    int kept = 0;
    for (int index = 0; index < list->count; index++)
        if (!fake_omits(fake, list->actions[index]))
            list->actions[kept++] = list->actions[index];
    list->count = kept;
}

static uint64_t count_leaves(const Fake *fake, const Position *position, int depth);

static uint64_t count_after(const Fake *fake, const Position *position, Action action, int depth) {
    if (depth <= 0)
        return 1;
    Position next = *position;
    position_play(&next, action);
    return count_leaves(fake, &next, depth);
}

static uint64_t count_leaves(const Fake *fake, const Position *position, int depth) {
    ActionList list;
    fake_list_actions(fake, position, &list);
    uint64_t leaves = 0;
    for (int index = 0; index < list.count; index++)
        leaves += count_after(fake, position, list.actions[index], depth - 1);
    return leaves;
}

static void write_count(Text *text, uint64_t count, const char *separator) {
    if (count >= 1000) {
        write_count(text, count / 1000, separator);
        text_printf(text, "%s%03" PRIu64, separator, count % 1000);
    } else {
        text_printf(text, "%" PRIu64, count);
    }
}

static void say_row(const Fake *fake, const char *label, uint64_t count) {
    const char *style = fake->flags.perft;
    Text number = {0};
    write_count(&number, count, strcmp(style, "plain") ? "," : "");
    if (!strcmp(style, "table"))
        fake_say(fake, "| %-14s | %9s |", label, text_string(&number));
    else if (!strcmp(style, "depths"))
        fake_say(fake, "%5s %6d %11s", label, 17, text_string(&number));
    else
        fake_say(fake, "%s: %s", label, text_string(&number));
    text_destroy(&number);
}

void fake_perft(const Fake *fake, int depth) {
    const Position *position = game_position(fake->game);
    if (!strcmp(fake->flags.perft, "depths")) {
        fake_say(fake, "depth     ms       nodes");
        for (char level[] = "1"; level[0] - '0' <= depth; level[0]++)
            say_row(fake, level, count_leaves(fake, position, level[0] - '0'));
        return;
    }
    bool table = !strcmp(fake->flags.perft, "table");
    if (table)
        fake_say(fake, "| Action         |     Nodes |\n|----------------|-----------|");
    ActionList list;
    fake_list_actions(fake, position, &list);
    uint64_t total = 0;
    for (int index = list.count; index--;) {
        uint64_t leaves = count_after(fake, position, list.actions[index], depth - 1);
        say_row(fake, notation_action(list.actions[index]).text, leaves);
        total += leaves;
    }
    say_row(fake, table ? "Total" : "\nNodes searched", total);
}
