#include "daemon/migrate/capture.h"

#include "proto/http/coding.h"
#include "proto/native/reply_reader.h"

/* Whether a client of that revision would see the same names and types. */
static bool same_native_header(Header seen, Header own, unsigned revision, const Settings *settings) {
    Buf a = {0}, b = {0};
    native_encode(&a, &(Block){seen}, revision, settings);
    native_encode(&b, &(Block){own}, revision, settings);
    bool is_same = str_equal(buf_view(&a), buf_view(&b));
    buf_free(&a);
    buf_free(&b);
    return is_same;
}

static bool read_native(const Capture *capture, Str bytes, const Result *backend, const Settings *settings,
                        size_t limit, Result *result) {
    Error error = {0};
    ReplyReader reader = {.terms = {capture->revision, capture->uses_frames}};
    NativeDecoder *decoder = native_decoder_new(capture->revision);
    bool has_ended = capture->format && !bytes.len;
    while (!has_ended && !error.code) {
        const ServerPacket *packet = capture->format ? NULL : reply_read(&reader, &bytes, &error);
        const Block *block = packet            ? packet->block
                             : capture->format ? native_decode(decoder, &bytes, &error)
                                               : NULL;
        if (!packet && !block) break;
        has_ended = packet ? packet->kind == SERVER_END_OF_STREAM : !bytes.len;
        if (block) (void)!result_add(result, block, limit, &error);
    }
    reply_reader_free(&reader);
    native_decoder_free(decoder);
    result_set_header(result, backend->rows.header);
    if (capture->format && backend->totals.rows)
        (void)!result_add(result, &backend->totals, limit, &error); /* never sent */
    return has_ended && !error.code &&
           same_native_header(result->rows.header, backend->rows.header, capture->revision, settings);
}

static bool render(const Format *format, const Result *backend, const Settings *settings, bool has_rows,
                   Buf *out) {
    FormatWriter *writer = format_writer_new(format, backend->rows.header, settings, 0, &(Error){0});
    if (!writer) return false;
    if (has_rows && backend->rows.rows) format_write_block(writer, &backend->rows, out);
    if (has_rows && backend->totals.rows) format_write_block(writer, &backend->totals, out);
    format_write_end(writer, &(ResultSummary){0}, out);
    format_writer_free(writer);
    return true;
}

static Str up_to(Str text, const char *marker) {
    const char *found = memmem(text.ptr, text.len, marker, strlen(marker));
    return found ? (Str){text.ptr, (size_t)(found - text.ptr)} : text;
}

/* What a format prints before its rows is what it prints for none, up to where they would stand. */
static CaptureStatus match_text(const Format *format, Str bytes, const Result *backend,
                                const Settings *settings) {
    bool is_document = strcmp(format_content_type(format), "application/json; charset=UTF-8") == 0;
    const char *statistics = "\n\n\t\"rows\": ", *data = "\n\t\"data\":";
    Buf own = {0}, empty = {0};
    CaptureStatus status = CAPTURE_UNREADABLE;
    if (render(format, backend, settings, true, &own) && render(format, backend, settings, false, &empty)) {
        Str heading = is_document ? up_to(buf_view(&empty), data) : buf_view(&empty);
        if (is_document ? str_equal(up_to(bytes, statistics), up_to(buf_view(&own), statistics))
                        : str_equal(bytes, buf_view(&own)))
            status = CAPTURE_IDENTICAL;
        else if (!backend->totals.rows && bytes.len >= heading.len &&
                 str_equal((Str){bytes.ptr, heading.len}, heading))
            status = CAPTURE_READ;
    }
    buf_free(&own);
    buf_free(&empty);
    return status;
}

static bool read_text(const Format *format, Str bytes, const Result *backend, Settings settings, size_t limit,
                      Result *result) {
    Error error = {0};
    settings.input_format_skip_unknown_fields = false; /* a column under another name is a difference */
    result_set_header(result, backend->rows.header);
    FormatReader *reader = format_reader_new(format, result->rows.header, &settings, &error);
    if (!reader) return false;
    format_reader_push(reader, bytes);
    format_reader_push_end(reader);
    for (const Block *block; format_read(reader, &block, &error) == READ_BLOCK;)
        if (!result_add(result, block, limit, &error)) break;
    format_reader_free(reader);
    return !error.code;
}

static bool unpack(const Capture *capture, size_t limit, Buf *plain) {
    BodyDecoder decoder = {0};
    Buf packed = {0};
    Error error = {0};
    buf_str(&packed, buf_view(&capture->bytes));
    body_decoder_add(&decoder, capture->encoding);
    if (capture->format && capture->uses_frames) body_decoder_add(&decoder, ENCODING_FRAMES);
    for (size_t before = SIZE_MAX; plain->len != before && plain->len <= limit;) {
        before = plain->len;
        if (!body_decode(&decoder, &packed, plain, &error)) break;
    }
    body_decoder_free(&decoder);
    buf_free(&packed);
    return !error.code && plain->len <= limit;
}

static CaptureStatus read_plain(const Capture *capture, Str bytes, const Result *backend,
                                const Settings *settings, size_t limit, Result *result) {
    if (!capture->format || strcasecmp(capture->format, "Native") == 0)
        return read_native(capture, bytes, backend, settings, limit, result) ? CAPTURE_READ
                                                                             : CAPTURE_UNREADABLE;
    const Format *format = format_find(capture->format, FORMAT_OUTPUT, &(Error){0});
    CaptureStatus status = format && strcasecmp(capture->format, "Null") != 0
                               ? match_text(format, bytes, backend, settings)
                               : CAPTURE_UNREADABLE;
    if (status != CAPTURE_READ) return status;
    format = format_find(capture->format, FORMAT_INPUT, &(Error){0});
    return format && read_text(format, bytes, backend, *settings, limit, result) ? CAPTURE_READ
                                                                                 : CAPTURE_UNREADABLE;
}

CaptureStatus capture_read(const Capture *capture, const Result *backend, const Settings *settings,
                           size_t limit, Result *result) {
    Buf plain = {0};
    CaptureStatus status = !capture->is_opaque && unpack(capture, limit, &plain)
                               ? read_plain(capture, buf_view(&plain), backend, settings, limit, result)
                               : CAPTURE_UNREADABLE;
    buf_free(&plain);
    return status;
}
