#include "proto/formats/binary.h"
#include "proto/formats/native_block.h"
#include "proto/formats/writer.h"

enum { EMPTY_VALUE = '0' }; /* stands for each row of Nothing and Tuple() */

static void put_repeated(Buf *out, char byte, size_t count) {
    memset(buf_reserve(out, count), byte, count);
    out->len += count;
}

static void put_scalars(Buf *out, const Column *column) {
    if (column->type->kind == TYPE_STRING)
        for (size_t row = 0; row < column->rows; row++) put_string(out, column_bytes(column, row));
    else if (column->type->kind == TYPE_NOTHING)
        put_repeated(out, EMPTY_VALUE, column->rows);
    else
        buf_str(out, buf_view(&column->data));
}

/* The distinct values of a column, in an open-addressed table of their positions plus one. */
typedef struct {
    Column values;
    uint32_t *slots;
    size_t mask;
} Dictionary;

static uint32_t *find_slot(const Dictionary *dictionary, Str value) {
    uint64_t hash = 0xCBF29CE484222325; /* FNV-1a */
    for (size_t i = 0; i < value.len; i++) hash = (hash ^ (unsigned char)value.ptr[i]) * 0x100000001B3;
    for (hash ^= hash >> 32;; hash++) {
        uint32_t *slot = &dictionary->slots[hash & dictionary->mask];
        if (!*slot || str_equal(column_bytes(&dictionary->values, *slot - 1), value)) return slot;
    }
}

static uint32_t intern(Dictionary *dictionary, Str value) {
    uint32_t *slot = find_slot(dictionary, value);
    if (!*slot) {
        buf_str(&dictionary->values.data, value);
        column_end_row(&dictionary->values);
        *slot = (uint32_t)dictionary->values.rows;
    }
    return *slot - 1;
}

/* As in ClickHouse, the dictionary starts with a place for NULL, if the type has one, and the default. */
static void put_dictionary(Buf *out, const Column *column) {
    Arena arena = {0};
    Dictionary dictionary = {.mask = 3};
    while (dictionary.mask < column->rows * 2) dictionary.mask = dictionary.mask * 2 + 1;
    dictionary.slots = arena_array(&arena, uint32_t, dictionary.mask + 1);
    column_init(&dictionary.values, type_bare(&arena, column->type));
    for (int i = 0; i <= column->type->nullable; i++) column_append_default(&dictionary.values);
    *find_slot(&dictionary, column_bytes(&dictionary.values, 0)) = (uint32_t)dictionary.values.rows;
    uint32_t *keys = arena_array(&arena, uint32_t, column->rows);
    for (size_t row = 0; row < column->rows; row++)
        if (!column_is_null(column, row)) keys[row] = intern(&dictionary, column_bytes(column, row));

    unsigned key_kind = dictionary.values.rows <= UINT8_MAX    ? 0
                        : dictionary.values.rows <= UINT16_MAX ? 1
                                                               : 2;
    put_uint64(out, DICTIONARY_FOLLOWS | DICTIONARY_IS_NEW | key_kind);
    put_uint64(out, dictionary.values.rows);
    put_scalars(out, &dictionary.values);
    put_uint64(out, column->rows);
    for (size_t row = 0; row < column->rows; row++) {
        memcpy(buf_reserve(out, sizeof *keys), &keys[row], sizeof *keys);
        out->len += 1u << key_kind;
    }
    column_free(&dictionary.values);
    arena_free(&arena);
}

static void put_prefixes(Buf *out, const Type *type) {
    if (type->low_cardinality) put_uint64(out, DICTIONARY_VERSION);
    for (size_t i = 0; type_is_container(type) && i < type->count; i++) put_prefixes(out, type->items[i]);
}

/* `type` is the column's as it is announced. */
static void put_column(Buf *out, const Column *column, const Type *type) {
    if (!column->rows) return;
    if (type->low_cardinality) {
        put_dictionary(out, column);
        return;
    }
    buf_str(out, buf_view(&column->nulls));
    if (!type_is_container(type)) {
        put_scalars(out, column);
        return;
    }
    buf_str(out, buf_view(&column->offsets));
    if (!type->count) put_repeated(out, EMPTY_VALUE, column->rows);
    for (size_t i = 0; i < type->count; i++) put_column(out, &column->children[i], type->items[i]);
}

static const Type *announced_type(Arena *arena, const Type *type, unsigned revision,
                                  const Settings *settings) {
    if (revision &&
        (revision < REVISION_LOW_CARDINALITY || !settings->low_cardinality_allow_in_native_format))
        type = type_plain(arena, type);
    bool drops_zone = revision < REVISION_ZONE_IN_TYPE && type->kind == TYPE_DATETIME && !type->nullable &&
                      !type->low_cardinality && !type->function;
    return drops_zone ? type_of(TYPE_DATETIME) : type;
}

void native_encode(Buf *out, const Block *block, unsigned revision, const Settings *settings) {
    Arena arena = {0};
    if (revision) buf_str(out, STR("\x01\x00\x02\xFF\xFF\xFF\xFF\x00")); /* no overflow row, no bucket */
    put_varint(out, block->header.count);
    put_varint(out, block->rows);
    for (size_t i = 0; i < block->header.count; i++) {
        const Type *type = announced_type(&arena, block->header.items[i].type, revision, settings);
        put_string(out, str_of(block->header.items[i].name));
        put_string(out, str_of(type_name(&arena, type)));
        if (revision >= REVISION_SERIALIZATION_KIND) buf_byte(out, 0);
        if (!block->rows) continue;
        put_prefixes(out, type);
        put_column(out, &block->columns[i], type);
    }
    arena_free(&arena);
}

/* Later revisions change a block in ways that chshift does not write. */
static bool check_revision(const FormatWriter *w, Error *error) {
    enum { REVISION_BUCKET_LIST = 54480 };
    return w->revision < REVISION_BUCKET_LIST ||
           error_set(error, CH_NOT_IMPLEMENTED, "chshift does not write Native at revision %u. Ask for 54460",
                     w->revision);
}

static void write_block(FormatWriter *w, const Block *block, Buf *out) {
    native_encode(out, block, w->revision, w->settings);
}

const WriterFamily native_writer = {.check = check_revision, .data = write_block};
