/* The hash table. */
#include "search/tt.h"
#include "tests/support/suite.h"

#include <pthread.h>

/* Every field follows from the number, so a mixture of two entries shows. */
static TtEntry entry_for(uint64_t number) {
    Random random = {number};
    TtEntry entry = {.plan = {.target = (Square)(random_below(&random, SQUARES + 1) - 1),
                              .count = (uint8_t)random_below(&random, MOVES_PER_TURN + 1)},
                     .score = random_below(&random, 62001) - 31000,
                     .depth = 3,
                     .bound = BOUND_UPPER + random_below(&random, 3)};
    for (int index = 0; index < entry.plan.count; index++)
        entry.plan.moves[index] =
            (Move){(Square)random_below(&random, SQUARES), (Square)random_below(&random, SQUARES)};
    return entry;
}

static bool is_entry_for(const TtEntry *entry, uint64_t number) {
    TtEntry expected = entry_for(number);
    return plan_key(&entry->plan) == plan_key(&expected.plan) && entry->score == expected.score &&
           entry->depth == expected.depth && entry->bound == expected.bound;
}

START_TEST(an_entry_comes_back_until_the_table_is_cleared) {
    TranspositionTable table;
    TtEntry found;
    ck_assert(tt_init(&table, 1));
    for (uint64_t number = 1; number < 200; number++) {
        uint64_t key = random_mix(number);
        TtEntry entry = entry_for(number);
        tt_begin_search(&table);
        tt_store(&table, key, &entry);
        ck_assert(tt_probe(&table, key, &found) && is_entry_for(&found, number));
        ck_assert(!tt_probe(&table, key + 1, &found));
        tt_begin_search(&table);
        ck_assert(tt_probe(&table, key, &found));
        tt_clear(&table);
        ck_assert(!tt_probe(&table, key, &found));
    }
    tt_destroy(&table);
}
END_TEST

START_TEST(a_deeper_entry_is_kept_for_one_search) {
    TranspositionTable table;
    TtEntry found;
    TtEntry entry = entry_for(1);
    ck_assert(tt_init(&table, 1));
    tt_begin_search(&table);
    tt_store(&table, 1, &entry);
    entry.depth--;
    tt_store(&table, 2, &entry);
    ck_assert(tt_probe(&table, 1, &found));
    tt_begin_search(&table);
    tt_store(&table, 2, &entry);
    ck_assert(tt_probe(&table, 2, &found));
    tt_destroy(&table);
}
END_TEST

/* Small keys all fall on one slot. Returns non-null if it was handed a torn entry. */
static void *hammer(void *table) {
    for (uint64_t round = 0; round < 50000; round++) {
        uint64_t key = 1 + random_mix(round) % 4;
        TtEntry entry = entry_for(key);
        tt_store(table, key, &entry);
        if (tt_probe(table, key, &entry) && !is_entry_for(&entry, key))
            return table;
    }
    return NULL;
}

START_TEST(threads_never_see_a_torn_entry) {
    TranspositionTable table;
    pthread_t other;
    void *torn = NULL;
    ck_assert(tt_init(&table, 1));
    tt_begin_search(&table);
    ck_assert_int_eq(pthread_create(&other, NULL, hammer, &table), 0);
    ck_assert_ptr_null(hammer(&table));
    pthread_join(other, &torn);
    ck_assert_ptr_null(torn);
    tt_destroy(&table);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("table");
    TCase *cases = tcase_create("table");
    tcase_add_test(cases, an_entry_comes_back_until_the_table_is_cleared);
    tcase_add_test(cases, a_deeper_entry_is_kept_for_one_search);
    tcase_add_test(cases, threads_never_see_a_torn_entry);
    suite_add_tcase(suite, cases);
    return suite;
}
