/* ClickHouse's native protocol, up to revision 54460. Both sides use the lower of their two revisions. */
#pragma once

#include "proto/formats/native_block.h"

/* The first revision with each feature. Those that change a block are in native_block.h. */
enum {
    REVISION_CLIENT_INFO = 54032, /* and the oldest that chshift serves */
    REVISION_SERVER_ZONE = 54058,
    REVISION_QUOTA_KEY = 54060,
    REVISION_DISPLAY_NAME = 54372,
    REVISION_VERSION_PATCH = 54401,
    REVISION_TABLE_COLUMNS = 54410,
    REVISION_WRITTEN_PROGRESS = 54420,
    REVISION_SETTINGS_AS_TEXT = 54429,
    REVISION_SECRET = 54441,
    REVISION_TRACE_CONTEXT = 54442,
    REVISION_DISTRIBUTED_DEPTH = 54448,
    REVISION_START_TIME = 54449,
    REVISION_PARALLEL_REPLICAS = 54453,
    REVISION_EVENTS_ON_INSERT = 54456,
    REVISION_ADDENDUM = 54458,
    REVISION_PARAMETERS = 54459,
    REVISION_ELAPSED_PROGRESS = 54460,
    REVISION_LATEST = 54460,
};

typedef enum {
    CLIENT_HELLO = 0,
    CLIENT_QUERY = 1,
    CLIENT_DATA = 2,
    CLIENT_CANCEL = 3,
    CLIENT_PING = 4,
    CLIENT_TABLES_STATUS = 5,
    CLIENT_SCALAR = 7,
} ClientPacketKind;

typedef enum {
    SERVER_HELLO = 0,
    SERVER_DATA = 1,
    SERVER_EXCEPTION = 2,
    SERVER_PROGRESS = 3,
    SERVER_PONG = 4,
    SERVER_END_OF_STREAM = 5,
    SERVER_PROFILE_INFO = 6,
    SERVER_TOTALS = 7,
    SERVER_EXTREMES = 8,
    SERVER_TABLES_STATUS = 9,
    SERVER_LOG = 10,
    SERVER_TABLE_COLUMNS = 11,
    SERVER_PROFILE_EVENTS = 14,
} ServerPacketKind;

/* What the two sides of a connection have agreed on. */
typedef struct {
    unsigned revision;
    bool compresses; /* the blocks of the latest query travel in frames */
} NativeTerms;
