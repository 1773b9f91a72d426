/* Turns standard input from one format into another, so that tests can check the formats on every type
 * without a backend. On an error it prints the code and the message, and exits with 1.
 *
 *     transcode FROM TO 'a UInt8, b String' PIECE_BYTES [SETTING=VALUE]...
 */
#include <stdio.h>
#include <stdlib.h>

#include "proto/formats/format.h"

static Header parse_header(Arena *arena, const char *structure, Error *error) {
    Header header = {0};
    const Type *tuple = type_parse(arena, str_of(arena_printf(arena, "Tuple(%s)", structure)), error);
    for (size_t i = 0; tuple && tuple->names && i < tuple->count; i++)
        vec_push(arena, &header, (Field){tuple->names[i], tuple->items[i]});
    return header;
}

static void flush(Buf *out) {
    fwrite(buf_view(out).ptr, 1, out->len, stdout);
    out->len = 0;
}

static void transcode(FormatReader *reader, FormatWriter *writer, size_t piece_bytes, Error *error) {
    Buf piece = {0}, out = {0};
    const Block *block;
    for (ReadStatus status; (status = format_read(reader, &block, error)) != READ_END && status != READ_ERROR;
         flush(&out)) {
        if (status == READ_BLOCK) {
            format_write_block(writer, block, &out);
            continue;
        }
        size_t count = fread(buf_reserve(&piece, piece_bytes), 1, piece_bytes, stdin);
        format_reader_push(reader, (Str){piece.data, count});
        if (!count) format_reader_push_end(reader);
    }
    if (!error->code) format_write_end(writer, &(ResultSummary){0}, &out);
    flush(&out);
    buf_free(&piece);
    buf_free(&out);
}

int main(int count, char **words) {
    if (count < 5) return 2;
    Arena arena = {0};
    Error error = {0};
    Settings settings = default_settings;
    for (int i = 5; i < count && !error.code; i++) {
        const char *name = strsep(&words[i], "=");
        if (!settings_apply(&settings, &arena, &(SettingChange){name, words[i]}, &error)) break;
    }
    const Format *from = format_find(words[1], FORMAT_INPUT, &error),
                 *to = format_find(words[2], FORMAT_OUTPUT, &error);
    Header header = error.code ? (Header){0} : parse_header(&arena, words[3], &error);
    FormatReader *reader = error.code ? NULL : format_reader_new(from, header, &settings, &error);
    FormatWriter *writer = reader ? format_writer_new(to, header, &settings, 0, &error) : NULL;
    if (writer) transcode(reader, writer, strtoul(words[4], NULL, 10), &error);
    format_writer_free(writer);
    format_reader_free(reader);
    arena_free(&arena);
    if (error.code) fprintf(stderr, "%d %s\n", error.code, error.message);
    return error.code != 0;
}
