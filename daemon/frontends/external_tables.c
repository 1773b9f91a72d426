#include "daemon/frontends/external_tables.h"

#include "core/quote.h"

bool external_tables_add(ExternalTables *external, ExternalTable table, Str bytes, Error *error) {
    enum { TABLES_MAX = 100 };
    ExternalTable *found = NULL;
    vec_each (known, external->tables)
        if (strcmp(known->name, table.name) == 0) found = known;
    external->bytes += bytes.len;
    if (external->bytes > EXTERNAL_BYTES_MAX || (!found && external->tables.count == TABLES_MAX))
        return error_set(error, CH_TOO_MANY_BYTES,
                         "A query may bring at most %d external tables, of %d MiB in all", TABLES_MAX,
                         EXTERNAL_BYTES_MAX >> 20);
    if (!found) {
        Arena *arena = &external->arena;
        vec_push(arena, &external->tables,
                 (ExternalTable){arena_cstring(arena, str_of(table.name)),
                                 arena_cstring(arena, str_of(table.structure)),
                                 arena_cstring(arena, str_of(table.format))});
        found = &external->tables.items[external->tables.count - 1];
    }
    buf_str(&found->data, bytes);
    return true;
}

static void begin_statement(ExternalTables *external, Connection *connection, const Query *query,
                            const char *verb, const ExternalTable *table, const char *rest) {
    Query *statement = external->statement = query_new(connection, query->user, query->session);
    Buf text = {0};
    buf_text(&text, verb);
    quote_name(&text, str_of(table->name));
    buf_text(&text, rest);
    statement->text = str_of(buf_finish(&text, &statement->arena));
    statement->protocol = query->protocol;
}

static void end_statement(ExternalTables *external) {
    format_reader_free(external->reader);
    query_free(external->statement);
    external->reader = NULL;
    external->statement = NULL;
}

static void load_rows(ExternalTables *external, const Settings *settings) {
    Query *statement = external->statement;
    if (!external->reader) {
        ExternalTable *table = &external->tables.items[external->filled];
        const Format *format = format_find(table->format, FORMAT_INPUT, &statement->error);
        if (format)
            external->reader =
                format_reader_new(format, statement->plan->header, settings, &statement->error);
        if (!external->reader) return;
        format_reader_push(external->reader, buf_view(&table->data));
        format_reader_push_end(external->reader);
        buf_free(&table->data);
    }
    const Block *block;
    ReadStatus status = format_read(external->reader, &block, &statement->error);
    if (status == READ_BLOCK) query_load(statement, block);
    if (status == READ_END) query_end_load(statement);
}

static bool run_statement(ExternalTables *external, const Settings *settings, Error *error) {
    QueryEvent event;
    while ((event = query_step(external->statement, false)) == QUERY_WANTS_ROWS)
        load_rows(external, settings);
    if (event == QUERY_WAIT) return false;
    if (event == QUERY_FAILED)
        error_set(error, external->statement->error.code, "%s: in an external table",
                  external->statement->error.message);
    end_statement(external);
    return true;
}

bool external_tables_create(ExternalTables *external, Connection *connection, Query *query) {
    while (!query->error.code && external->filled < external->tables.count) {
        const ExternalTable *table = &external->tables.items[external->filled];
        bool exists = external->created > external->filled;
        if (!external->statement)
            begin_statement(
                external, connection, query, exists ? "INSERT INTO " : "CREATE TEMPORARY TABLE ", table,
                exists ? " FORMAT Native" : arena_printf(&external->arena, " (%s)", table->structure));
        if (!run_statement(external, &query->settings, &query->error)) return false;
        if (!query->error.code) ++*(exists ? &external->filled : &external->created);
    }
    return true;
}

bool external_tables_drop(ExternalTables *external, Connection *connection, const Query *query) {
    for (; external->dropped < external->created; external->dropped++) {
        Error ignored = {0}; /* the session drops what is left when it ends */
        if (!external->statement)
            begin_statement(external, connection, query, "DROP TEMPORARY TABLE ",
                            &external->tables.items[external->dropped], "");
        if (!run_statement(external, &query->settings, &ignored)) return false;
    }
    return true;
}

void external_tables_free(ExternalTables *external) {
    end_statement(external);
    vec_each (table, external->tables) buf_free(&table->data);
    arena_free(&external->arena);
    *external = (ExternalTables){0};
}
