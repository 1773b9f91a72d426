/* One batch of rows by Stream Load: a PUT to the front end, which sends it on to a back end. */
#pragma once

#include "daemon/backends/mysql/rows.h"

typedef struct StreamLoad StreamLoad;

/* Whether a header can list these quoted names. */
bool stream_load_takes(NameList columns);
/* The rows must stay as they are until it is freed. `label` is the job's, or NULL. */
StreamLoad *stream_load_new(const LoadRows *rows, const Host *host, unsigned version, const char *label);
/* BACKEND_AGAIN, BACKEND_DONE once the rows are committed, or BACKEND_FAILED. */
BackendStatus stream_load_advance(StreamLoad *load, Waker *waker, Error *error);
void stream_load_free(StreamLoad *load); /* takes NULL */
