#include "src/record/pgn/pgn.h"

#include "src/record/builder.h"
#include "src/record/pgn/pgn_write.h"
#include "src/record/tags.h"

static bool add_tags(const PgnGame *game, GameRecord *tree) {
    const PgnTag roster[] = {{"Event", game->event}, {"Site", game->site},
                             {"Date", game->date},   {"Round", game->round},
                             {"White", game->north}, {"Black", game->south}};
    bool done = record_complete_tags(tree);
    for (size_t index = 0; done && index < sizeof roster / sizeof *roster; index++)
        done =
            !roster[index].value || record_set_tag(tree, roster[index].name, roster[index].value);
    for (size_t index = 0; done && index < game->tag_count; index++) {
        PgnTag tag = game->tags[index];
        done = record_add_tag(tree, span_of(tag.name ? tag.name : ""),
                              span_of(tag.value ? tag.value : "?"));
    }
    return done;
}

/* The steps that are not actions are left out: what follows them, or the result, implies them. */
static bool add_turns(const PgnGame *game, GameRecord *tree, Error *error) {
    RecordBuilder builder;
    builder_init(&builder, tree);
    for (size_t step = 0; step < game_step_count(game->game); step++) {
        Action action = game_steps(game->game)[step];
        if (action.kind > ACTION_PASS)
            continue;
        if (!builder_play(&builder, action, error))
            return false;
        if (builder.turn_count <= game->note_count)
            builder_last_turn(&builder)->note = game->notes[builder.turn_count - 1];
    }
    return true;
}

bool pgn_game_to_tree(const PgnGame *game, GameRecord *tree, Error *error) {
    const Position *first = game_first_position(game->game);
    const char *comment = game->last_comment ? game->last_comment : "";
    Setup setup;
    position_describe(first, &setup);
    *tree = (GameRecord){
        .rules = game->rules, .start = game_create(&setup, first->rules), .result = game->result};
    if (!tree->start || !add_tags(game, tree))
        return error_set(error, "out of memory");
    return add_turns(game, tree, error) &&
           (!*comment || variation_append_comment(&tree->main, span_of(comment)) ||
            error_set(error, "out of memory"));
}

void pgn_write(Text *text, const PgnGame *game) {
    GameRecord tree;
    Error ignored;
    if (pgn_game_to_tree(game, &tree, &ignored))
        pgn_write_tree(text, &tree);
    else
        text->failed = true;
    record_destroy(&tree);
}
