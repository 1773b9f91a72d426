/* ClickHouse's data formats: blocks to bytes and bytes to blocks, both as streams. */
#pragma once

#include "core/column.h"

typedef struct Format Format;

typedef enum { FORMAT_OUTPUT, FORMAT_INPUT } FormatUse;

/* Fails with UNKNOWN_FORMAT, with NOT_IMPLEMENTED for one of ClickHouse's that chshift lacks, or because the
 * format does not work in that direction. */
const Format *format_find(const char *name, FormatUse use, Error *error);
const char *format_name(const Format *format);
const char *format_content_type(const Format *format);

/* Fails if a column holds aggregate states, which no format carries. */
MUST_CHECK bool header_may_travel(Header header, Error *error);

/* What some formats print after the rows. */
typedef struct {
    bool has_rows_before_limit;
    uint64_t rows_before_limit;
    uint64_t elapsed_ns, rows_read, bytes_read;
} ResultSummary;

typedef struct FormatWriter FormatWriter;

/* The header and the settings must outlive the writer. `revision` is the client's protocol revision, which
 * only Native heeds. Fails if the format cannot hold these columns. */
FormatWriter *format_writer_new(const Format *format, Header header, const Settings *settings,
                                unsigned revision, Error *error);
/* Appends a block, after the format's opening if it is the first. Data comes first, then totals, then
 * extremes (two rows). Formats by column and Pretty formats hold rows back until the data ends. */
void format_write_block(FormatWriter *writer, const Block *block, Buf *out);
void format_write_end(FormatWriter *writer, const ResultSummary *summary, Buf *out);
/* Ends the output with an error message, for http_write_exception_in_output_format. Returns false, having
 * written nothing, if the format has no place for one. */
bool format_write_exception(FormatWriter *writer, Str message, Buf *out);
void format_writer_free(FormatWriter *writer); /* takes NULL */

typedef struct FormatReader FormatReader;

typedef enum {
    READ_BLOCK, /* a block of one or more rows is ready; call again */
    READ_MORE,  /* push more bytes, or say that there are none */
    READ_END,
    READ_ERROR, /* the message names the row and the column */
} ReadStatus;

/* One row, or one block of Native, may take this many bytes of input. */
enum { FORMAT_UNIT_BYTES_MAX = 256 << 20 };

/* `header` has the columns to fill. It and the settings must outlive the reader. */
FormatReader *format_reader_new(const Format *format, Header header, const Settings *settings, Error *error);
/* Copies the bytes, which may be cut anywhere. Call format_read until READ_MORE before pushing again. */
void format_reader_push(FormatReader *reader, Str bytes);
void format_reader_push_end(FormatReader *reader);
/* The block has the header's columns and types, and is the reader's: it lasts until the next call. */
MUST_CHECK ReadStatus format_read(FormatReader *reader, const Block **block, Error *error);
void format_reader_free(FormatReader *reader); /* takes NULL */
