/* A copy of the reply that ClickHouse gave a client, and its rows. */
#pragma once

#include "daemon/migrate/rows.h"
#include "proto/compression/stream.h"

typedef struct {
    bool is_whole;
    bool is_opaque;     /* its format or its compression is not known */
    Buf bytes;          /* an HTTP body, or the native protocol's packets */
    const char *format; /* NULL for packets */
    Encoding encoding;
    bool uses_frames;
    unsigned revision;
} Capture;

typedef enum {
    CAPTURE_READ,       /* the result has its rows, under the backend's header, which is the same */
    CAPTURE_IDENTICAL,  /* the backend's result gives the very same bytes */
    CAPTURE_UNREADABLE, /* or its header differs: ClickHouse has to be asked again */
} CaptureStatus;

CaptureStatus capture_read(const Capture *capture, const Result *backend, const Settings *settings,
                           size_t limit, Result *result);
