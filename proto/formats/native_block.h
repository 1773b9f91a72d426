/* Blocks in the Native format, which the native protocol carries too. */
#pragma once

#include "proto/formats/format.h"

/* The protocol revisions that changed a block. */
enum {
    REVISION_ZONE_IN_TYPE = 54337,
    REVISION_LOW_CARDINALITY = 54405,
    REVISION_SERIALIZATION_KIND = 54454,
};

enum { NATIVE_COLUMNS_MAX = 100000 };

void native_encode(Buf *out, const Block *block, unsigned revision, const Settings *settings);

typedef struct NativeDecoder NativeDecoder;

NativeDecoder *native_decoder_new(unsigned revision);
/* Takes what it can from the front of `input`, and returns the block once it is whole: it lasts until the
 * next call. Otherwise it returns NULL, with an error or in want of more bytes after those that it left. */
Block *native_decode(NativeDecoder *decoder, Str *input, Error *error);
bool native_decoder_is_idle(const NativeDecoder *decoder); /* between blocks */
void native_decoder_free(NativeDecoder *decoder);          /* takes NULL */

/* Fills the empty block `to` from the columns of the same names, whose contents it may take. */
MUST_CHECK bool block_convert(Block *to, Block *from, const Settings *settings, Error *error);

/* For raw bytes from a client, from row `first` on: an Enum must hold its elements, and a Bool becomes 0
 * or 1. */
MUST_CHECK bool column_check_values(Column *column, size_t first, Error *error);

/* The words that describe a LowCardinality column. */
enum {
    DICTIONARY_VERSION = 1,
    DICTIONARY_KEY_WIDTH_MASK = 0xFF, /* 0 to 3, for 1, 2, 4 or 8 bytes */
    DICTIONARY_IS_SHARED = 0x100,
    DICTIONARY_FOLLOWS = 0x200,
    DICTIONARY_IS_NEW = 0x400,
};
