/* Values in columns to and from text. The formats add their own quotes and separators around these. */
#pragma once

#include "core/calendar.h"
#include "core/column.h"

/* What reading and writing need to know. Set `settings`, and call text_context_free at the end. */
typedef struct {
    const Settings *settings;
    bool is_cast; /* reads as CAST does, which differs a little from the input formats */
    /* If set, it writes every named Tuple, at any depth. */
    void (*write_named_tuple)(void *owner, Buf *out, const Column *column, size_t row);
    void *owner;
    Buf scratch;
    struct {
        const char *name;
        const Zone *zone;
    } zones[4];
} TextContext;

void text_context_free(TextContext *context);
const Zone *text_zone(TextContext *context, const Type *type);

void text_write(TextContext *context, Buf *out, const Column *column, size_t row, TextStyle style);
/* The text of a String, FixedString or Enum that is not NULL, which needs no copy. */
Str text_of_string(const Column *column, size_t row);

/* A place in some text. A reader moves `at`, also when it fails, and may leave half a row in the column. */
typedef struct {
    const char *at, *end;
    TextContext *context;
    Error *error;
} Scanner;

static inline bool scan_at_end(const Scanner *s) {
    return s->at == s->end;
}

static inline char scan_peek(const Scanner *s) { /* 0 at the end */
    return (char)(s->at < s->end ? *s->at : 0);
}

static inline bool scan_accept(Scanner *s, char c) {
    if (scan_at_end(s) || *s->at != c) return false;
    s->at++;
    return true;
}

static inline Str scan_rest(const Scanner *s) {
    return (Str){s->at, (size_t)(s->end - s->at)};
}

void scan_spaces(Scanner *s);
bool scan_accept_text(Scanner *s, const char *text);
bool scan_accept_nocase(Scanner *s, const char *text);
/* Fails with "expected … before: " and the next few bytes. */
bool scan_fail(Scanner *s, ErrorCode code, const char *expected);
MUST_CHECK bool scan_expect(Scanner *s, char c);

/* Each of these appends one row. */
MUST_CHECK bool scan_number(Scanner *s, Column *column);  /* integers, floats, decimals and intervals */
MUST_CHECK bool scan_date(Scanner *s, Column *column);    /* Date and Date32 */
MUST_CHECK bool scan_time(Scanner *s, Column *column);    /* DateTime and DateTime64 */
MUST_CHECK bool scan_ticks(Scanner *s, Column *column);   /* a date or time as a bare count of its units */
MUST_CHECK bool scan_literal(Scanner *s, Column *column); /* any type, in TEXT_QUOTED */

/* Reads all of `text` as a value that is not NULL and has no quotes or escapes around it. If text is left
 * over, the error has the code `leftover`. */
MUST_CHECK bool text_read(TextContext *context, Column *column, Str text, ErrorCode leftover, Error *error);
/* The same for a TabSeparated field, whose escapes it decodes. */
MUST_CHECK bool text_read_escaped(TextContext *context, Column *column, Str text, ErrorCode leftover,
                                  Error *error);

/* Ends a String or FixedString row whose bytes were appended to `data`. */
MUST_CHECK bool text_end_string(Column *column, Error *error);

/* A date and time as it was written. */
typedef struct {
    CivilDate date;
    int64_t seconds; /* into the day, or since 1970 if `is_instant` */
    uint32_t nanoseconds;
    bool is_instant, has_offset;
    int32_t offset;
} WrittenTime;

/* Reads nearly any notation, as parseDateTimeBestEffort does. */
MUST_CHECK bool scan_any_time(Scanner *s, bool month_first, bool has_fraction, WrittenTime *time);
