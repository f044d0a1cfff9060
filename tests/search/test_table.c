/* The hash table. */
#include "search/table.h"
#include "tests/support/suite.h"

#include <pthread.h>

/* Every field follows from the number, so a mixture of two entries shows. */
static Entry entry_for(uint64_t number) {
    Random random = {number};
    Entry entry = {.plan = {.target = (Square)(random_below(&random, SQUARES + 1) - 1),
                            .count = (uint8_t)random_below(&random, MOVES_PER_TURN + 1)},
                   .score = random_below(&random, 62001) - 31000,
                   .depth = 3,
                   .bound = BOUND_UPPER + random_below(&random, 3)};
    for (int index = 0; index < entry.plan.count; index++)
        entry.plan.moves[index] =
            (Move){(Square)random_below(&random, SQUARES), (Square)random_below(&random, SQUARES)};
    return entry;
}

static bool is_entry_for(const Entry *entry, uint64_t number) {
    Entry expected = entry_for(number);
    return plan_key(&entry->plan) == plan_key(&expected.plan) && entry->score == expected.score &&
           entry->depth == expected.depth && entry->bound == expected.bound;
}

START_TEST(an_entry_comes_back_until_the_table_is_cleared) {
    Table table;
    Entry found;
    ck_assert(table_init(&table, 1));
    for (uint64_t number = 1; number < 200; number++) {
        uint64_t key = random_mix(number);
        Entry entry = entry_for(number);
        table_begin_search(&table);
        table_store(&table, key, &entry);
        ck_assert(table_probe(&table, key, &found) && is_entry_for(&found, number) &&
                  found.current);
        ck_assert(!table_probe(&table, key + 1, &found));
        table_begin_search(&table);
        ck_assert(table_probe(&table, key, &found) && !found.current);
        table_clear(&table);
        ck_assert(!table_probe(&table, key, &found));
    }
    table_destroy(&table);
}
END_TEST

START_TEST(a_deeper_entry_is_kept_for_one_search) {
    Table table;
    Entry found;
    Entry entry = entry_for(1);
    ck_assert(table_init(&table, 1));
    table_begin_search(&table);
    table_store(&table, 1, &entry);
    entry.depth--;
    table_store(&table, 2, &entry);
    ck_assert(table_probe(&table, 1, &found));
    table_begin_search(&table);
    table_store(&table, 2, &entry);
    ck_assert(table_probe(&table, 2, &found));
    table_destroy(&table);
}
END_TEST

/* Small keys all fall on one slot. Returns non-null if it was handed a torn entry. */
static void *hammer(void *table) {
    for (uint64_t round = 0; round < 50000; round++) {
        uint64_t key = 1 + random_mix(round) % 4;
        Entry entry = entry_for(key);
        table_store(table, key, &entry);
        if (table_probe(table, key, &entry) && !is_entry_for(&entry, key))
            return table;
    }
    return NULL;
}

START_TEST(threads_never_see_a_torn_entry) {
    Table table;
    pthread_t other;
    void *torn = NULL;
    ck_assert(table_init(&table, 1));
    table_begin_search(&table);
    ck_assert_int_eq(pthread_create(&other, NULL, hammer, &table), 0);
    ck_assert_ptr_null(hammer(&table));
    pthread_join(other, &torn);
    ck_assert_ptr_null(torn);
    table_destroy(&table);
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
