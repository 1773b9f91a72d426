#include "daemon/backends/parts.h"

static bool has_offsets(const Column *column) {
    return column->type->kind == TYPE_ARRAY || column->type->kind == TYPE_MAP;
}

static void add_parts(Arena *arena, Parts *parts, Column *column, Part part) {
    if (!has_offsets(column) && column->type->kind != TYPE_TUPLE) {
        part.leaf = column;
        if (part.depth) part.levels = arena_copy(arena, part.levels, part.depth * sizeof *part.levels);
        vec_push(arena, parts, part);
        return;
    }
    if (has_offsets(column)) {
        PartLevel *levels = arena_array(arena, PartLevel, part.depth + 1);
        for (unsigned i = 0; i < part.depth; i++) levels[i] = part.levels[i];
        levels[part.depth++].column = column;
        part.levels = levels;
    }
    for (size_t i = 0; i < column->type->count; i++) add_parts(arena, parts, &column->children[i], part);
}

Parts parts_of_block(Arena *arena, const Block *block) {
    Parts parts = {0};
    for (size_t i = 0; i < block->header.count; i++) add_parts(arena, &parts, &block->columns[i], (Part){i});
    return parts;
}

Parts parts_to_load(Arena *arena, const Block *block, const LoadColumn *columns) {
    Parts parts = parts_of_block(arena, block);
    for (size_t i = 0, nth = 0; i < parts.count; i++, nth++) {
        if (i && parts.items[i].field != parts.items[i - 1].field) nth = 0;
        parts.items[i].held = columns[parts.items[i].field].held[nth];
    }
    return parts;
}

void parts_start_block(Parts *parts) {
    vec_each (part, *parts)
        for (unsigned i = 0; i < part->depth; i++) part->levels[i].rows = part->levels[i].end = 0;
}

bool part_end_array(PartLevel *level, uint64_t length) {
    Column *column = level->column;
    level->end += length;
    if (level->rows++ < column->rows) return column_offset(column, level->rows) == level->end;
    buf_append(&column->offsets, &level->end, sizeof level->end);
    column->rows++;
    return true;
}

/* No part counts a Tuple's rows, and an array of empty tuples has no parts at all. */
static void count_rows(Column *column, size_t rows) {
    if (has_offsets(column)) {
        while (column->rows < rows) column_append_default(column);
        rows = column_offset(column, rows);
    } else if (column->type->kind == TYPE_TUPLE) {
        column->rows = rows;
    } else {
        return;
    }
    for (size_t i = 0; i < column->type->count; i++) count_rows(&column->children[i], rows);
}

void parts_finish_block(Block *block) {
    for (size_t i = 0; i < block->header.count; i++) count_rows(&block->columns[i], block->rows);
}
