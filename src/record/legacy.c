#include "src/record/io/reader.h"
#include "src/record/io/writer.h"
#include "src/record/pgn/pgn.h"

static const char *const TAG_NAMES[] = {"GameName", "Event", "White", "Black", "CreatedDate"};

void loaded_game_destroy(LoadedGame *loaded) {
    game_destroy(loaded->game);
    metadata_destroy(&loaded->metadata);
    *loaded = (LoadedGame){0};
}

static bool load(const char *source, Span text, LoadOptions options, LoadedGame *loaded,
                 Error *error) {
    GameRecord record = {0};
    ReadOptions how = {.rules = options.rules, .fixed_rules = !options.adopt_rules};
    bool done =
        source ? record_load(source, how, &record, error) : record_parse(text, how, &record, error);
    *loaded = (LoadedGame){.rules = options.adopt_rules ? record.rules : options.rules};
    for (int key = 0; done && key < META_KEYS; key++)
        if (tags_known(&record.tags, TAG_NAMES[key]))
            metadata_set(&loaded->metadata, (MetaKey)key,
                         span_of(tags_get(&record.tags, TAG_NAMES[key])));
    if (done)
        loaded->game = record_take_game(&record, options.turn_limit);
    record_destroy(&record);
    return done;
}

bool load_game(const char *source, LoadOptions options, LoadedGame *loaded, Error *error) {
    return load(source, span_of(""), options, loaded, error);
}

bool load_game_from_text(Span text, LoadOptions options, LoadedGame *loaded, Error *error) {
    return load(NULL, text, options, loaded, error);
}

bool load_is_kfen_string(const char *source) {
    return record_source_is_position(source);
}

static bool store(const char *path, Text *text, const Game *game, RuleChoice rules,
                  const Metadata *metadata, Error *error) {
    GameRecord record = {0};
    bool done = record_of_game(&record, game, rules, NULL, error);
    for (int key = 0; done && key < META_KEYS; key++)
        done =
            !metadata->values[key] || tags_set(&record.tags, TAG_NAMES[key], metadata->values[key]);
    done = done && (path ? record_save(path, &record, RECORD_DOCUMENT, error)
                         : record_write(text, &record, RECORD_DOCUMENT, error));
    record_destroy(&record);
    return done;
}

bool document_write(Text *text, const Game *game, RuleChoice rules, const Metadata *metadata,
                    Error *error) {
    return store(NULL, text, game, rules, metadata, error);
}

bool document_save(const char *path, const Game *game, RuleChoice rules, const Metadata *metadata,
                   Error *error) {
    return store(path, NULL, game, rules, metadata, error);
}

void pgn_write(Text *text, const PgnGame *game) {
    const PgnTag roster[] = {{"Event", game->event}, {"Site", game->site},
                             {"Date", game->date},   {"Round", game->round},
                             {"White", game->north}, {"Black", game->south}};
    GameRecord record = {0};
    Error error;
    bool done = record_of_game(&record, game->game, game->rules, NULL, &error) &&
                record_set_result(&record, game->result, &error);
    for (size_t index = 0; done && index < sizeof roster / sizeof *roster; index++)
        done =
            !roster[index].value || tags_set(&record.tags, roster[index].name, roster[index].value);
    for (size_t index = 0; done && index < game->tag_count; index++)
        done = tags_set(&record.tags, game->tags[index].name, game->tags[index].value);
    for (size_t index = 0; done && index < game->note_count && index < record.main.count; index++)
        record.main.items[index].note = game->notes[index];
    done = done &&
           (!game->last_comment ||
            variation_append_comment(&record.main, span_of(game->last_comment))) &&
           record_write(text, &record, RECORD_PGN, &error);
    text->failed |= !done;
    record_destroy(&record);
}
