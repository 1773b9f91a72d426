#include "daemon/backends/fetch.h"

static Parts parts_for(const Fetch *fetch, const Block *block) {
    Parts parts = parts_of_block(fetch->job->arena, block);
    for (size_t i = 0; fetch->step->held && i < parts.count; i++) parts.items[i].held = fetch->step->held[i];
    return parts;
}

Fetch *fetch_new(BackendJob *job, const Step *step) {
    Fetch *fetch = arena_new(job->arena, Fetch);
    *fetch = (Fetch){job, step};
    fetch->data = parts_for(fetch, job->block);
    if (step->has_row_kind) fetch->totals = parts_for(fetch, job->totals);
    fetch->cell_count = fetch->data.count + step->has_row_kind + step->has_rows_before_limit;
    for (size_t i = 0; step->has_sign && i < fetch->data.count; i++) fetch->cell_count += step->has_sign[i];
    return fetch;
}

bool fetch_expects(const Fetch *fetch, size_t cell_count) {
    /* SQL cannot always select nothing, so a result without parts may carry a filler. */
    return cell_count == fetch->cell_count || (!fetch->cell_count && cell_count == 1) ||
           error_set(fetch->job->error, CH_LOGICAL_ERROR, "The backend gave %zu columns instead of %zu",
                     cell_count, fetch->cell_count);
}

Parts *fetch_start_row(Fetch *fetch, uint64_t kind, uint64_t rows_before_limit) {
    BackendJob *job = fetch->job;
    bool is_totals = kind == ROWS_TOTALS;
    if (!is_totals && !job->rows_before_limit) job->rows_before_limit = rows_before_limit;
    Parts *parts = is_totals ? &fetch->totals : &fetch->data;
    if (!(is_totals ? job->totals : job->block)->rows++) parts_start_block(parts);
    return parts;
}

bool fetch_refuse(const Fetch *fetch, const Part *part, bool is_null) {
    BackendJob *job = fetch->job;
    const Field *field = &job->block->header.items[part->field];
    const char *type = type_name(job->arena, field->type);
    job->fault = FAULT_STALE_CATALOG;
    if (is_null)
        return error_set(job->error, CH_CANNOT_INSERT_NULL_IN_ORDINARY_COLUMN,
                         "The backend gave NULL for column `%s`, whose type %s is not Nullable", field->name,
                         type);
    return error_set(job->error, CH_CANNOT_CONVERT_TYPE,
                     "The backend gave column `%s` a value that its type %s cannot hold exactly", field->name,
                     type);
}

bool fetch_block_is_full(const Fetch *fetch) {
    BackendJob *job = fetch->job;
    if (job->block->rows < job->block_rows && job->block_bytes < BACKEND_BLOCK_BYTES) return false;
    job->block_bytes = 0;
    return true;
}
