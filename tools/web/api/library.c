#include "tools/web/api/library.h"

#include "src/base/heap.h"
#include "src/platform/file_writer.h"
#include "src/platform/folder.h"
#include "src/record/io/reader.h"
#include "src/record/io/writer.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

bool library_init(Library *library, const char *folder, Error *error) {
    if (!folder_create(folder, error))
        return false;
    library->folder = folder;
    mutex_init(&library->writing);
    return true;
}

void library_destroy(Library *library) {
    mutex_destroy(&library->writing);
}

static bool is_id_followed_by(const char *name, const char *ending) {
    return strspn(name, "0123456789abcdef") == GAME_ID_LENGTH &&
           strcmp(name + GAME_ID_LENGTH, ending) == 0;
}

/* The caller frees it. */
static char *path_of(const Library *library, const char *id, Error *error) {
    if (!id || !is_id_followed_by(id, "")) {
        error_set(error, "a game's id is %d hexadecimal digits", GAME_ID_LENGTH);
        return NULL;
    }
    char *path = string_printf("%s/%s.pgn", library->folder, id);
    if (!path)
        error_set(error, "out of memory");
    return path;
}

static Revision revision_of(const char *path) {
    FileStatus status = file_status(path);
    Revision revision = {""};
    if (status.kind != FILE_MISSING)
        snprintf(revision.text, sizeof revision.text, "%" PRId64 "-%" PRId64, status.modified,
                 status.size);
    return revision;
}

typedef struct {
    const Library *library;
    LibraryEntry *entries;
    size_t count, capacity;
    bool failed;
} Listing;

static void list_file(void *context, const char *name) {
    Listing *listing = context;
    if (!is_id_followed_by(name, ".pgn"))
        return;
    char *path = string_printf("%s/%s", listing->library->folder, name);
    LibraryEntry *grown = array_reserve(listing->entries, &listing->capacity, listing->count + 1,
                                        sizeof *listing->entries);
    if (grown)
        listing->entries = grown;
    if (path && grown) {
        grown[listing->count] = (LibraryEntry){.modified = file_status(path).modified};
        memcpy(grown[listing->count++].id, name, GAME_ID_LENGTH);
    }
    listing->failed |= !path || !grown;
    free(path);
}

static int compare_entries(const void *first, const void *second) {
    const LibraryEntry *a = first;
    const LibraryEntry *b = second;
    if (a->modified == b->modified)
        return strcmp(a->id, b->id);
    return a->modified < b->modified ? 1 : -1;
}

bool library_list(Library *library, LibraryEntry **entries, size_t *count, Error *error) {
    Listing listing = {.library = library};
    bool listed = folder_list(library->folder, list_file, &listing, error) &&
                  (!listing.failed || error_set(error, "out of memory"));
    if (listing.count)
        qsort(listing.entries, listing.count, sizeof *listing.entries, compare_entries);
    *entries = listing.entries;
    *count = listing.count;
    return listed;
}

bool library_load(Library *library, const char *id, GameRecord *record, Revision *revision,
                  Error *error) {
    char *path = path_of(library, id, error);
    if (!path)
        return false;
    /* Taken first, so that a save in between shows as a conflict later. */
    *revision = revision_of(path);
    bool loaded = !revision->text[0] || record_load(path, (ReadOptions){0}, record, error);
    free(path);
    return loaded;
}

/* A file that would not open again must never replace one that does. */
static bool write_checked(Text *text, const GameRecord *record, Error *error) {
    GameRecord copy = {0};
    bool sound = record_write(text, record, RECORD_PGN, error) &&
                 record_parse(text_span(text), (ReadOptions){0}, &copy, error);
    record_destroy(&copy);
    return sound;
}

bool library_save(Library *library, const char *id, const GameRecord *record, const char *known,
                  Revision *revision, Error *error) {
    *revision = (Revision){""};
    Text text = {0};
    char *path = path_of(library, id, error);
    bool saved = path && write_checked(&text, record, error);
    if (saved) {
        mutex_lock(&library->writing);
        Revision stored = revision_of(path);
        if (!stored.text[0] || (known && strcmp(stored.text, known) == 0)) {
            saved = file_write_atomic(path, text_span(&text), error);
            *revision = revision_of(path);
        }
        mutex_unlock(&library->writing);
    }
    text_destroy(&text);
    free(path);
    return saved;
}

bool library_delete(Library *library, const char *id, Error *error) {
    char *path = path_of(library, id, error);
    bool gone =
        path && (remove(path) == 0 || errno == ENOENT || error_set_system(error, path, errno));
    free(path);
    return gone;
}
