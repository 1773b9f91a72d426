#include "daemon/migrate/query_log.h"

#include <errno.h>
#include <sys/stat.h>

#include "core/ascii.h"
#include "daemon/migrate/notes.h"
#include "daemon/migrate/rows.h"

enum { PIECE_BYTES = 1 << 20, CUT_LENGTH = 100000 }; /* log_queries_cut_to_length */

enum { TYPE, QUERY, DATABASE, USER, QUERY_ID, USER_AGENT, CLIENT_NAME, IS_INITIAL, SETTINGS, COLUMN_COUNT };

static const char *const column_names[COLUMN_COUNT] = {
    "type",     "query",           "current_database", "user",
    "query_id", "http_user_agent", "client_name",      "is_initial_query",
    "Settings"};

typedef struct {
    QueryLog *log;
    FILE *file;
    size_t size, position;
    Rows rows;
    Buf piece;
} Source;

/* Appends to `piece`. False at the end, or with an error. */
static bool read_more(Source *source, Error *error) {
    if (!source->file) return rows_next_bytes(&source->rows, &source->piece, error);
    size_t count = fread(buf_reserve(&source->piece, PIECE_BYTES), 1, PIECE_BYTES, source->file);
    source->piece.len += count;
    source->position += count;
    if (source->size) source->log->progress = (double)source->position / (double)source->size;
    if (ferror(source->file))
        error_set(error, CH_CANNOT_OPEN_FILE, "cannot read %s: %s", source->log->path,
                  strerrordesc_np(errno));
    return count;
}

static const char *cell(Arena *arena, const Column *column, size_t row, const char *otherwise) {
    Str text = column_bytes(column, row);
    return text.len ? arena_cstring(arena, text) : otherwise;
}

static void take_row(QueryLog *log, const Column *columns, size_t row) {
    Str type = column_bytes(&columns[TYPE], row), text = column_bytes(&columns[QUERY], row);
    if ((type.len && !str_is(type, "QueryFinish") && !str_is(type, "2")) ||
        str_is(column_bytes(&columns[IS_INITIAL], row), "0") || !text.len)
        return;
    Arena arena = {0};
    LoggedQuery query = {
        {{arena_cstring(&arena, text), text.len},
         cell(&arena, &columns[USER], row, "default"),
         cell(&arena, &columns[DATABASE], row, log->database),
         cell(&arena, &columns[QUERY_ID], row, ""),
         cell(&arena, &columns[USER_AGENT], row, cell(&arena, &columns[CLIENT_NAME], row, ""))}};
    const char *tail = query.ask.text.ptr + (text.len > 64 ? text.len - 64 : 0);
    query.is_cut = text.len == CUT_LENGTH || strstr(tail, "... (truncated");
    const Column *settings = &columns[SETTINGS];
    for (size_t i = column_offset(settings, row); i < column_offset(settings, row + 1); i++)
        vec_push(&arena, &query.ask.settings,
                 (SettingChange){cell(&arena, &settings->children[0], i, ""),
                                 cell(&arena, &settings->children[1], i, "")});
    log->take(log->context, &arena, &query);
    arena_free(&arena);
}

static void read_rows(Source *source, Error *error) {
    Arena arena = {0};
    Field fields[COLUMN_COUNT];
    const Type *text = type_of(TYPE_STRING);
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        fields[i] = (Field){column_names[i], i == SETTINGS ? type_map(&arena, text, text) : text};
    FormatReader *reader = format_reader_new(format_find("JSONEachRow", FORMAT_INPUT, error),
                                             (Header){fields, COLUMN_COUNT}, &default_settings, error);
    format_reader_push(reader, buf_view(&source->piece));
    const Block *block;
    for (ReadStatus status; !error->code && (status = format_read(reader, &block, error)) != READ_END;) {
        for (size_t row = 0; status == READ_BLOCK && row < block->rows; row++)
            take_row(source->log, block->columns, row);
        if (status == READ_ERROR) error_append(error, " (in the query log, which should be JSONEachRow)");
        if (status != READ_MORE) continue;
        source->piece.len = 0;
        if (read_more(source, error))
            format_reader_push(reader, buf_view(&source->piece));
        else
            format_reader_push_end(reader);
    }
    format_reader_free(reader);
    arena_free(&arena);
}

/* A SET or USE holds for the statements after it. */
static void read_statements(Source *source, Error *error) {
    QueryLog *log = source->log;
    while (read_more(source, error)) continue;
    Buf packed = {0};
    Str rest = buf_view(&source->piece), text;
    while (!error->code && next_statement(&rest, &text)) {
        Arena arena = {0};
        Notes notes = notes_unpack(&arena, buf_view(&packed));
        LoggedQuery query = {{{arena_cstring(&arena, text), text.len},
                              "default",
                              notes.database ? notes.database : log->database,
                              "",
                              "",
                              .settings = notes.settings}};
        log->progress = 1 - (double)rest.len / (double)source->piece.len;
        log->take(log->context, &arena, &query);
        notes_follow(&notes, &arena, &query.ask, outline_of(&arena, text, "").act, SIDE_CLICKHOUSE);
        notes_pack(&packed, &notes);
        arena_free(&arena);
    }
    buf_free(&packed);
}

static void read_file(Source *source, Error *error) {
    const char *path = source->log->path;
    struct stat status;
    source->file = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    if (!source->file) {
        error_set(error, CH_CANNOT_OPEN_FILE, "cannot open %s: %s", path, strerrordesc_np(errno));
        return;
    }
    if (!fstat(fileno(source->file), &status)) source->size = (size_t)status.st_size;
    read_more(source, error);
    Buf *start = &source->piece;
    if (start->len >= 3 && memcmp(start->data, "\xef\xbb\xbf", 3) == 0) buf_consume(start, 3);
    size_t first = 0;
    while (first < start->len && is_space(start->data[first])) first++;
    if (memchr(buf_view(start).ptr, 0, start->len < 16 ? start->len : 16))
        error_set(error, CH_CANNOT_OPEN_FILE, "%s is compressed or in UTF-16: give it as UTF-8 text", path);
    else if (first < start->len && (start->data[first] == '{' || start->data[first] == '['))
        read_rows(source, error);
    else
        read_statements(source, error);
    if (source->file != stdin) fclose(source->file);
}

static void read_table(Source *source, Error *error) {
    QueryLog *log = source->log;
    Buf sql = {0};
    for (size_t i = 0; i < COLUMN_COUNT; i++) buf_printf(&sql, "%s%s", i ? ", " : "SELECT ", column_names[i]);
    buf_printf(
        &sql,
        " FROM %s WHERE type = 'QueryFinish' AND is_initial_query AND http_user_agent != 'chshift' AND %s",
        log->table, log->condition ? log->condition : "1");
    Ask ask = own_ask(task_config(log->task), sql.data);

    source->rows = rows_from_clickhouse(log->task, &ask, "JSONEachRow");
    read_rows(source, error);
    rows_close(&source->rows);
    buf_free(&sql);
}

bool query_log_read(QueryLog *log, Error *error) {
    Source source = {log};
    (log->path ? read_file : read_table)(&source, error);
    buf_free(&source.piece);
    return !error->code;
}
