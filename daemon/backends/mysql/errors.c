#include "daemon/backends/mysql/errors.h"

#include <errmsg.h>

enum { ER_CONNECTION_KILLED = 1927, ER_SERVER_SHUTDOWN = 1053 };

/* StarRocks gives nearly everything the number 1064, and Doris 1105, so the text counts too. The first row
 * that has either applies. */
static const struct {
    unsigned numbers[3];
    const char *text;
    ErrorCode code;
    BackendFault fault;
} known[] = {
    {{1049, 5501}, "Unknown database", CH_UNKNOWN_DATABASE, FAULT_STALE_CATALOG},
    {{1109, 1146, 5502}, "Unknown table", CH_UNKNOWN_TABLE, FAULT_STALE_CATALOG},
    {{0}, "does not exist in database", CH_UNKNOWN_TABLE, FAULT_STALE_CATALOG},
    {{0}, "] does not exist", CH_UNKNOWN_DATABASE, FAULT_STALE_CATALOG},
    {{1054}, "Unknown column", CH_UNKNOWN_IDENTIFIER, FAULT_STALE_CATALOG},
    {{0}, "cannot be resolved", CH_UNKNOWN_IDENTIFIER, FAULT_STALE_CATALOG},
    {{1007}, "database exists", CH_DATABASE_ALREADY_EXISTS, FAULT_STALE_CATALOG},
    {{1050}, "already exists", CH_TABLE_ALREADY_EXISTS, FAULT_STALE_CATALOG},
    {{1044, 1142, 5203}, "denied", CH_ACCESS_DENIED},
    {{1305}, "No matching function", CH_NOT_IMPLEMENTED, FAULT_STALE_CATALOG},
    {{0}, "Can not found function", CH_NOT_IMPLEMENTED},
    {{1242}, "Expected LE 1 to be returned", CH_INCORRECT_RESULT_OF_SCALAR_SUBQUERY},
    {{0}, "return only 1 row", CH_INCORRECT_RESULT_OF_SCALAR_SUBQUERY},
    {{1264, 1690}, "overflow", CH_VALUE_IS_OUT_OF_RANGE_OF_DATA_TYPE},
    {{1406}, NULL, CH_TOO_LARGE_STRING_SIZE},
    {{1048}, NULL, CH_CANNOT_INSERT_NULL_IN_ORDINARY_COLUMN},
    {{5025, 5609}, "filtered data", CH_INCORRECT_DATA},
    {{0}, "MEM_LIMIT_EXCEEDED", CH_MEMORY_LIMIT_EXCEEDED},
    {{0}, "Memory of ", CH_MEMORY_LIMIT_EXCEEDED},
    {{1969, 5024}, "timeout", CH_TIMEOUT_EXCEEDED},
    {{1317}, "cancel", CH_QUERY_WAS_CANCELLED},
    {{1040, 1203}, NULL, CH_TOO_MANY_SIMULTANEOUS_QUERIES},
    {{1235}, "syntax", CH_NOT_IMPLEMENTED},
    {{0}, "not support", CH_NOT_IMPLEMENTED},
    {{0}, "", CH_UNKNOWN_EXCEPTION},
};

static bool applies(size_t row, unsigned number, const char *message) {
    for (size_t i = 0; i < COUNT_OF(known[row].numbers); i++)
        if (known[row].numbers[i] == number) return true;
    return known[row].text && strcasestr(message, known[row].text);
}

/* Connector/C keeps the numbers just above 5000 for itself, and calls an error packet with one malformed. The
 * engines use them for timeouts and refused rows, so that packet is read here. */
ServerError server_error(MYSQL *mysql) {
    const unsigned char *packet = mysql->net.read_pos;
    unsigned number = mysql_errno(mysql);
    if (number == CR_MALFORMED_PACKET && packet && packet[0] == 0xff) {
        const char *message = (const char *)packet + 3;
        return (ServerError){packet[1] | (unsigned)packet[2] << 8,
                             message + (*message == '#' ? strnlen(message, 6) : 0)};
    }
    bool is_own = (number >= CR_MIN_ERROR && number <= CR_MAX_ERROR) || number == CR_ERR_NET_READ ||
                  number == CR_ERR_NET_WRITE;
    return (ServerError){number, mysql_error(mysql),
                         is_own || number == ER_CONNECTION_KILLED || number == ER_SERVER_SHUTDOWN};
}

void mysql_report(BackendJob *job, const Engine *engine, ServerError error, bool is_writing) {
    unsigned number = error.number;
    const char *message = error.message;
    bool is_lost = error.is_fatal;
    if (is_lost && is_writing) {
        error_set(job->error, CH_UNKNOWN_STATUS_OF_INSERT,
                  "The connection to %s was lost during a write, which may have happened: %s", engine->title,
                  message);
    } else if (is_lost) {
        error_set(job->error, CH_NETWORK_ERROR, "Lost the connection to %s: %s", engine->title, message);
        job->fault = FAULT_CONNECTION_LOST;
    } else if (!backend_report_raised(job, message, "',' -- ")) {
        size_t row = 0;
        while (!applies(row, number, message)) row++;
        error_set(job->error, known[row].code, "%s: %s (error %u)", engine->title, message, number);
        job->fault = known[row].fault;
    }
}
