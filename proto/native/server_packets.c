#include "proto/native/server_packets.h"

#include <stdlib.h>

#include "proto/compression/frame.h"
#include "proto/formats/binary.h"

static uint64_t take_version_part(const char **version) {
    char *end;
    uint64_t part = strtoull(*version, &end, 10);
    *version = end + (*end == '.');
    return part;
}

void send_hello(Buf *out, NativeTerms terms, unsigned revision, const char *version, const char *zone,
                const char *display_name) {
    put_varint(out, SERVER_HELLO);
    put_string(out, STR("ClickHouse"));
    put_varint(out, take_version_part(&version));
    put_varint(out, take_version_part(&version));
    put_varint(out, revision);
    if (terms.revision >= REVISION_SERVER_ZONE) put_string(out, str_of(zone));
    if (terms.revision >= REVISION_DISPLAY_NAME) put_string(out, str_of(display_name));
    if (terms.revision >= REVISION_VERSION_PATCH) put_varint(out, take_version_part(&version));
}

void send_block(Buf *out, NativeTerms terms, const Block *block, const Settings *settings) {
    put_varint(out, block->kind == ROWS_TOTALS     ? SERVER_TOTALS
                    : block->kind == ROWS_EXTREMES ? SERVER_EXTREMES
                                                   : SERVER_DATA);
    put_string(out, STR(""));
    Buf plain = {0};
    native_encode(terms.compresses ? &plain : out, block, terms.revision, settings);
    frames_write(out, buf_view(&plain));
    buf_free(&plain);
}

void send_exception(Buf *out, ErrorCode code, Str message) {
    const Str prefix = STR("DB::Exception: ");
    put_varint(out, SERVER_EXCEPTION);
    buf_append(out, &(int32_t){(int32_t)code}, sizeof(int32_t));
    put_string(out, STR("DB::Exception"));
    put_varint(out, prefix.len + message.len);
    buf_str(out, prefix);
    buf_str(out, message);
    put_string(out, STR("")); /* the stack trace */
    buf_byte(out, 0);         /* no nested exception */
}

void send_progress(Buf *out, NativeTerms terms, NativeProgress progress) {
    put_varint(out, SERVER_PROGRESS);
    put_varint(out, progress.read_rows);
    put_varint(out, progress.read_bytes);
    put_varint(out, progress.read_rows); /* of the total to read */
    if (terms.revision >= REVISION_WRITTEN_PROGRESS) {
        put_varint(out, progress.written_rows);
        put_varint(out, progress.written_bytes);
    }
    if (terms.revision >= REVISION_ELAPSED_PROGRESS) put_varint(out, progress.elapsed_ns);
}

void send_profile_info(Buf *out, uint64_t blocks, const ResultSummary *summary) {
    put_varint(out, SERVER_PROFILE_INFO);
    put_varint(out, summary->rows_read);
    put_varint(out, blocks);
    put_varint(out, summary->bytes_read);
    buf_byte(out, (char)summary->has_rows_before_limit);
    put_varint(out, summary->has_rows_before_limit ? summary->rows_before_limit : 0);
    buf_byte(out, 1);
}

void send_insert_events(Buf *out, NativeTerms terms) {
    if (terms.revision < REVISION_EVENTS_ON_INSERT) return;
    const EnumItem kinds[] = {{STR("increment"), 1}, {STR("gauge"), 2}};
    Field fields[] = {
        {"host_name", type_of(TYPE_STRING)}, {"current_time", type_of(TYPE_DATETIME)},
        {"thread_id", type_of(TYPE_UINT64)}, {"type", &(Type){TYPE_ENUM8, .count = 2, .enum_items = kinds}},
        {"name", type_of(TYPE_STRING)},      {"value", type_of(TYPE_INT64)}};
    put_varint(out, SERVER_PROFILE_EVENTS);
    put_string(out, STR(""));
    native_encode(out, &(Block){{fields, COUNT_OF(fields)}}, terms.revision, &default_settings);
}

void send_table_columns(Buf *out, NativeTerms terms, Str description) {
    if (terms.revision < REVISION_TABLE_COLUMNS) return;
    put_varint(out, SERVER_TABLE_COLUMNS);
    put_string(out, STR(""));
    put_string(out, description);
}

void send_tables_status(Buf *out, Str tables) {
    uint64_t count = 0;
    take_varint(&tables, &count);
    put_varint(out, SERVER_TABLES_STATUS);
    put_varint(out, count);
    for (Str database, table; take_string(&tables, &database) && take_string(&tables, &table);) {
        put_string(out, database);
        put_string(out, table);
        buf_byte(out, 0);
    }
}
