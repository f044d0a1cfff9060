/* The KFEN document: a game as a JSON file that pykrieg reads and writes too. */
#pragma once

#include "src/game/game.h"
#include "src/platform/file.h"
#include "src/record/document/document_metadata.h"

enum { DOCUMENT_SIZE_LIMIT = 16 * MEBIBYTE };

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

/* On failure `loaded` holds nothing to destroy. */
bool document_read(Span json, LoadOptions options, LoadedGame *loaded, Error *error);

/* Appends the document. `rules` must be the game's. */
bool document_write(Text *text, const Game *game, RuleChoice rules, const Metadata *metadata,
                    Error *error);

/* Writes it with file_write_atomic. */
bool document_save(const char *path, const Game *game, RuleChoice rules, const Metadata *metadata,
                   Error *error);
