/* Any bytes in any input format. The first three bytes choose the format, the table and where the input is
 * cut. Besides not crashing, a reader must give the same rows however its input is cut. */
#include <stdlib.h>

#include "proto/formats/format.h"

static const char *const formats[] = {"TSV",
                                      "TSVRawWithNamesAndTypes",
                                      "TSKV",
                                      "CSV",
                                      "CSVWithNames",
                                      "Values",
                                      "JSON",
                                      "JSONCompact",
                                      "JSONEachRow",
                                      "JSONStringsEachRow",
                                      "JSONObjectEachRow",
                                      "JSONCompactEachRowWithNamesAndTypes",
                                      "JSONColumns",
                                      "JSONCompactColumns",
                                      "JSONColumnsWithMetadata",
                                      "JSONAsString",
                                      "LineAsString",
                                      "RawBLOB",
                                      "Native",
                                      "RowBinary",
                                      "RowBinaryWithNamesAndTypesAndDefaults"};

static const char *const tables[] = {
    "Tuple(a String)",
    "Tuple(a Int8, b Nullable(String), c Float64)",
    "Tuple(a DateTime('Europe/Berlin'), b DateTime64(6), c Date32)",
    "Tuple(a Decimal(40, 5), b Bool, c Enum('a', 'b'), d FixedString(2))",
    "Tuple(a UUID, b IPv4, c IPv6, d Int256)",
    "Tuple(a Array(LowCardinality(Nullable(String))), b Tuple(a Int8, b Map(String, Array(Date))))",
};

/* Returns the error's code, or 0 with the rows in `out`. */
static ErrorCode read_all(const char *name, Header header, Str input, size_t piece, Buf *out) {
    Error error = {0};
    FormatReader *reader =
        format_reader_new(format_find(name, FORMAT_INPUT, &error), header, &default_settings, &error);
    if (!reader) return error.code;
    FormatWriter *writer = format_writer_new(format_find("JSONCompactEachRow", FORMAT_OUTPUT, &error), header,
                                             &default_settings, 0, &error);
    const Block *block;
    for (ReadStatus status;
         (status = format_read(reader, &block, &error)) != READ_END && status != READ_ERROR;) {
        if (status == READ_BLOCK) {
            format_write_block(writer, block, out);
        } else if (input.len) {
            size_t size = piece < input.len ? piece : input.len;
            format_reader_push(reader, (Str){input.ptr, size});
            input = (Str){input.ptr + size, input.len - size};
        } else {
            format_reader_push_end(reader);
        }
    }
    format_writer_free(writer);
    format_reader_free(reader);
    return error.code;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 3) return 0;
    Arena arena = {0};
    Error error = {0};
    Header header = {0};
    const Type *table = type_parse(&arena, str_of(tables[data[1] % COUNT_OF(tables)]), &error);
    for (size_t i = 0; i < table->count; i++)
        vec_push(&arena, &header, (Field){table->names[i], table->items[i]});
    const char *format = formats[data[0] % COUNT_OF(formats)];
    Str input = {(const char *)data + 3, size - 3};
    Buf whole = {0}, cut = {0};
    ErrorCode code = read_all(format, header, input, SIZE_MAX, &whole);
    if (code != read_all(format, header, input, data[2] + 1u, &cut) ||
        (!code && !str_equal(buf_view(&whole), buf_view(&cut))))
        abort();
    buf_free(&whole);
    buf_free(&cut);
    arena_free(&arena);
    return 0;
}
