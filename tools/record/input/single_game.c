/* A KFEN document, or a KFEN string with its rows on lines of their own. */
#include "tools/record/input/readers.h"

#include "src/record/open.h"
#include "src/record/pgn/pgn.h"
#include "src/record/tags.h"
#include "tools/record/document_tags.h"

#include <inttypes.h>

/* The lines above the data are kept as blank ones, so that messages count lines rightly. */
static bool read_rest(LineReader *stream, Text *text, Error *error) {
    for (size_t skipped = 0; skipped < stream->number && skipped <= DOCUMENT_SIZE_LIMIT; skipped++)
        text_append_char(text, '\n');
    for (Span line; line_reader_next(stream, &line);) {
        if (text->length + line.length > DOCUMENT_SIZE_LIMIT)
            return error_set(error, "larger than %d MiB", DOCUMENT_SIZE_LIMIT / MEBIBYTE);
        text_append_span(text, line);
        text_append_char(text, '\n');
    }
    return !text->failed || error_set(error, "out of memory");
}

static void tell_losses(GameSource *source, const LoadedGame *loaded) {
    const TurnState *first = &game_first_position(loaded->game)->turn;
    size_t steps = game_step_count(loaded->game);
    if (loaded->history_cut || (steps && first->number > 1))
        console_notice(
            source->console, "%s: only the tail of the history is kept, from %s %" PRId64 ": %s",
            source->name.text, first->move_count ? "within turn" : "turn", first->number,
            loaded->history_cut ? "what is logged before that does not lead to the saved position"
                                : "the document logs nothing earlier");
    if (steps && game_steps(loaded->game)[steps - 1].kind == ACTION_ENTER_BATTLE)
        console_notice(source->console, "%s: the step into the last battle phase is not kept",
                       source->name.text);
}

bool single_game_read(GameSource *source, GameRecord *tree, Error *error) {
    Text text = {0};
    LoadedGame loaded;
    LoadOptions options = {.rules = source->rules, .adopt_rules = true};
    bool done = read_rest(&source->stream, &text, error) &&
                load_game_from_text(text_span(&text), options, &loaded, error);
    text_destroy(&text);
    if (!done)
        return false;
    tell_losses(source, &loaded);
    PgnGame game = {.game = loaded.game,
                    .rules = loaded.rules,
                    .result = game_result_of(game_outcome(loaded.game))};
    done = pgn_game_to_tree(&game, tree, error) &&
           (tags_from_metadata(tree, &loaded.metadata) || error_set(error, "out of memory"));
    loaded_game_destroy(&loaded);
    return done;
}
