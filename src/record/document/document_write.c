#include "src/record/document/document.h"

#include "src/notation/kfen.h"
#include "src/notation/kfen_board.h"
#include "src/notation/notation.h"
#include "src/notation/rule_text.h"
#include "src/record/document/document_json.h"
#include "src/record/document/document_log_write.h"

#include <time.h>

/* How many actions pykrieg can undo. */
enum { PYKRIEG_HISTORY = 100 };

/* Each describe_ function returns a new value, or NULL when out of memory; json_pack passes a NULL
 * on. This one destroys the text. */
static json_t *describe_text(Text *text) {
    json_t *string = text->failed ? NULL : json_string(text_string(text));
    text_destroy(text);
    return string;
}

static DocumentResult result_of(Outcome outcome) {
    if (outcome_is_win(outcome))
        return outcome.winner == NORTH ? RESULT_NORTH_WINS : RESULT_SOUTH_WINS;
    return outcome_is_over(outcome) ? RESULT_DRAW : RESULT_ONGOING;
}

static json_t *describe_players(const char *north, const char *south) {
    return north || south ? json_pack("{s:s?, s:s?}", "north", north, "south", south) : json_null();
}

static json_t *describe_metadata(const Metadata *metadata, Outcome outcome) {
    char now[32] = "";
    time_t seconds = time(NULL);
    struct tm utc;
    if (gmtime_r(&seconds, &utc))
        strftime(now, sizeof now, "%Y-%m-%dT%H:%M:%S.000000Z", &utc);
    char *const *values = metadata->values;
    return json_pack("{s:s?, s:s, s:s, s:o, s:s?, s:s}", "game_name", values[META_GAME_NAME],
                     "save_date", now, "created_date",
                     values[META_CREATED_DATE] ? values[META_CREATED_DATE] : now, "players",
                     describe_players(values[META_NORTH], values[META_SOUTH]), "event",
                     values[META_EVENT], "result", DOCUMENT_RESULTS[result_of(outcome)]);
}

static json_t *describe_board(const Position *position) {
    Setup setup;
    position_describe(position, &setup);
    Text rows = {0};
    kfen_board_write(&rows, &setup);
    return json_pack("{s:i, s:i, s:o}", "rows", ROWS, "cols", COLUMNS, "fen", describe_text(&rows));
}

static json_t *describe_state(const TurnState *turn) {
    json_t *retreats = turn->must_retreat == NO_SQUARE
                           ? json_array()
                           : json_pack("[o]", document_write_square(turn->must_retreat));
    return json_pack("{s:I, s:s, s:s, s:o}", "turn_number", (json_int_t)turn->number,
                     "current_player", DOCUMENT_SIDES[turn->side], "current_phase",
                     DOCUMENT_PHASES[turn->battle], "pending_retreats", retreats);
}

static json_t *describe_own(const Game *game, RuleChoice rules) {
    size_t count = game_step_count(game);
    if (count && game_steps(game)[count - 1].kind > ACTION_ENTER_BATTLE)
        count--; /* metadata.result alone tells of a surrender or an agreed draw */
    Text house = {0};
    Text first = {0};
    Text steps = {0};
    rule_text_write_house_rules(&house, rules);
    kfen_write(&first, game_first_position(game));
    notation_write_actions(&steps, game_steps(game), count, ' ');
    return json_pack("{s:i, s:s, s:o, s:o, s:o}", "version", OWN_VERSION, "rules",
                     rules_preset_name(rules.preset), "house_rules", describe_text(&house),
                     "first_position", describe_text(&first), "steps", describe_text(&steps));
}

static json_t *describe_game(const Game *game, RuleChoice rules, const Metadata *metadata) {
    const Position *position = game_position(game);
    int action_count = 0;
    json_t *log = log_write(game, &action_count);
    return json_pack("{s:s, s:o, s:o, s:o, s:o, s:{s:i, s:i}, s:o}", "kfen_version", "1.0",
                     "metadata", describe_metadata(metadata, game_outcome(game)), "board_info",
                     describe_board(position), "game_state", describe_state(&position->turn),
                     "turn_history", log, "undo_redo", "max_history", PYKRIEG_HISTORY,
                     "current_index", int_min(action_count, PYKRIEG_HISTORY), OWN_KEY,
                     describe_own(game, rules));
}

static int append_bytes(const char *bytes, size_t length, void *text) {
    text_append_span(text, (Span){bytes, length});
    return 0;
}

bool document_write(Text *text, const Game *game, RuleChoice rules, const Metadata *metadata,
                    Error *error) {
    json_t *root = describe_game(game, rules, metadata);
    /* ASCII reads the same whichever encoding a program assumes. */
    bool done = root && json_dump_callback(root, append_bytes, text,
                                           JSON_INDENT(2) | JSON_ENSURE_ASCII) == 0;
    json_decref(root);
    text_append_char(text, '\n');
    return (done && !text->failed) || error_set(error, "out of memory");
}

bool document_save(const char *path, const Game *game, RuleChoice rules, const Metadata *metadata,
                   Error *error) {
    Text text = {0};
    bool done = document_write(&text, game, rules, metadata, error);
    if (done && text.length > DOCUMENT_SIZE_LIMIT)
        done = error_set(error, "%s: the game would take more than the %d MiB that can be loaded",
                         quote_path(path).text, DOCUMENT_SIZE_LIMIT / MEBIBYTE);
    done = done && file_write_atomic(path, text_span(&text), error);
    text_destroy(&text);
    return done;
}
