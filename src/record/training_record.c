#include "src/record/training_record.h"

#include "src/notation/kfen_board.h"
#include "src/record/builder.h"
#include "src/record/training_games.h"

enum {
    /* A file names no net, so its scores are shown at one rate, which is about every net's. */
    SCORE_PER_INFANTRY = 250,
    /* A win is stored as this, less the turns of both sides that it takes. */
    SCORE_OF_WIN = 31000,
    LEAST_WINNING_SCORE = 30000
};

bool training_record_ahead(LineReader *stream) {
    /* The version follows the magic word, and no text has its zero byte. */
    enum { VERSION_HIGH_BYTE = 5 };
    Span head = line_reader_peek(stream, VERSION_HIGH_BYTE + 1);
    return games_begin(head) && head.length > VERSION_HIGH_BYTE && !head.start[VERSION_HIGH_BYTE];
}

/* The preset that needs the fewest house rules. */
static RuleChoice choice_of(Rules rules) {
    Preset best = PRESET_STANDARD;
    for (Preset preset = PRESET_STANDARD; preset < PRESETS; preset++)
        if (bits_count(rules ^ rules_of_preset(preset)) < bits_count(rules ^ rules_of_preset(best)))
            best = preset;
    Rules changed = rules ^ rules_of_preset(best);
    return (RuleChoice){best, changed & rules, changed & ~rules};
}

static TurnNote note_of(int score) {
    int sign = score < 0 ? -1 : 1;
    if (abs(score) >= LEAST_WINNING_SCORE)
        return (TurnNote){SCORE_MATE,
                          .score = sign * int_max((SCORE_OF_WIN - abs(score) + 1) / 2, 1)};
    return (TurnNote){SCORE_CENTI, .score = (int)lround(100.0 * score / SCORE_PER_INFANTRY)};
}

static bool add_turn(RecordBuilder *builder, const PlayedTurn *turn, Error *error) {
    const Plan *plan = &turn->plan;
    int64_t number = builder->now.turn.number;
    for (const Move *move = plan->moves; move < plan->moves + plan->count; move++)
        if (!builder_play(builder, action_move(move->from, move->to), error))
            return false;
    Action last =
        plan->target == NO_SQUARE ? action_plain(ACTION_PASS) : action_attack(plan->target);
    if (builder->now.turn.number == number && !builder_play(builder, last, error))
        return false;
    if (builder->now.turn.number != number + 1 || (int64_t)builder->turn_count != number)
        return error_set(error, "turn %d has the moves of both sides", (int)number);
    builder_last_turn(builder)->note = note_of(turn->score);
    if (turn->explored)
        variation_append_comment(builder->line, span_of("explored"));
    if (turn->pressing)
        variation_append_comment(builder->line, span_of("pressing"));
    return true;
}

/* Through a KFEN string, so that the position is checked as any other from outside. */
static bool start_record(GameRecord *record, const PlayedGame *game, Error *error) {
    static const char *const events[GAME_KINDS] = {[GAME_FROM_OPENING] = "Self-play",
                                                   [GAME_BRANCH] = "Self-play branch",
                                                   [GAME_SIEGE] = "Self-play siege"};
    Text kfen = {0};
    kfen_board_write(&kfen, &game->start);
    text_printf(&kfen, "/%c/M/[]/1/[]", *side_title(game->start.turn.side));
    tags_set(&record->tags, "Event", events[game->kind]);
    tags_set(&record->tags, "FEN", text_string(&kfen));
    text_destroy(&kfen);
    return record_init_from_tags(record, choice_of(game->rules), false, error);
}

static bool fill_record(GameRecord *record, const PlayedGame *game, Error *error) {
    if (!start_record(record, game, error))
        return false;
    RecordBuilder builder;
    builder_init(&builder, record);
    for (int index = 0; index < game->count; index++)
        if (!add_turn(&builder, &game->turns[index], error))
            return false;
    GameResult result = game_result_of(builder.now.outcome);
    int lead = games_result(game, NORTH);
    if (result == RESULT_UNFINISHED && lead) {
        result = game_result_of_win(lead > 0 ? NORTH : SOUTH);
        tags_set(&record->tags, "Termination", ending_termination(ENDING_ADJUDICATED_WIN));
    }
    return record_set_result(record, result, error);
}

bool training_record_read(LineReader *stream, GameRecord *record, bool *end, Error *error) {
    Span bytes = line_reader_peek(stream, MAX_GAME_BYTES);
    *end = !bytes.length;
    if (*end)
        return true;
    PlayedGame game;
    Span rest = bytes;
    GameStatus status = games_take(&rest, &game);
    line_reader_drop(stream, bytes.length - rest.length);
    if (status == GAME_READ)
        return fill_record(record, &game, error);
    return error_set(error, status == GAME_NEWER ? "it needs a newer program"
                                                 : "it is damaged or cut short");
}
