/* What every driver does with a fetched row, whatever its encoding. */
#pragma once

#include "daemon/backends/backend.h"
#include "daemon/backends/parts.h"

/* Lives in the job's arena. */
typedef struct {
    BackendJob *job;
    const Step *step;
    Parts data, totals;
    size_t cell_count;
} Fetch;

Fetch *fetch_new(BackendJob *job, const Step *step);
/* False, with the job's error set, if a row does not have the cells that the step promised. */
MUST_CHECK bool fetch_expects(const Fetch *fetch, size_t cell_count);
/* Counts a row of this RowKind, and gives the parts that its values must be appended to. */
Parts *fetch_start_row(Fetch *fetch, uint64_t kind, uint64_t rows_before_limit);
/* Reports a value that the part's type does not have. Returns false. */
bool fetch_refuse(const Fetch *fetch, const Part *part, bool is_null);
/* True once for each block that is to be handed over. */
bool fetch_block_is_full(const Fetch *fetch);
