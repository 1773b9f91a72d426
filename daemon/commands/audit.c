#include "daemon/commands/audit.h"

#include <inttypes.h>
#include <math.h>
#include <search.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/text/text.h"
#include "daemon/commands/wave.h"
#include "rewrite/dialects/ddl.h"
#include "rewrite/syntax/print.h"

enum {
    RUN_ROWS = 1024,
    BUCKETS = 1 << 16,
    BUCKETS_READ = 16,
    PARTITIONS_READ = 4,
    SAMPLES_MAX = 100000,
    ROWS_SHOWN = 5,
    ROW_BYTES_SHOWN = 300,
    TRIES_MAX = 10
};

/* Sums of hashes, which do not depend on the rows' order. */
typedef struct {
    uint64_t key;
    Partition partition;
    uint64_t whole_rows; /* catches cells that have changed rows */
    uint64_t columns[];
} Sums;

typedef struct {
    uint64_t hash;
    const char *text;
} Sample;

typedef struct {
    Arena arena;
    Error error;
    void *sums_by_key;
    VEC(Sums *) sums;
    uint64_t *buckets; /* the rows' hashes, summed by their top bits */
    VEC(Sample) samples;
    _Atomic uint64_t rows;
} Reckoning;

typedef struct {
    Inventory *inventory;
    const Table *table;
    NameList keys, columns;
    const char *filter;
    bool rounds_floats;   /* the two sides add them up in their own order */
    bool *wanted_buckets; /* whose rows to keep */
    Reckoning sides[2];
} Audit;

/* ---- Hashing ---- */

static uint64_t mix(uint64_t a, uint64_t b) {
    UInt128 product = (UInt128)(a ^ 0x9e3779b97f4a7c15) * (b ^ 0xd1b54a32d192ed03);
    return ((uint64_t)product ^ (uint64_t)(product >> 64)) + a + b * 31;
}

static uint64_t hash_float(Str bytes, bool rounds) {
    float single = 0;
    double value;
    memcpy(bytes.len == sizeof single ? (void *)&single : (void *)&value, bytes.ptr, bytes.len);
    if (bytes.len == sizeof single) value = single;
    int exponent;
    if (rounds && isfinite(value)) {
        int bits = bytes.len == sizeof single ? 10 : 20;
        value = round(ldexp(frexp(value, &exponent), bits));
        value = ldexp(value, exponent - bits) + 0.0; /* without a negative zero */
    }
    return isnan(value) ? 1 : XXH3_64bits(&value, sizeof value);
}

static uint64_t hash_cell(const Column *column, size_t row, bool rounds) {
    const Type *type = column->type;
    if (column_is_null(column, row)) return 0;
    if (type_is_float(type)) return hash_float(column_bytes(column, row), rounds);
    if (!type_is_container(type)) {
        Str bytes = column_bytes(column, row);
        return XXH3_64bits(bytes.ptr, bytes.len);
    }
    bool is_tuple = type->kind == TYPE_TUPLE;
    uint64_t hash = 2;
    for (size_t at = is_tuple ? row : column_offset(column, row),
                end = is_tuple ? row + 1 : column_offset(column, row + 1);
         at < end; at++)
        for (size_t i = 0; i < type->count; i++)
            hash = mix(hash, hash_cell(&column->children[i], at, rounds));
    return hash;
}

static int by_key(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static Sums *sums_of(const Audit *audit, Reckoning *side, const Block *block, size_t row, Sums *last) {
    uint64_t key = 0;
    for (size_t i = audit->columns.count; i < block->header.count; i++)
        key = mix(key, hash_cell(&block->columns[i], row, false));
    if (last && last->key == key) return last;
    Sums **found = tfind(&key, &side->sums_by_key, by_key);
    if (found) return *found;
    Sums *sums = arena_alloc(&side->arena, sizeof *sums + audit->columns.count * sizeof(uint64_t));
    *sums = (Sums){key, partition_of(&side->arena, audit->keys, block, audit->columns.count, row)};
    tsearch(sums, &side->sums_by_key, by_key);
    vec_push(&side->arena, &side->sums, sums);
    return sums;
}

static void keep_sample(const Audit *audit, Reckoning *side, const Block *block, size_t row, uint64_t hash) {
    TextContext context = {&default_settings};
    Buf text = {0};
    for (size_t i = 0; i < audit->columns.count && text.len < ROW_BYTES_SHOWN; i++) {
        buf_printf(&text, "%s%s=", i ? ", " : "", audit->columns.items[i]);
        text_write(&context, &text, &block->columns[i], row, TEXT_QUOTED);
    }
    if (text.len > ROW_BYTES_SHOWN) text.len = ROW_BYTES_SHOWN;
    vec_push(&side->arena, &side->samples, (Sample){hash, buf_finish(&text, &side->arena)});
    text_context_free(&context);
}

/* The same as hash_cell for each row, without its branches where the type allows. */
static void hash_column(const Column *column, size_t start, size_t count, bool rounds, uint64_t *hashes) {
    const Type *type = column->type;
    size_t width = type_width(type);
    bool is_plain = !type->nullable && !type_is_float(type) && !type_is_container(type);
    for (size_t i = 0, row = start; i < count; i++, row++)
        hashes[i] = !is_plain ? hash_cell(column, row, rounds)
                    : width   ? XXH3_64bits(column->data.data + row * width, width)
                              : XXH3_64bits(buf_view(&column->data).ptr + column_offset(column, row),
                                            column_offset(column, row + 1) - column_offset(column, row));
}

/* A column at a time, over a run of rows that stays in the cache. */
static void add_rows(const Audit *audit, Reckoning *side, const Block *block, size_t start, size_t count) {
    Sums *sums[RUN_ROWS];
    uint64_t cells[RUN_ROWS], rows[RUN_ROWS] = {0};
    for (size_t k = 0; k < count; k++)
        sums[k] = sums_of(audit, side, block, start + k, k ? sums[k - 1] : NULL);
    for (size_t i = 0; i < audit->columns.count; i++) {
        hash_column(&block->columns[i], start, count, audit->rounds_floats, cells);
        for (size_t k = 0; k < count; k++) {
            sums[k]->columns[i] += cells[k];
            rows[k] = mix(rows[k], cells[k]);
        }
    }
    for (size_t k = 0; k < count; k++) {
        sums[k]->partition.rows++;
        sums[k]->whole_rows += rows[k];
        side->buckets[rows[k] >> 48] += rows[k];
    }
    for (size_t k = 0; audit->wanted_buckets && k < count; k++)
        if (audit->wanted_buckets[rows[k] >> 48] && side->samples.count < SAMPLES_MAX)
            keep_sample(audit, side, block, start + k, rows[k]);
}

static void add_block(const Audit *audit, Reckoning *side, const Block *block) {
    for (size_t start = 0; start < block->rows; start += RUN_ROWS)
        add_rows(audit, side, block, start, block->rows - start < RUN_ROWS ? block->rows - start : RUN_ROWS);
    side->rows += block->rows;
}

/* ---- Reading ---- */

static const char *select_sql(const Audit *audit, Arena *arena, const char *from) {
    return arena_printf(arena, "SELECT %s%s%s FROM %s%s%s", sql_list(arena, audit->columns, ", "),
                        audit->keys.count ? ", " : "", sql_list(arena, audit->keys, ", "), from,
                        audit->table->merging ? " FINAL" : "", audit->filter);
}

typedef struct {
    Audit *audit;
    const char *sql[2];
} Reading;

static void read_side(WaveJob *job, void *context) {
    const Reading *reading = context;
    Reckoning *side = &reading->audit->sides[job->index];
    Error *error = &side->error;
    Ask ask = own_ask(task_config(job->task), reading->sql[job->index]);
    if (job->index == SIDE_BACKEND && !wave_arrive(job, error)) return;
    Rows rows = job->index == SIDE_BACKEND ? rows_from_backend(job->task, own_query(job->task, ask.text.ptr))
                                           : rows_from_clickhouse(job->task, &ask, "Native");
    const Block *block = rows_next(&rows, error);
    if (job->index == SIDE_BACKEND) (void)!wave_has_held(job, error);
    wave_leave(job);
    for (; block && !error->code; block = rows_next(&rows, error)) add_block(reading->audit, side, block);
    rows_close(&rows);
}

static void show_progress(void *context) {
    Audit *audit = ((Reading *)context)->audit;
    tool_progress(audit->inventory->tool, audit->sides[SIDE_BACKEND].rows, "rows", 0);
}

static void forget_nothing(void *node) {
    (void)node;
}

static void clear_sides(Audit *audit) {
    for (Reckoning *side = audit->sides; side < audit->sides + 2; side++) {
        tdestroy(side->sums_by_key, forget_nothing);
        arena_free(&side->arena);
        *side = (Reckoning){0};
    }
}

static bool read_both(Audit *audit, Error *error) {
    Tool *tool = audit->inventory->tool;
    PlanTable name = name_of(audit->table);
    Reading reading = {audit,
                       {select_sql(audit, &tool->arena, source_of(audit->inventory, audit->table)),
                        select_sql(audit, &tool->arena, title_of(&tool->arena, audit->table))}};
    tool->began_ns = tool->shown_ns = uv_hrtime();
    for (int tries = 0; tries < TRIES_MAX && !tool->error.code; tries++) {
        clear_sides(audit);
        for (size_t i = 0; i < 2; i++)
            audit->sides[i].buckets = arena_array(&audit->sides[i].arena, uint64_t, BUCKETS);
        if (!wave_run(&(Wave){tool, {&name, 1}, 2, 2, read_side, show_progress, &reading})) continue;
        for (size_t i = 0; i < 2; i++)
            if (audit->sides[i].error.code)
                error_set(error, audit->sides[i].error.code, "%s", audit->sides[i].error.message);
        return !error->code;
    }
    return error_set(error, CH_ABORTED, "its writes could not be held for long enough");
}

/* ---- Findings ---- */

static void compare_partition(const Audit *audit, const Sums *expected, const Sums *actual,
                              Partitions *differing) {
    Arena *arena = &audit->inventory->tool->arena;
    uint64_t expected_rows = expected ? expected->partition.rows : 0,
             actual_rows = actual ? actual->partition.rows : 0;
    if (!expected && !actual) return;
    if (expected && actual && expected_rows == actual_rows && expected->whole_rows == actual->whole_rows)
        return;
    if (!expected && !actual) return;
    const Partition *found = expected ? &expected->partition : &actual->partition;
    vec_push(arena, differing,
             (Partition){arena_cstring(arena, str_of(found->name)),
                         arena_cstring(arena, str_of(found->condition)), expected_rows});
    const char *title = title_of(arena, audit->table);
    if (!expected || !actual || expected_rows != actual_rows) {
        say("differs  %s, partition %s: ClickHouse has %" PRIu64 " rows, and the backend %" PRIu64, title,
            found->name, expected_rows, actual_rows);
        return;
    }
    NameList columns = {0};
    for (size_t i = 0; i < audit->columns.count; i++)
        if (expected->columns[i] != actual->columns[i]) vec_push(arena, &columns, audit->columns.items[i]);
    say("differs  %s, partition %s: %s%s", title, found->name,
        columns.count ? "in the column " : "cells have changed rows", sql_list(arena, columns, ", "));
}

static const Sums *partner(Reckoning *side, const Sums *sums) {
    Sums **found = tfind(sums, &side->sums_by_key, by_key);
    return found ? *found : NULL;
}

static void print_unmatched(Reckoning sides[2]) {
    size_t at[2] = {0}, shown[2] = {0};
    for (size_t i = 0; i < 2; i++)
        if (sides[i].samples.count)
            qsort(sides[i].samples.items, sides[i].samples.count, sizeof(Sample), by_key);
    while (at[0] < sides[0].samples.count || at[1] < sides[1].samples.count) {
        int order = at[0] == sides[0].samples.count ? 1
                    : at[1] == sides[1].samples.count
                        ? -1
                        : by_key(&sides[0].samples.items[at[0]], &sides[1].samples.items[at[1]]);
        size_t side = order > 0;
        if (order && shown[side]++ < ROWS_SHOWN)
            say("           %s %s", side ? "extra in the backend:  " : "missing in the backend:",
                sides[side].samples.items[at[side]].text);
        at[0] += order <= 0;
        at[1] += order >= 0;
    }
}

static bool narrow(Audit *audit, Partitions differing, Error *error) {
    Arena *arena = &audit->inventory->tool->arena;
    audit->wanted_buckets = arena_array(arena, bool, BUCKETS);
    for (size_t i = 0, count = 0; i < BUCKETS && count < BUCKETS_READ; i++)
        count += audit->wanted_buckets[i] = audit->sides[0].buckets[i] != audit->sides[1].buckets[i];
    NameList conditions = {0};
    vec_each (partition, differing) vec_push(arena, &conditions, partition->condition);
    if (differing.count <= PARTITIONS_READ && !audit->table->merging)
        audit->filter = arena_printf(arena, " WHERE %s", sql_list(arena, conditions, " OR "));
    if (!read_both(audit, error)) return false;
    if (audit->sides[0].samples.count < SAMPLES_MAX && audit->sides[1].samples.count < SAMPLES_MAX)
        print_unmatched(audit->sides);
    return true;
}

bool audit_table(Inventory *inventory, const Table *table, bool narrows, Partitions *differing,
                 Error *error) {
    Tool *tool = inventory->tool;
    Audit audit = {inventory, table, partition_keys(&tool->task, &tool->arena, table), .filter = "",
                   .rounds_floats = table->merging == MERGING_SUMMING ||
                                    table->merging == MERGING_AGGREGATING ||
                                    views_into(inventory, table).count};
    vec_each (column, table->columns)
        if (column->parts && !has_states(column->type))
            vec_push(&tool->arena, &audit.columns, quoted_name(&tool->arena, column->name));
    if (!audit.columns.count) vec_push(&tool->arena, &audit.columns, "1");
    bool ok = read_both(&audit, error);
    if (ok) {
        vec_each (sums, audit.sides[0].sums)
            compare_partition(&audit, *sums, partner(&audit.sides[1], *sums), differing);
        vec_each (sums, audit.sides[1].sums)
            if (!partner(&audit.sides[0], *sums)) compare_partition(&audit, NULL, *sums, differing);
        if (!differing->count)
            say("same     %s: %" PRIu64 " rows in %zu partitions%s", title_of(&tool->arena, table),
                (uint64_t)audit.sides[0].rows, audit.sides[0].sums.count,
                holds_states(table) ? ", but for its aggregate states, which cannot be compared" : "");
        else if (narrows)
            ok = narrow(&audit, *differing, error);
    }
    clear_sides(&audit);
    return ok;
}
