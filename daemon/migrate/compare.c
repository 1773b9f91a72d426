#include "daemon/migrate/compare.h"

#include <math.h>
#include <stdlib.h>

const char *const verdict_names[VERDICT_COUNT] = {
#define X(name, text) text,
    VERDICTS(X)
#undef X
};

/* How alike two cells must be. */
typedef struct {
    bool is_exact; /* but for which NaN it is */
    bool is_unordered;
    double tolerance; /* relative, for any number; floats have a small one anyway */
} Rule;

typedef struct {
    const Column *column;
    size_t row;
} Cell;

static int order_of(double a, double b) {
    return (a > b) - (a < b);
}

/* ---- Cells. Each comparison gives an order, in which cells that are alike tie. ---- */

static int compare_cells(Cell a, Cell b, Rule rule);

static double number_in(Cell cell) {
    const Type *type = cell.column->type;
    Str bytes = column_bytes(cell.column, cell.row);
    union {
        float single;
        double real;
        Int128 wide;
    } value = {.wide = 0};
    if (bytes.len <= sizeof(int64_t) && !type_is_float(type)) {
        int64_t integer = column_integer(cell.column, cell.row);
        return type->kind == TYPE_UINT64 ? (double)(uint64_t)integer : (double)integer;
    }
    memcpy(&value, bytes.ptr, bytes.len < sizeof value ? bytes.len : sizeof value);
    return type->kind == TYPE_FLOAT32   ? value.single
           : type->kind == TYPE_FLOAT64 ? value.real
                                        : (double)value.wide;
}

static int compare_numbers(Cell a, Cell b, Rule rule) {
    const Type *type = a.column->type;
    double x = number_in(a), y = number_in(b), size = fmax(fabs(x), fabs(y)), gap = fabs(x - y);
    if (isnan(x) || isnan(y)) return !!isnan(x) - !!isnan(y);
    /* An estimate of a time is off by a share of the times' spread, which is far less than their size. */
    double allowed = rule.tolerance * (type_is_number(type) ? size : size * 1e-3);
    if (type_is_float(type))
        allowed =
            fmax(allowed, type->kind == TYPE_FLOAT32 ? fmax(size * 1e-5, 1e-7) : fmax(size * 1e-9, 1e-10));
    if (rule.tolerance > 0) allowed = fmax(allowed, type_is_float(type) ? 0 : 1);
    return !rule.is_exact && isfinite(gap) && gap <= allowed ? 0 : order_of(x, y);
}

static int compare_elements(Cell a, Cell b, Rule rule) {
    int order = 0;
    for (size_t i = 0; i < a.column->type->count && !order; i++)
        order =
            compare_cells((Cell){&a.column->children[i], a.row}, (Cell){&b.column->children[i], b.row}, rule);
    return order;
}

static int by_element(const void *a, const void *b, void *container) {
    return compare_elements((Cell){container, *(const size_t *)a}, (Cell){container, *(const size_t *)b},
                            (Rule){0});
}

static size_t *sorted_elements(Cell cell, size_t start, size_t count) {
    size_t *rows = must_realloc(NULL, count * sizeof *rows + 1);
    for (size_t i = 0; i < count; i++) rows[i] = start + i;
    qsort_r(rows, count, sizeof *rows, by_element, (void *)cell.column);
    return rows;
}

static int compare_lists(Cell a, Cell b, Rule rule) {
    size_t a_start = column_offset(a.column, a.row), count = column_offset(a.column, a.row + 1) - a_start;
    size_t b_start = column_offset(b.column, b.row), b_count = column_offset(b.column, b.row + 1) - b_start;
    if (count != b_count) return count < b_count ? -1 : 1;
    size_t *a_rows = rule.is_unordered ? sorted_elements(a, a_start, count) : NULL;
    size_t *b_rows = rule.is_unordered ? sorted_elements(b, b_start, count) : NULL;
    int order = 0;
    rule.is_unordered = false;
    for (size_t i = 0; i < count && !order; i++)
        order = compare_elements((Cell){a.column, a_rows ? a_rows[i] : a_start + i},
                                 (Cell){b.column, b_rows ? b_rows[i] : b_start + i}, rule);
    free(a_rows);
    free(b_rows);
    return order;
}

static int compare_cells(Cell a, Cell b, Rule rule) {
    const Type *type = a.column->type;
    bool a_is_null = column_is_null(a.column, a.row), b_is_null = column_is_null(b.column, b.row);
    if (a_is_null || b_is_null || type->kind == TYPE_NOTHING) return a_is_null - b_is_null;
    if (type->kind == TYPE_TUPLE) return compare_elements(a, b, rule);
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_MAP) return compare_lists(a, b, rule);
    if (type_is_float(type) || (rule.tolerance > 0 && (type_is_number(type) || type_is_time(type))))
        return compare_numbers(a, b, rule);
    if (type->kind != TYPE_STRING && type->kind != TYPE_FIXED_STRING && type_width(type) <= sizeof(int64_t)) {
        int64_t x = column_integer(a.column, a.row), y = column_integer(b.column, b.row);
        return (x > y) - (x < y);
    }
    Str x = column_bytes(a.column, a.row), y = column_bytes(b.column, b.row);
    int order = memcmp(x.ptr, y.ptr, x.len < y.len ? x.len : y.len);
    return order ? order : (x.len > y.len) - (x.len < y.len);
}

/* ---- Rows ---- */

typedef struct {
    const Block *expected, *actual;
    const Noise *noise;
    Rule *rules;
    size_t *columns, count; /* those that count, the exact ones first */
    size_t *expected_rows, *actual_rows;
} Pass;

static Cell cell_at(const Block *block, size_t column, size_t row) {
    return (Cell){&block->columns[column], row};
}

/* Sets *column to the first that differs. */
static int compare_in(const Pass *p, const size_t *columns, size_t count, const Block *a, size_t a_row,
                      const Block *b, size_t b_row, size_t *column) {
    for (size_t i = 0; i < count; i++) {
        int order =
            compare_cells(cell_at(a, columns[i], a_row), cell_at(b, columns[i], b_row), p->rules[columns[i]]);
        if (order && column) *column = columns[i];
        if (order) return order;
    }
    return 0;
}

static int compare_across(const Pass *p, size_t expected_row, size_t actual_row, size_t *column) {
    return compare_in(p, p->columns, p->count, p->expected, expected_row, p->actual, actual_row, column);
}

typedef struct {
    const Pass *pass;
    const Block *block;
} Sorting;

static int by_row(const void *a, const void *b, void *context) {
    const Sorting *s = context;
    return compare_in(s->pass, s->pass->columns, s->pass->count, s->block, *(const size_t *)a, s->block,
                      *(const size_t *)b, NULL);
}

/* Compares a run of each side's rows as multisets. It blames the first row of each that has no partner. */
static bool same_rows(const Pass *p, size_t start, size_t expected_end, size_t actual_end,
                      Comparison *found) {
    size_t *e = p->expected_rows, *a = p->actual_rows, i = start, k = start;
    qsort_r(e + start, expected_end - start, sizeof *e, by_row, &(Sorting){p, p->expected});
    qsort_r(a + start, actual_end - start, sizeof *a, by_row, &(Sorting){p, p->actual});
    *found = (Comparison){VERDICT_DIFFERENT, NULL, SIZE_MAX, SIZE_MAX, SIZE_MAX};
    while (i < expected_end || k < actual_end) {
        int order = i == expected_end ? 1 : k == actual_end ? -1 : compare_across(p, e[i], a[k], NULL);
        if (order < 0 && found->expected_row == SIZE_MAX) found->expected_row = e[i];
        if (order > 0 && found->actual_row == SIZE_MAX) found->actual_row = a[k];
        i += order <= 0;
        k += order >= 0;
    }
    if (found->expected_row == SIZE_MAX || found->actual_row == SIZE_MAX)
        return found->expected_row == found->actual_row;
    if (expected_end == actual_end) compare_across(p, found->expected_row, found->actual_row, &found->column);
    return false;
}

static bool same_sequence(const Pass *p, Comparison *found) {
    for (size_t row = 0; row < p->expected->rows; row++) {
        *found = (Comparison){VERDICT_DIFFERENT, .expected_row = row, .actual_row = row};
        if (compare_across(p, row, row, &found->column)) return false;
    }
    return true;
}

/* The sort keys must agree row by row, and the rows of each tie as a set, unless LIMIT or OFFSET cuts it. */
static Comparison compare_by_rules(const Pass *p) {
    const Noise *noise = p->noise;
    const size_t *keys = noise->sort_columns.items, key_count = noise->sort_columns.count,
                 rows = p->expected->rows;
    Comparison found = {0}, outcome = {VERDICT_SAME_WITHIN_RULE};
    if (rows != p->actual->rows) {
        same_rows(p, 0, rows, p->actual->rows, &found);
        return found;
    }
    if (same_sequence(p, &found)) return outcome;
    bool has_estimates = false;
    for (size_t i = 0; i < p->expected->header.count; i++) has_estimates |= noise->columns[i] != 0;
    if (noise->has_no_ties && noise->has_other_keys && !has_estimates) return found;

    for (size_t start = 0, end; start < rows; start = end) {
        for (end = start;
             end < rows && !compare_in(p, keys, key_count, p->expected, start, p->expected, end, NULL);
             end++) {
            found = (Comparison){VERDICT_DIFFERENT, .expected_row = end, .actual_row = end};
            if (compare_in(p, keys, key_count, p->expected, end, p->actual, end, &found.column)) return found;
        }
        if (same_rows(p, start, end, end, &found)) continue;
        if (noise->has_no_ties || !((end == rows && rows >= noise->limit) || (!start && noise->has_offset)))
            return found;
        if (!noise->is_sorted || noise->has_other_keys)
            outcome = (Comparison){VERDICT_INCONCLUSIVE,
                                   noise->is_sorted ? "LIMIT cuts an order whose keys are not in the result"
                                                    : "LIMIT without ORDER BY may take any rows"};
    }
    return outcome;
}

static bool has_floats(const Type *type) {
    for (size_t i = 0; type_is_container(type) && i < type->count; i++)
        if (has_floats(type->items[i])) return true;
    return type_is_float(type);
}

static void choose_columns(Pass *p, unsigned skipped_noise, const bool *masked) {
    p->count = 0;
    for (int looseness = 0; looseness < 3; looseness++)
        for (size_t i = 0; i < p->expected->header.count; i++) {
            int own = p->noise->columns[i] ? 2 : has_floats(p->expected->header.items[i].type);
            if (own == looseness && !(p->noise->columns[i] & skipped_noise) && !(masked && masked[i]))
                p->columns[p->count++] = i;
        }
    for (size_t row = 0; row < p->expected->rows; row++) p->expected_rows[row] = row;
    for (size_t row = 0; row < p->actual->rows; row++) p->actual_rows[row] = row;
}

static bool is_ascending(const Block *block) {
    for (size_t row = 1; row < block->rows; row++)
        if (compare_cells(cell_at(block, 0, row - 1), cell_at(block, 0, row), (Rule){0}) > 0) return false;
    return true;
}

static Comparison compare_passes(Pass *p, double tolerance, const bool *masked) {
    enum { ROWS_TO_CALL_SORTED = 5 };
    const Noise *noise = p->noise;
    size_t width = p->expected->header.count;
    Comparison found;
    for (size_t i = 0; i < width; i++) p->rules[i] = (Rule){.is_exact = true};
    choose_columns(p, 0, masked);
    if (p->expected->rows == p->actual->rows && same_sequence(p, &found)) return (Comparison){VERDICT_SAME};

    for (size_t i = 0; i < width; i++)
        p->rules[i] = (Rule){false, noise->columns[i] & NOISE_UNORDERED,
                             noise->columns[i] & NOISE_APPROXIMATE ? tolerance : 0};
    choose_columns(p, NOISE_ARBITRARY, masked);
    found = compare_by_rules(p);
    if (is_match(found.verdict) && !p->count)
        return (Comparison){VERDICT_INCONCLUSIVE, "every column is arbitrary"};
    if (is_match(found.verdict) && !noise->is_sorted && p->expected->rows >= ROWS_TO_CALL_SORTED &&
        is_ascending(p->expected) && !is_ascending(p->actual))
        found.cause = CAUSE_ORDER;
    if (found.verdict != VERDICT_DIFFERENT) return found;
    if (noise->doubt) return (Comparison){VERDICT_INCONCLUSIVE, noise->doubt};

    size_t count = p->count;
    choose_columns(p, NOISE_ARBITRARY | NOISE_TIED, masked);
    if (p->count < count) found = compare_by_rules(p);
    return found.verdict == VERDICT_DIFFERENT
               ? found
               : (Comparison){VERDICT_INCONCLUSIVE, "a column depends on the order of tied rows"};
}

Comparison compare_rows(const Block *expected, const Block *actual, const Noise *noise, double tolerance,
                        const bool *masked) {
    if (!expected->rows && !actual->rows) return (Comparison){VERDICT_BOTH_EMPTY};
    Arena arena = {0};
    size_t width = expected->header.count;
    Pass pass = {expected,
                 actual,
                 noise,
                 arena_array(&arena, Rule, width),
                 arena_array(&arena, size_t, width),
                 0,
                 arena_array(&arena, size_t, expected->rows),
                 arena_array(&arena, size_t, actual->rows)};
    Comparison found = compare_passes(&pass, tolerance, masked);
    arena_free(&arena);
    return found;
}
