#include "daemon/migrate/completion.h"

#include <inttypes.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "daemon/migrate/origin.h"
#include "daemon/random.h"
#include "proto/formats/native_block.h"
#include "proto/formats/row_binary.h"
#include "rewrite/catalog/engines.h"
#include "rewrite/dialects/ddl.h"
#include "rewrite/query.h"
#include "rewrite/syntax/build.h"
#include "rewrite/syntax/print.h"
#include "rewrite/syntax/statement.h"

static RewriteRequest request_for(const Completion *c, Str text) {
    const Ask *ask = c->ask;
    return (RewriteRequest){text,
                            .catalog = c->snapshot->catalog,
                            .database = ask->database,
                            .user = ask->user,
                            .query_id = "",
                            .settings = &c->settings,
                            .parameters = ask->parameters,
                            .now_micros = ask->now_micros,
                            .backend_version = c->snapshot->backend_version};
}

/* ---- The values ---- */

static bool is_random_call(const TableColumn *column) {
    static const struct {
        const char *name;
        TypeKind kind;
    } calls[] = {{"generateUUIDv4", TYPE_UUID},
                 {"rand", TYPE_UINT32},
                 {"rand32", TYPE_UINT32},
                 {"rand64", TYPE_UINT64}};
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if (ast_is_call(column->expr, calls[i].name) && column->type->kind == calls[i].kind) return true;
    return false;
}

static bool add_fresh(Completion *c, const TableColumn *column) {
    FreshColumn fresh = {{column->name, column->type}, is_random_call(column)};
    RewriteRequest request = request_for(c, STR(""));
    Plan plan = {.settings = c->settings};
    const Type *type = column->type;
    if (!fresh.is_random &&
        !constant_value(compiler_new(c->server->rewriter, &request, &plan, c->arena, &(Error){0}),
                        column->expr, &type, &fresh.value))
        return false;
    vec_push(c->arena, &c->fresh, fresh);
    return true;
}

static void append_fresh(Column *column, const FreshColumn *fresh) {
    enum { UUID_BYTES = 16 };
    unsigned char bytes[UUID_BYTES];
    Value value = fresh->value;
    if (fresh->is_random) random_bytes(bytes, sizeof bytes);
    if (fresh->is_random && column->type->kind == TYPE_UUID) {
        bytes[6] = (bytes[6] & 0x0f) | 0x40;
        bytes[8] = (bytes[8] & 0x3f) | 0x80;
        value.bytes = (Str){(const char *)bytes, sizeof bytes};
    } else if (fresh->is_random) {
        memcpy(&value.integer, bytes, type_width(column->type));
    }
    column_append_value(column, &value);
}

static const FreshColumn *fresh_named(const Completion *c, const char *name) {
    vec_each (fresh, c->fresh)
        if (strcmp(fresh->field.name, name) == 0) return fresh;
    return NULL;
}

static void find_fresh_columns(Completion *c) {
    const PlanTable *name = c->outline->writes.items;
    const Table *table = catalog_table(c->snapshot->catalog, name->database, name->name);
    if (!table || table->problem) return;
    const Definition *definition = (table->stores_in ? table->stores_in : table)->definition;
    c->deduplicates =
        definition->engine && (engine_is_replicated(definition->engine) ||
                               definition_setting(definition, "non_replicated_deduplication_window"));
    vec_each (column, table->columns)
        if (column->expr && column->parts &&
            is_volatile_sql(c->arena, str_of(expression_text(c->arena, column->expr))) &&
            !add_fresh(c, column)) {
            c->fresh.count = 0;
            return;
        }
}

bool completion_begin(Completion *c, Server *server, Arena *arena, const Ask *ask, const Outline *outline) {
    *c = (Completion){arena, ask, outline, server, .snapshot = catalog_acquire(server->catalogs)};
    c->settings =
        origin_profile(server->origin, server_config(server), &(Ask){.user = ""}, true)->user.settings;
    /* A native client may go on sending rows after ClickHouse's error, when the profile may be gone. */
    settings_move_to(&c->settings, arena);
    c->settings.server_timezone = arena_cstring(arena, str_of(c->settings.server_timezone));
    vec_each (setting, ask->settings) (void)!settings_apply(&c->settings, arena, setting, &(Error){0});
    if (!outline->has_rows) return outline->is_volatile;
    if (c->snapshot) find_fresh_columns(c);
    return c->fresh.count || strcasestr(outline->shape_text.ptr, "VALUES");
}

void completion_free(Completion *c) {
    catalog_release(c->snapshot);
    c->snapshot = NULL;
}

/* ---- The statement ---- */

static const Plan *plan_insert(Completion *c, Str text) {
    if (!c->fresh.count) return NULL;
    RewriteRequest *request = arena_new(c->arena, RewriteRequest);
    *request = request_for(c, text);
    const Plan *plan = rewrite(c->server->rewriter, request, c->arena, &(Error){0});
    if (!plan || !plan->header.count) return NULL;
    c->given = plan->header;
    c->widened = (Header){0};
    vec_each (field, c->given) vec_push(c->arena, &c->widened, *field);
    vec_each (fresh, c->fresh) {
        bool is_given = false;
        vec_each (field, c->given) is_given |= strcmp(field->name, fresh->field.name) == 0;
        if (!is_given) vec_push(c->arena, &c->widened, fresh->field);
    }
    return plan;
}

/* Without a token of the client's, a retry would differ from the first try by the values that were filled in.
 */
static const char *insert_sql(const Completion *c, const Plan *plan, Str client_bytes, const char *format) {
    Arena *arena = c->arena;
    NameList names = {0}, settings = {0};
    vec_each (field, c->widened) vec_push(arena, &names, quoted_name(arena, field->name));
    const Statement *statement = parse_statement_text(
        c->ask->text, &(ParseOptions){arena, &(Error){0}, &c->settings, c->ask->parameters});
    if (statement)
        vec_each (setting, statement->settings)
            if (setting->value)
                vec_push(arena, &settings,
                         arena_printf(arena, "%s = %s", setting->name, quoted_string(arena, setting->value)));
    vec_push(arena, &settings, "insert_allow_materialized_columns = 1");
    if (c->deduplicates && client_bytes.len && !*plan->settings.insert_deduplication_token) {
        XXH128_hash_t hash = XXH3_128bits(client_bytes.ptr, client_bytes.len);
        vec_push(arena, &settings,
                 arena_printf(arena, "insert_deduplication_token = 'chshift %016" PRIx64 "%016" PRIx64 "'",
                              hash.high64, hash.low64));
    }
    const PlanTable *table = c->outline->writes.items;
    return arena_printf(arena, "INSERT INTO %s (%s) SETTINGS %s FORMAT %s",
                        qualified_name(arena, table->database, table->name), sql_list(arena, names, ", "),
                        sql_list(arena, settings, ", "), format);
}

const char *completion_statement(Completion *c) {
    const Plan *plan = plan_insert(c, c->ask->text);
    return plan && c->widened.count > c->given.count ? insert_sql(c, plan, STR(""), "Native") : NULL;
}

void complete_block(const Completion *c, const Block *block, unsigned revision, Buf *out) {
    Arena arena = {0};
    size_t given = block->header.count, added = given ? c->widened.count - c->given.count : 0;
    Block wide = {.rows = block->rows, .columns = arena_array(&arena, Column, given + added)};
    for (size_t i = 0; i < given + added; i++) {
        const Field *field =
            i < given ? &block->header.items[i] : &c->widened.items[c->given.count + i - given];
        vec_push(&arena, &wide.header, *field);
        if (i < given) {
            wide.columns[i] = block->columns[i];
            continue;
        }
        column_init(&wide.columns[i], field->type);
        for (size_t row = 0; row < block->rows; row++)
            append_fresh(&wide.columns[i], fresh_named(c, field->name));
    }
    native_encode(out, &wide, revision, &default_settings);
    for (size_t i = given; i < given + added; i++) column_free(&wide.columns[i]);
    arena_free(&arena);
}

/* ---- Rows in the text ---- */

/* As RowBinaryWithDefaults, so that the other defaults stay each side's to compute. Says whether it filled
 * any. */
static bool write_rows(const Completion *c, const Block *block, Buf *out) {
    bool has_filled = false;
    const FreshColumn **fresh = arena_array(c->arena, const FreshColumn *, c->widened.count);
    Block filling;
    block_init(&filling, c->widened);
    for (size_t i = 0; i < c->widened.count; i++) fresh[i] = fresh_named(c, c->widened.items[i].name);
    for (size_t row = 0; row < block->rows; row++)
        for (size_t i = 0; i < c->widened.count; i++) {
            bool is_omitted =
                i >= c->given.count || (row < block->omitted[i].len && block->omitted[i].data[row]);
            buf_byte(out, (char)(is_omitted && !fresh[i]));
            if (!is_omitted) row_binary_write_value(out, &block->columns[i], row);
            if (!is_omitted || !fresh[i]) continue;
            column_clear(&filling.columns[i]);
            append_fresh(&filling.columns[i], fresh[i]);
            row_binary_write_value(out, &filling.columns[i], 0);
            has_filled = true;
        }
    block_free(&filling);
    return has_filled;
}

static bool complete_rows(Completion *c, Str text, Buf *out) {
    const Plan *plan = plan_insert(c, text);
    Error error = {0};
    const Format *format =
        plan ? format_find(plan->format ? plan->format : "Values", FORMAT_INPUT, &error) : NULL;
    FormatReader *reader = format ? format_reader_new(format, plan->header, &plan->settings, &error) : NULL;
    if (!reader) return false;
    buf_printf(out, "%s\n", insert_sql(c, plan, text, "RowBinaryWithDefaults"));
    format_reader_push(reader, (Str){text.ptr + plan->data_offset, text.len - plan->data_offset});
    format_reader_push_end(reader);
    bool has_filled = false;
    for (const Block *block; format_read(reader, &block, &error) == READ_BLOCK;)
        has_filled |= write_rows(c, block, out);
    format_reader_free(reader);
    return has_filled && !error.code;
}

/* In a definition, such as a new column's DEFAULT, the clock must stay. */
static bool may_pin_clock(const Completion *c, Str text) {
    const Statement *statement =
        parse_statement_text(text, &(ParseOptions){c->arena, &(Error){0}, &c->settings, c->ask->parameters});
    if (!statement) return false;
    if (statement->kind == STATEMENT_INSERT) {
        Str rows = {text.ptr + statement->insert.data_offset, text.len - statement->insert.data_offset};
        return statement->insert.query ||
               (statement->format && strcasecmp(statement->format, "Values") == 0 &&
                rows_have_expressions(rows));
    }
    if (statement->kind != STATEMENT_ALTER) return false;
    vec_each (command, statement->alter)
        if (command->kind != ALTER_UPDATE && command->kind != ALTER_DELETE) return false;
    return true;
}

bool complete_text(Completion *c, Str text, Buf *out) {
    if (!may_pin_clock(c, text)) return c->outline->has_rows && complete_rows(c, text, out);
    Str pinned = with_clock_pinned(c->arena, text, c->ask->now_micros);
    buf_str(out, pinned);
    return !str_equal(pinned, text);
}
