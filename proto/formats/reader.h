/* What the families of input formats share.
 *
 * A family reads one step at a time: a heading, a row, a closing bracket. It reads as if the input were
 * whole. A step that comes near the end of what has arrived is undone, and runs again when there is more. So
 * a step changes only the block and the `place`, and leaves the scanner at the end if it runs out of bytes.
 */
#pragma once

#include "core/text/text.h"
#include "proto/formats/native_block.h"
#include "proto/formats/table.h"

struct ReaderFamily {
    bool (*step)(FormatReader *r, Scanner *s);
    bool needs_one_string; /* the table must have just one column, a String */
};

typedef enum { AT_START, IN_ROWS, AFTER_ROWS, AT_END } ReadStage;

#define NO_COLUMN SIZE_MAX

typedef struct {
    ReadStage stage;
    uint64_t rows;       /* read so far */
    char closing;        /* JSON: the bracket that ends the rows, or 0 */
    bool is_in_document; /* JSON: other members may follow the rows */
    size_t *targets;     /* for each field of a row, its column or NO_COLUMN */
    const Type **types;  /* RowBinary: the type of each field, if the input says */
    size_t fields;
} ReadPlace;

struct FormatReader {
    const ReaderFamily *family;
    unsigned traits;
    Header header;
    const Settings *settings;
    TextContext text;
    Arena arena;
    Block block;
    ReadPlace place;
    size_t column; /* being read, for the message of an error */
    Str *names;    /* of the header */
    Buf input, key, field;
    size_t used;   /* of `input` */
    size_t wanted; /* unused bytes at which to try again */
    bool has_all_input;
    NativeDecoder *native;
};

extern const ReaderFamily tsv_reader, tskv_reader, line_reader, csv_reader, values_reader, json_lines_reader,
    json_document_reader, json_columns_reader, json_as_string_reader, row_binary_reader, blob_reader,
    native_reader;

/* Finds the column for a name in the input, trying `guess` first. An unknown name gives NO_COLUMN, and is an
 * error unless input_format_skip_unknown_fields is set. */
MUST_CHECK bool reader_find_column(FormatReader *r, Str name, size_t guess, size_t *column, Error *error);
size_t reader_column_named(const FormatReader *r, Str name, size_t guess);
/* Makes a column the one being read. Fails if the row has already given it. */
MUST_CHECK bool reader_start_column(FormatReader *r, size_t column, Error *error);
void reader_omit(FormatReader *r, size_t column);
/* Takes a NULL for the column being read, if it is Nullable or input_format_null_as_default is set. */
bool reader_take_null(FormatReader *r);
void reader_end_row(FormatReader *r); /* the columns that were not given are left out */

void scan_byte_order_mark(Scanner *s);

/* Reads a row of names or types. */
typedef bool (*HeadingReader)(FormatReader *r, Scanner *s, NameList *texts);

/* Reads the rows of names and types that the format has, or with `detects` that the text seems to have. */
MUST_CHECK bool reader_headings(FormatReader *r, Scanner *s, HeadingReader read, bool detects);
MUST_CHECK bool reader_use_headings(FormatReader *r, NameList names, NameList types, Error *error);
/* Skips a byte-order mark, unless it could be the start of a String, and then some lines. */
void reader_skip_preamble(FormatReader *r, Scanner *s, uint64_t lines);

MUST_CHECK bool json_read_string(Scanner *s, Buf *out);
MUST_CHECK bool json_read_value(FormatReader *r, Scanner *s, Column *column);
MUST_CHECK bool json_skip_value(Scanner *s);
/* Steps to the next member of an array or object whose opening bracket is read; false at its end or on an
 * error. */
bool json_next_member(Scanner *s, char closing, size_t index);
MUST_CHECK bool json_read_key(FormatReader *r, Scanner *s, Str *key); /* and its colon */
