/* Properties of the comparer, over seeded random results of (key, number, float). */
#include "daemon/migrate/compare.h"
#include <stdlib.h>

#include "tests/unit/unit.h"

enum { SEEDS = 200, ROWS_MAX = 40 };

typedef struct {
    uint64_t key, number;
    double real;
} Row;

typedef struct {
    Row rows[ROWS_MAX + 1];
    size_t count;
} Sample;

static size_t below(unsigned *seed, size_t limit) {
    return limit ? (size_t)rand_r(seed) % limit : 0;
}

/* In order of its keys, many of which tie. */
static Sample random_sample(unsigned *seed) {
    Sample sample = {.count = 2 + below(seed, ROWS_MAX - 1)};
    for (size_t i = 0, key = 0; i < sample.count; i++, key += !below(seed, 3))
        sample.rows[i] = (Row){key, below(seed, 4), (double)(1 + below(seed, 3)) / 7};
    return sample;
}

static Sample with_noise(Sample sample, unsigned *seed, bool keeps_order) {
    for (size_t i = 0; i < sample.count; i++) {
        Row *a = &sample.rows[i], *b = &sample.rows[below(seed, sample.count)], first = *a;
        if (keeps_order && a->key != b->key) continue;
        *a = *b;
        *b = first;
        a->real *= 1 + 1e-15 * (double)below(seed, 3);
    }
    return sample;
}

static Verdict verdict_on(const Sample *expected, const Sample *actual, bool is_sorted, uint64_t limit) {
    Field fields[] = {
        {"key", type_of(TYPE_UINT64)}, {"number", type_of(TYPE_UINT64)}, {"real", type_of(TYPE_FLOAT64)}};
    const Sample *samples[] = {expected, actual};
    Block blocks[2];
    for (size_t side = 0; side < 2; side++) {
        Block *block = &blocks[side];
        block_init(block, (Header){fields, COUNT_OF(fields)});
        for (const Row *row = samples[side]->rows; block->rows < samples[side]->count; row++, block->rows++) {
            column_append_integer(&block->columns[0], row->key);
            column_append_integer(&block->columns[1], row->number);
            column_append_value(&block->columns[2], &(Value){.real = row->real});
        }
    }
    Noise noise = {(unsigned[3]){0}, {&(size_t){0}, is_sorted}, is_sorted, .limit = limit};
    Verdict verdict = compare_rows(&blocks[0], &blocks[1], &noise, 0.05, NULL).verdict;
    block_free(&blocks[0]);
    block_free(&blocks[1]);
    return verdict;
}

START_TEST(noise_is_never_a_difference) {
    for (unsigned seed = 0, state = 0; seed < SEEDS; state = ++seed) {
        Sample sample = random_sample(&state), other = with_noise(sample, &state, _i);
        ck_assert_int_eq(verdict_on(&sample, &sample, _i, UINT64_MAX), VERDICT_SAME);
        ck_assert_msg(is_match(verdict_on(&sample, &other, _i, UINT64_MAX)), "seed %u", seed);
    }
}
END_TEST

START_TEST(a_changed_missing_or_doubled_row_always_is) {
    for (unsigned seed = 0, state = 0; seed < SEEDS; state = ++seed) {
        Sample sample = random_sample(&state), other = with_noise(sample, &state, _i);
        Row *victim = &other.rows[below(&state, other.count)];
        if (seed % 4 == 0) victim->number++;
        if (seed % 4 == 1) victim->real *= 1 + 1e-7;
        if (seed % 4 == 2) *victim = other.rows[--other.count];
        if (seed % 4 == 3) other.rows[other.count++] = *victim;
        ck_assert_msg(verdict_on(&sample, &other, _i, UINT64_MAX) == VERDICT_DIFFERENT, "seed %u", seed);
    }
}
END_TEST

START_TEST(a_limit_excuses_only_the_tie_that_it_cuts) {
    for (unsigned seed = 0, state = 0; seed < SEEDS; state = ++seed) {
        Sample sample = random_sample(&state), other = sample;
        Row *victim = &other.rows[below(&state, other.count)];
        victim->number += 9;
        bool is_cut = victim->key == sample.rows[sample.count - 1].key;
        ck_assert_int_eq(verdict_on(&sample, &other, true, sample.count),
                         is_cut ? VERDICT_SAME_WITHIN_RULE : VERDICT_DIFFERENT);
        ck_assert_int_eq(verdict_on(&sample, &other, true, sample.count + 1), VERDICT_DIFFERENT);
        ck_assert_int_eq(verdict_on(&sample, &other, false, sample.count), VERDICT_INCONCLUSIVE);
    }
}
END_TEST

UNIT_MAIN("compare") {
    tcase_add_loop_test(tests, noise_is_never_a_difference, 0, 2); /* without an order, and with one */
    tcase_add_loop_test(tests, a_changed_missing_or_doubled_row_always_is, 0, 2);
    ADD_TEST(a_limit_excuses_only_the_tie_that_it_cuts);
}
