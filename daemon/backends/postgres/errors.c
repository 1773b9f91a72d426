#include "daemon/backends/postgres/errors.h"

#include "rewrite/backend_errors.h"

/* The first row whose `state` starts the SQLSTATE applies. */
static const struct {
    const char *state;
    ErrorCode code;
    BackendFault fault;
} states[] = {
    {"0A", CH_NOT_IMPLEMENTED, FAULT_SHAPE},
    {"21000", CH_INCORRECT_RESULT_OF_SCALAR_SUBQUERY},
    {"22001", CH_TOO_LARGE_STRING_SIZE},
    {"22003", CH_VALUE_IS_OUT_OF_RANGE_OF_DATA_TYPE},
    {"22007", CH_CANNOT_PARSE_DATETIME},
    {"22008", CH_CANNOT_PARSE_DATETIME},
    {"22012", CH_ILLEGAL_DIVISION},
    {"2201B", CH_CANNOT_COMPILE_REGEXP},
    {"22021", CH_NOT_IMPLEMENTED}, /* bytes that text cannot hold */
    {"22P02", CH_CANNOT_PARSE_TEXT},
    {"22P03", CH_TYPE_MISMATCH, FAULT_STALE_CATALOG},
    {"22", CH_BAD_ARGUMENTS},
    {"23502", CH_CANNOT_INSERT_NULL_IN_ORDINARY_COLUMN},
    {"23", CH_VIOLATED_CONSTRAINT},
    {"25006", CH_READONLY},
    {"2BP01", CH_HAVE_DEPENDENT_OBJECTS},
    {"3F000", CH_UNKNOWN_DATABASE, FAULT_STALE_CATALOG},
    {"40", CH_DEADLOCK_AVOIDED},
    {"42501", CH_ACCESS_DENIED},
    {"42701", CH_DUPLICATE_COLUMN, FAULT_STALE_CATALOG},
    {"42703", CH_UNKNOWN_IDENTIFIER, FAULT_STALE_CATALOG},
    {"42803", CH_NOT_IMPLEMENTED, FAULT_SHAPE}, /* Citus loses some grouping keys */
    {"42P01", CH_UNKNOWN_TABLE, FAULT_STALE_CATALOG},
    {"42P06", CH_DATABASE_ALREADY_EXISTS, FAULT_STALE_CATALOG},
    {"42P07", CH_TABLE_ALREADY_EXISTS, FAULT_STALE_CATALOG},
    {"42", CH_NOT_IMPLEMENTED, FAULT_STALE_CATALOG}, /* such as a column whose type changed */
    {"53100", CH_NOT_ENOUGH_SPACE},
    {"53", CH_MEMORY_LIMIT_EXCEEDED},
    {"54001", CH_TOO_DEEP_RECURSION},
    {"54", CH_LIMIT_EXCEEDED},
    {"55P03", CH_TIMEOUT_EXCEEDED},
    {"57014", CH_QUERY_WAS_CANCELLED},
    {"XX000", CH_UNKNOWN_EXCEPTION, FAULT_SHAPE}, /* most of Citus's refusals */
    {"", CH_UNKNOWN_EXCEPTION},
};

void postgres_report_lost(BackendJob *job, const char *doing, const char *cause) {
    int length = (int)strcspn(cause, "\n");
    if (job->is_committing) {
        error_set(job->error, CH_UNKNOWN_STATUS_OF_INSERT,
                  "The connection to Postgres was lost during the commit, which may have happened: %.*s",
                  length, cause);
        return;
    }
    error_set(job->error, CH_NETWORK_ERROR, "%s: %.*s", doing, length, cause);
    job->fault = FAULT_CONNECTION_LOST;
}

void postgres_report_error(BackendJob *job, const char *severity, const char *state, const char *message) {
    if (!state || !message || !severity || strcmp(severity, "ERROR") != 0) {
        postgres_report_lost(job, "Lost the connection to Postgres",
                             message ? message : "no reason was given");
        return;
    }
    if (backend_report_raised(job, message, "\"") || explain_backend_error(state, message, job->error))
        return;
    size_t row = 0;
    while (strncmp(state, states[row].state, strlen(states[row].state)) != 0) row++;
    ErrorCode code = states[row].code;
    if (code == CH_QUERY_WAS_CANCELLED && strstr(message, "timeout")) code = CH_TIMEOUT_EXCEEDED;
    error_set(job->error, code, "Postgres: %s (SQLSTATE %s)", message, state);
    job->fault = states[row].fault;
}
