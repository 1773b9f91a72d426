#include "daemon/migrate/rows.h"

#include "daemon/migrate/origin.h"
#include "proto/native/protocol.h"

Ask own_ask(const Config *config, const char *sql) {
    return (Ask){str_of(sql), config->migration.clickhouse.user,    "default", "",
                 "",          config->migration.clickhouse.password};
}

Rows rows_from_clickhouse(Task *task, const Ask *ask, const char *format) {
    Buf target = {0}, headers = {0};
    Arena arena = {0};
    buf_printf(&target, "/?default_format=%s&client_protocol_version=%d", format, REVISION_LATEST);
    if (strcmp(ask->database, "default") != 0)
        http_write_parameter(&target, "database", str_of(ask->database));
    if (*ask->id) http_write_parameter(&target, "query_id", str_of(ask->id));
    vec_each (setting, ask->settings) http_write_parameter(&target, setting->name, str_of(setting->value));
    vec_each (parameter, ask->parameters)
        http_write_parameter(&target, arena_printf(&arena, "param_%s", parameter->name), parameter->value);
    http_write_credentials(&headers, ask->user, ask->password);

    task_now(task);
    const Config *config = task_config(task);
    const Endpoint *endpoint = origin_endpoint(task->worker.server->origin, config, PORT_HTTP, 0);
    Rows rows = {task, .decoder = native_decoder_new(REVISION_LATEST)};
    rows.call = http_call_start(&task->waker, endpoint, config->migration.clickhouse.connect_timeout_ms,
                                "POST", buf_finish(&target, &arena), buf_view(&headers), true);
    http_call_send(rows.call, ask->text);
    http_call_end_body(rows.call);
    buf_free(&headers);
    arena_free(&arena);
    return rows;
}

Rows rows_from_backend(Task *task, Query *query) {
    return (Rows){task, query};
}

/* An error that follows rows is at the body's end, in a trailer. */
static bool fail_as_clickhouse_did(const Buf *body, ErrorCode code, Error *error) {
    const char *text = memmem(buf_view(body).ptr, body->len, "DB::Exception: ", strlen("DB::Exception: "));
    if (!text && !code) return false;
    Str message = text ? (Str){text, (size_t)(body->data + body->len - text)} : buf_view(body);
    const char *line_end = memchr(message.ptr, '\n', message.len);
    if (line_end) message.len = (size_t)(line_end - message.ptr);
    *error = (Error){0};
    return error_set(error, code ? code : CH_UNKNOWN_EXCEPTION, "ClickHouse: %.*s", STR_ARG(message));
}

/* Waits until the body is longer than it was. False at its end, or with an error. */
static bool receive(Rows *rows, Error *error) {
    HttpAnswer *answer = &rows->call->answer;
    Buf held = answer->body; /* out of the way, or a long value would pause the reading for good */
    buf_consume(&held, rows->used);
    rows->used = 0;
    answer->body = (Buf){0};
    bool is_good = true;
    while (http_call_advance(rows->call, error)) {
        is_good = !answer->has_head || !http_answer_error(answer);
        if (answer->is_complete || answer->body.len >= (is_good ? 1 : LINK_HIGH_WATER) ||
            !task_wait(rows->task, error))
            break;
    }
    bool has_grown = answer->body.len;
    if (held.len) {
        buf_str(&held, buf_view(&answer->body));
        buf_free(&answer->body);
        answer->body = held;
    } else {
        buf_free(&held);
    }
    if (is_good && !error->code) return has_grown;
    return fail_as_clickhouse_did(&answer->body, is_good ? CH_OK : http_answer_error(answer), error);
}

static Block *next_from_clickhouse(Rows *rows, Error *error) {
    const Buf *body = &rows->call->answer.body;
    do {
        Str bytes = {buf_view(body).ptr + rows->used, body->len - rows->used};
        Block *block = bytes.len ? native_decode(rows->decoder, &bytes, error) : NULL;
        if (error->code) fail_as_clickhouse_did(body, CH_OK, error);
        rows->used = body->len - bytes.len;
        if (block || error->code) return block;
    } while (receive(rows, error));
    if (body->len || !native_decoder_is_idle(rows->decoder))
        error_set(error, CH_CANNOT_READ_ALL_DATA, "ClickHouse's answer ends within a block");
    return NULL;
}

Block *rows_next(Rows *rows, Error *error) {
    if (rows->call) return next_from_clickhouse(rows, error);
    QueryEvent event;
    do event = task_step(rows->task, rows->query);
    while (event == QUERY_HEADER);
    if (event == QUERY_FAILED) error_set(error, rows->query->error.code, "%s", rows->query->error.message);
    return event == QUERY_BLOCK ? &rows->query->block : NULL;
}

bool rows_next_bytes(Rows *rows, Buf *out, Error *error) {
    if (!receive(rows, error)) return false;
    buf_str(out, buf_view(&rows->call->answer.body));
    rows->used = rows->call->answer.body.len;
    return true;
}

void rows_close(Rows *rows) {
    query_free(rows->query);
    http_call_free(rows->call);
    native_decoder_free(rows->decoder);
    *rows = (Rows){0};
}

bool clickhouse_texts(Task *task, const Ask *ask, Arena *arena, TextRows *texts, Error *error) {
    Rows rows = rows_from_clickhouse(task, ask, "Native");
    for (const Block *block; (block = rows_next(&rows, error));)
        for (size_t row = 0; row < block->rows; row++) {
            const char **cells = arena_array(arena, const char *, block->header.count);
            for (size_t i = 0; i < block->header.count; i++)
                cells[i] = arena_cstring(arena, column_bytes(&block->columns[i], row));
            vec_push(arena, texts, cells);
        }
    rows_close(&rows);
    return !error->code;
}

/* ---- Whole results ---- */

void result_set_header(Result *result, Header header) {
    if (result->rows.columns || !header.count) return;
    Arena *arena = &result->arena;
    Header own = {0};
    vec_each (field, header) {
        const Type *type = type_parse(arena, str_of(type_name(arena, field->type)), &(Error){0});
        vec_push(arena, &own, (Field){arena_cstring(arena, str_of(field->name)), type ? type : field->type});
    }
    block_init(&result->rows, own);
    block_init(&result->totals, own);
    result->totals.kind = ROWS_TOTALS;
}

bool result_add(Result *result, const Block *block, size_t limit, Error *error) {
    if (!block->header.count || block->kind == ROWS_EXTREMES) return true; /* extremes follow from the rows */
    result_set_header(result, block->header);
    Block *into = block->kind == ROWS_TOTALS ? &result->totals : &result->rows;
    for (size_t i = 0; i < block->header.count; i++) {
        if (block->header.count != into->header.count ||
            !type_equal(block->header.items[i].type, into->header.items[i].type))
            return error_set(error, CH_INCORRECT_DATA, "A result's columns change between its blocks");
        for (size_t row = 0; row < block->rows; row++)
            column_append_row(&into->columns[i], &block->columns[i], row);
    }
    into->rows += block->rows;
    return block_bytes(into) <= limit ||
           error_set(error, CH_TOO_MANY_BYTES, "The result is too large to compare");
}

bool result_read(Result *result, Rows *rows, size_t limit, Error *error) {
    uint64_t began = uv_hrtime();
    for (const Block *block; (block = rows_next(rows, error));)
        if (!result_add(result, block, limit, error)) break;
    if (rows->query && rows->query->plan) result_set_header(result, rows->query->plan->header);
    result->elapsed_ns = uv_hrtime() - began;
    return !error->code;
}

void result_free(Result *result) {
    if (result->rows.columns) {
        block_free(&result->rows);
        block_free(&result->totals);
    }
    arena_free(&result->arena);
    *result = (Result){0};
}
