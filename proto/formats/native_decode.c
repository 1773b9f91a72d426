/* Reads a Native block as its bytes arrive, without going over any of them twice. A column is a stack of
 * tasks, and memory is taken only for bytes that have come. */
#include <stdlib.h>

#include "proto/formats/binary.h"
#include "proto/formats/native_block.h"

enum { COLUMN_HEADING_MAX = 4 << 20 };

typedef enum {
    TASK_PREFIX,
    TASK_COLUMN, /* becomes the tasks below */
    TASK_BYTES,
    TASK_STRINGS,
    TASK_ELEMENTS, /* once the offsets are read */
    TASK_DICTIONARY,
    TASK_KEY_COUNT,
    TASK_KEYS,
    TASK_CHECK,
} TaskKind;

typedef struct {
    TaskKind kind;
    Column *column;
    uint64_t count; /* rows, or bytes, still to read */
    Buf *bytes;
} Task;

typedef enum { BEFORE_BLOCK, IN_BLOCK, AFTER_BLOCK } DecoderStage;

struct NativeDecoder {
    unsigned revision;
    DecoderStage stage;
    Arena arena;
    Block block; /* its header grows as columns arrive */
    uint64_t column_count, size;
    VEC(Task) tasks;
    Column dictionary;
    size_t key_width;
    Error *error;
};

NativeDecoder *native_decoder_new(unsigned revision) {
    NativeDecoder *d = must_realloc(NULL, sizeof *d);
    *d = (NativeDecoder){revision};
    return d;
}

static void reset(NativeDecoder *d) {
    for (size_t i = 0; i < d->block.header.count; i++) column_free(&d->block.columns[i]);
    column_free(&d->dictionary);
    arena_free(&d->arena);
    *d = (NativeDecoder){d->revision};
}

void native_decoder_free(NativeDecoder *d) {
    if (d) reset(d);
    free(d);
}

bool native_decoder_is_idle(const NativeDecoder *d) {
    return d->stage != IN_BLOCK;
}

static bool fail_corrupt(NativeDecoder *d, const char *what) {
    return error_set(d->error, CH_INCORRECT_DATA, "A Native block has %s", what);
}

/* Counts memory that the block is about to take. */
static bool charge(NativeDecoder *d, uint64_t count, uint64_t each) {
    if (count <= FORMAT_UNIT_BYTES_MAX && (d->size += count * each) <= FORMAT_UNIT_BYTES_MAX) return true;
    return error_set(d->error, CH_TOO_LARGE_ARRAY_SIZE,
                     "A Native block is larger than %d MiB. Send smaller blocks",
                     FORMAT_UNIT_BYTES_MAX >> 20);
}

static void push(NativeDecoder *d, Task task) {
    vec_push(&d->arena, &d->tasks, task);
}

static bool push_bytes(NativeDecoder *d, Buf *bytes, uint64_t rows, size_t width) {
    push(d, (Task){TASK_BYTES, .count = rows * width, .bytes = bytes});
    return charge(d, rows, width);
}

static void push_children(NativeDecoder *d, Column *column, uint64_t rows) {
    for (size_t i = column->type->count; i--;) push(d, (Task){TASK_COLUMN, &column->children[i], rows});
}

/* Tasks run last in, first out. */
static bool plan_column(NativeDecoder *d, Column *column, uint64_t rows) {
    const Type *type = column->type;
    if (!rows) return true;
    if (type->low_cardinality) {
        push(d, (Task){TASK_DICTIONARY, column, rows});
        return charge(d, rows, type_width(type) + sizeof(uint64_t));
    }
    column->rows = rows;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_MAP) {
        push(d, (Task){TASK_ELEMENTS, column});
        return push_bytes(d, &column->offsets, rows, sizeof(uint64_t));
    }
    if (type->kind == TYPE_TUPLE) {
        push_children(d, column, rows);
        return type->count || push_bytes(d, &column->data, rows, 1);
    }
    push(d, (Task){TASK_CHECK, column});
    if (type->kind == TYPE_STRING) push(d, (Task){TASK_STRINGS, column, rows});
    if (!(type->kind == TYPE_STRING ? charge(d, rows, sizeof(uint64_t))
                                    : push_bytes(d, &column->data, rows, type_width(type))))
        return false;
    return !type->nullable || push_bytes(d, &column->nulls, rows, 1);
}

static bool read_bytes(Task *task, Str *input) {
    Str bytes = {0};
    take_bytes(input, task->count < input->len ? task->count : input->len, &bytes);
    buf_str(task->bytes, bytes);
    task->count -= bytes.len;
    return !task->count;
}

static bool read_strings(NativeDecoder *d, Task *task, Str *input) {
    Column *column = task->column;
    for (Str text; task->count; task->count--) {
        if (!take_string(input, &text)) {
            Str rest = *input;
            uint64_t length;
            if (take_varint(&rest, &length) && length > FORMAT_UNIT_BYTES_MAX) charge(d, length, 1);
            return false;
        }
        if (!charge(d, text.len, 1)) return false;
        buf_str(&column->data, text);
        put_uint64(&column->offsets, column->data.len);
    }
    return true;
}

static bool plan_elements(NativeDecoder *d, Column *column) {
    for (size_t row = 0; row < column->rows; row++)
        if (column_offset(column, row + 1) < column_offset(column, row))
            return fail_corrupt(d, "array offsets that go down");
    push_children(d, column, column_offset(column, column->rows));
    return true;
}

static bool read_dictionary(NativeDecoder *d, Task task, Str *input) {
    uint64_t words[2], unknown = ~(uint64_t)(DICTIONARY_FOLLOWS | DICTIONARY_IS_NEW | 3);
    if (!take_fixed(input, words, sizeof words)) return false;
    if (words[0] & unknown || !(words[0] & DICTIONARY_FOLLOWS))
        return fail_corrupt(d, "a LowCardinality column without its own dictionary");
    d->key_width = 1u << (words[0] & DICTIONARY_KEY_WIDTH_MASK);
    column_free(&d->dictionary);
    column_init(&d->dictionary, type_bare(&d->arena, task.column->type));
    push(d, (Task){TASK_KEYS, task.column, task.count});
    push(d, (Task){TASK_KEY_COUNT, task.column, task.count});
    return plan_column(d, &d->dictionary, words[1]);
}

static bool read_keys(NativeDecoder *d, Task *task, Str *input) {
    for (; task->count; task->count--) {
        uint64_t key = 0;
        if (!take_fixed(input, &key, d->key_width)) return false;
        if (key >= d->dictionary.rows) return fail_corrupt(d, "a LowCardinality key outside its dictionary");
        if (!key && task->column->type->nullable)
            column_append_default(task->column);
        else if (charge(d, column_bytes(&d->dictionary, key).len, 1))
            column_append_row(task->column, &d->dictionary, key);
        else
            return false;
    }
    return true;
}

static bool expect_word(NativeDecoder *d, Str *input, uint64_t expected, const char *otherwise) {
    uint64_t word;
    return take_fixed(input, &word, sizeof word) && (word == expected || fail_corrupt(d, otherwise));
}

bool column_check_values(Column *column, size_t first, Error *error) {
    for (size_t row = first; column->type->nullable && row < column->rows; row++)
        column->nulls.data[row] = (char)(column->nulls.data[row] != 0);
    for (size_t row = first; column->type->kind == TYPE_BOOL && row < column->rows; row++)
        column->data.data[row] = (char)(column->data.data[row] != 0);
    for (size_t row = first; type_is_enum(column->type) && row < column->rows; row++) {
        int value = (int)column_integer(column, row);
        if (!column_is_null(column, row) && !enum_by_value(column->type, value))
            return error_set(error, CH_UNKNOWN_ELEMENT_OF_ENUM, "Unexpected value %d in enum", value);
    }
    return true;
}

/* False with an error, or for want of bytes; a task that waits has pushed nothing. */
static bool run_task(NativeDecoder *d, Task *task, Str *input) {
    switch (task->kind) {
    case TASK_PREFIX:
        return expect_word(d, input, DICTIONARY_VERSION, "a LowCardinality column of an unknown version");
    case TASK_COLUMN: return plan_column(d, task->column, task->count);
    case TASK_BYTES: return read_bytes(task, input);
    case TASK_STRINGS: return read_strings(d, task, input);
    case TASK_ELEMENTS: return plan_elements(d, task->column);
    case TASK_DICTIONARY: return read_dictionary(d, *task, input);
    case TASK_KEY_COUNT: return expect_word(d, input, task->count, "the wrong number of LowCardinality keys");
    case TASK_KEYS: return read_keys(d, task, input);
    case TASK_CHECK: return column_check_values(task->column, 0, d->error);
    }
    return false;
}

static void push_prefixes(NativeDecoder *d, const Type *type) {
    if (type->low_cardinality) push(d, (Task){TASK_PREFIX});
    for (size_t i = 0; type_is_container(type) && i < type->count; i++) push_prefixes(d, type->items[i]);
}

static bool start_column(NativeDecoder *d, Str *input) {
    Str rest = *input, name, type_text;
    char kind = 0;
    if (!take_string(&rest, &name) || !take_string(&rest, &type_text) ||
        (d->revision >= REVISION_SERIALIZATION_KIND && !take_fixed(&rest, &kind, 1)))
        return input->len > COLUMN_HEADING_MAX &&
               fail_corrupt(d, "a column's name or type of more than 4 MiB");
    *input = rest;
    if (kind)
        return error_set(d->error, CH_NOT_IMPLEMENTED, "chshift does not read sparse or replicated columns");
    size_t reserved = d->arena.reserved;
    Field field = {arena_cstring(&d->arena, name), type_parse(&d->arena, type_text, d->error)};
    if (!field.type || !header_may_travel((Header){&field, 1}, d->error) ||
        !charge(d, d->arena.reserved - reserved, 1))
        return false;
    Column *column = &d->block.columns[d->block.header.count];
    column_init(column, field.type);
    vec_push(&d->arena, &d->block.header, field);
    if (!d->block.rows) return true;
    push(d, (Task){TASK_COLUMN, column, d->block.rows});
    push_prefixes(d, field.type);
    return true;
}

/* Numbered fields up to a zero: an overflow flag and a bucket, which only matter between servers. */
static bool skip_block_info(NativeDecoder *d, Str *input) {
    Str skipped;
    uint64_t field;
    for (int count = 0; take_varint(input, &field); count++) {
        if (!field) return true;
        if (field > 2 || count >= 2)
            return error_set(d->error, CH_UNKNOWN_BLOCK_INFO_FIELD, "Unknown BlockInfo field");
        if (!take_bytes(input, field == 1 ? 1 : 4, &skipped)) break;
    }
    return false;
}

static bool start_block(NativeDecoder *d, Str *input) {
    Str rest = *input;
    uint64_t rows;
    if ((d->revision && !skip_block_info(d, &rest)) || !take_varint(&rest, &d->column_count) ||
        !take_varint(&rest, &rows))
        return false;
    if (d->column_count > NATIVE_COLUMNS_MAX)
        return error_set(d->error, CH_TOO_LARGE_ARRAY_SIZE, "A Native block has too many columns");
    if (rows && !d->column_count) return fail_corrupt(d, "rows but no columns");
    *input = rest;
    d->stage = IN_BLOCK;
    d->block = (Block){.rows = rows, .columns = arena_array(&d->arena, Column, d->column_count)};
    return true;
}

Block *native_decode(NativeDecoder *d, Str *input, Error *error) {
    if (d->stage == AFTER_BLOCK) reset(d);
    d->error = error;
    if (d->stage == BEFORE_BLOCK && !start_block(d, input)) return NULL;
    while (d->tasks.count || d->block.header.count < d->column_count) {
        if (!d->tasks.count) {
            if (!start_column(d, input)) return NULL;
            continue;
        }
        Task task = d->tasks.items[--d->tasks.count];
        if (run_task(d, &task, input)) continue;
        push(d, task);
        if (error->code)
            error_append(error, ": (column %s)", d->block.header.items[d->block.header.count - 1].name);
        return NULL;
    }
    d->stage = AFTER_BLOCK;
    return &d->block;
}
