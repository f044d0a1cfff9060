#include "search/tt.h"

#include "src/platform/memory.h"

#include <stdatomic.h>

enum { SQUARE_BITS = 9, SQUARE_MASK = (1 << SQUARE_BITS) - 1, SAMPLE = 250, SEARCH_BITS = 29 };

/* The key is stored mixed with the other words. */
typedef struct Slot {
    _Atomic uint64_t check, origins, destinations, result;
} Slot;

typedef union {
    struct {
        int16_t score;
        int8_t depth;
        uint8_t bound;
        unsigned move_count : 3, search : SEARCH_BITS;
    } fields;
    uint64_t word;
} Result;

bool tt_init(TranspositionTable *table, size_t mib) {
    size_t count = (mib << 20) / sizeof(Slot);
    *table = (TranspositionTable){memory_map(count * sizeof(Slot), PAGES_SMALL), count, 0, 0};
    return table->slots != NULL;
}

void tt_destroy(TranspositionTable *table) {
    memory_unmap(table->slots, table->count * sizeof(Slot));
}

void tt_clear(TranspositionTable *table) {
    table->salt = random_mix(table->salt + 1);
}

void tt_begin_search(TranspositionTable *table) {
    table->search = table->search % ((1U << SEARCH_BITS) - 1) + 1;
}

static Slot *slot_of(const TranspositionTable *table, uint64_t key) {
    return &table->slots[(key >> 32) * table->count >> 32];
}

static uint64_t read_word(_Atomic uint64_t *word) {
    return atomic_load_explicit(word, memory_order_relaxed);
}

static void write_word(_Atomic uint64_t *word, uint64_t value) {
    atomic_store_explicit(word, value, memory_order_relaxed);
}

static uint64_t checksum(uint64_t origins, uint64_t destinations, uint64_t result) {
    return random_mix(random_mix(origins + random_mix(destinations)) + result);
}

static uint64_t pack_square(Square square, int place) {
    return (uint64_t)(square + 1) << place * SQUARE_BITS;
}

static Square unpack_square(uint64_t word, int place) {
    return (Square)((int)(word >> place * SQUARE_BITS & SQUARE_MASK) - 1);
}

bool tt_probe(const TranspositionTable *table, uint64_t key, TtEntry *entry) {
    Slot *slot = slot_of(table, key);
    uint64_t origins = read_word(&slot->origins);
    uint64_t destinations = read_word(&slot->destinations);
    Result result = {.word = read_word(&slot->result)};
    if (!result.fields.bound || (read_word(&slot->check) ^
                                 checksum(origins, destinations, result.word)) != key + table->salt)
        return false;
    *entry = (TtEntry){.plan = {.target = unpack_square(destinations, MOVES_PER_TURN),
                                .count = (uint8_t)result.fields.move_count},
                       .score = result.fields.score,
                       .depth = result.fields.depth,
                       .bound = result.fields.bound};
    for (int index = 0; index < entry->plan.count; index++)
        entry->plan.moves[index] =
            (Move){unpack_square(origins, index), unpack_square(destinations, index)};
    return true;
}

void tt_store(TranspositionTable *table, uint64_t key, const TtEntry *entry) {
    Slot *slot = slot_of(table, key);
    Result result = {.word = read_word(&slot->result)};
    if (result.fields.search == table->search && result.fields.depth > entry->depth)
        return;
    result.word = 0;
    result.fields.score = (int16_t)entry->score;
    result.fields.search = table->search % (1U << SEARCH_BITS);
    result.fields.depth = (int8_t)entry->depth;
    result.fields.bound = (uint8_t)entry->bound;
    result.fields.move_count = entry->plan.count % 8U;
    uint64_t origins = 0;
    uint64_t destinations = pack_square(entry->plan.target, MOVES_PER_TURN);
    for (int index = 0; index < entry->plan.count; index++) {
        origins |= pack_square(entry->plan.moves[index].from, index);
        destinations |= pack_square(entry->plan.moves[index].to, index);
    }
    write_word(&slot->origins, origins);
    write_word(&slot->destinations, destinations);
    write_word(&slot->result, result.word);
    write_word(&slot->check, (key + table->salt) ^ checksum(origins, destinations, result.word));
}

int tt_permille(const TranspositionTable *table) {
    int used = 0;
    for (int index = 0; index < SAMPLE; index++)
        used +=
            (Result){.word = read_word(&table->slots[index].result)}.fields.search == table->search;
    return used * 1000 / SAMPLE;
}
