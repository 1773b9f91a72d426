#include "rewrite/backend_errors.h"

#define JOIN_ON_KEY "join the target's distribution column to a source column of the same type, with ="
#define SOURCE_IN_CITUS "put the source rows in a distributed or reference table"
#define INSERT_THE_KEY "insert the source column that ON joins, unchanged, into the distribution column"

/* By text, because Citus gives most of its refusals the SQLSTATE of an internal error. */
static const struct {
    const char *text;
    ErrorCode code;
    const char *advice;
} known[] = {
    {"MERGE command cannot affect row a second time", CH_INCORRECT_DATA,
     "give the source one row for each key, with GROUP BY or LIMIT 1 BY"},
    {"MERGE command is not supported on reference tables", CH_NOT_IMPLEMENTED,
     "use distributed or local tables, or UPDATE and INSERT"},
    {"Reference table as target is not allowed", CH_NOT_IMPLEMENTED,
     "change a reference table with UPDATE, DELETE and INSERT"},
    {"all the distributed tables must be colocated", CH_NOT_IMPLEMENTED,
     "distribute the source with colocate_with => the target"},
    {"co-located and joined on their distribution columns", CH_NOT_IMPLEMENTED,
     "distribute both tables by the same key, and join them on it"},
    {"updating the distribution column is not allowed", CH_CANNOT_UPDATE_COLUMN,
     "delete the row, and insert it with its new key"},
    {"modifying the partition value of rows is not allowed", CH_CANNOT_UPDATE_COLUMN,
     "delete the row, and insert it with its new key"},
    {"MERGE involving repartition of rows is supported only if the target is distributed", CH_NOT_IMPLEMENTED,
     "distribute the target too"},
    {"MERGE INTO an distributed table from Postgres table", CH_NOT_IMPLEMENTED, SOURCE_IN_CITUS},
    {"source must be Citus table", CH_NOT_IMPLEMENTED, SOURCE_IN_CITUS},
    {"only supports table, subquery, and CTEs as valid sources", CH_NOT_IMPLEMENTED, SOURCE_IN_CITUS},
    {"The required join operation is missing between the target's distribution column", CH_NOT_IMPLEMENTED,
     JOIN_ON_KEY},
    {"In the MERGE ON clause, there is a datatype mismatch", CH_TYPE_MISMATCH, JOIN_ON_KEY},
    {"MERGE INSERT must", CH_NOT_IMPLEMENTED, INSERT_THE_KEY},
    {"MERGE INSERT is using unsupported expression type", CH_NOT_IMPLEMENTED, INSERT_THE_KEY},
    {"non-IMMUTABLE functions are not yet supported in MERGE", CH_NOT_IMPLEMENTED,
     "compute that value in the source's subquery"},
};

bool explain_backend_error(const char *sqlstate, const char *message, Error *error) {
    if (strcmp(sqlstate, "0A000") != 0 && strcmp(sqlstate, "XX000") != 0 && strcmp(sqlstate, "21000") != 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (!strstr(message, known[i].text)) continue;
        error_set(error, known[i].code, "%s. Instead, %s", message, known[i].advice);
        return true;
    }
    return false;
}
