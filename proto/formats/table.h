/* What sets one format apart from the others of its family. */
#pragma once

#include "proto/formats/format.h"

typedef struct WriterFamily WriterFamily;
typedef struct ReaderFamily ReaderFamily;

enum {
    WITH_NAMES = 1 << 0,
    WITH_TYPES = 1 << 1,
    WITH_DEFAULTS = 1 << 2, /* RowBinary: a byte before each value says whether it is left out */
    WITH_METADATA = 1 << 4,
    AS_RAW = 1 << 5,     /* no escapes */
    AS_STRINGS = 1 << 6, /* JSON: every value is its text in a string */
    AS_COMPACT = 1 << 7, /* JSON: arrays for objects. Pretty: no lines between rows */
    AS_INDENTED = 1 << 8,
    AS_SPACED = 1 << 9,    /* Pretty: no grid */
    AS_NUMBERED = 1 << 10, /* JSON: the rows are the members of one object */
    NO_COLOR = 1 << 11,
};

struct Format {
    const char *name, *content_type;
    const WriterFamily *writer;
    const ReaderFamily *reader;
    unsigned traits;
};
