/* The interfaces that GameRecord replaces, kept until their last callers have moved. */
#pragma once

#include "src/record/document/document_metadata.h"
#include "src/record/record.h"

#define PgnNote TurnNote
#define PGN_NO_SCORE SCORE_NONE
#define PGN_CENTI SCORE_CENTI
#define PGN_MATE SCORE_MATE

typedef struct {
    RuleChoice rules;   /* those in force */
    bool adopt_rules;   /* a document saved under others brings its own, instead of being refused */
    int64_t turn_limit; /* for game_set_turn_limit */
} LoadOptions;

typedef struct {
    Game *game;       /* owned; to keep it, take the pointer and leave NULL */
    RuleChoice rules; /* the game's */
    Metadata metadata;
    bool history_cut; /* the document's log starts earlier than the game's steps */
} LoadedGame;

void loaded_game_destroy(LoadedGame *loaded);

/* Appends the document. `rules` must be the game's. */
bool document_write(Text *text, const Game *game, RuleChoice rules, const Metadata *metadata,
                    Error *error);

/* Writes it with file_write_atomic. */
bool document_save(const char *path, const Game *game, RuleChoice rules, const Metadata *metadata,
                   Error *error);

bool load_game(const char *source, LoadOptions options, LoadedGame *loaded, Error *error);
bool load_is_kfen_string(const char *source);
bool load_game_from_text(Span text, LoadOptions options, LoadedGame *loaded, Error *error);
