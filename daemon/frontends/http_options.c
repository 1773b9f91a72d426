#include "conf/values.h"
#include "daemon/frontends/http_exchange.h"
#include "daemon/users.h"

enum { SESSION_SECONDS = 60, SESSION_SECONDS_MAX = 3600 };

/* URL parameters that are not settings. */
static const char *const reserved_names[] = {
    "query",
    "database",
    "default_format",
    "query_id",
    "user",
    "password",
    "quota_key",
    "role",
    "stacktrace",
    "compress",
    "decompress",
    "buffer_size",
    "wait_end_of_query",
    "client_protocol_version",
    "session_id",
    "session_timeout",
    "session_check",
    "close_session",
};

const char *http_either(const char *first, const char *second) {
    return first && *first ? first : second;
}

bool http_is_on(const HttpRequest *request, const char *name) {
    const char *value = http_parameter(request, name);
    return value && (strcmp(value, "1") == 0 || strcasecmp(value, "true") == 0);
}

bool http_read_credentials(HttpExchange *exchange, const char **name, Str *password, Error *error) {
    const HttpRequest *request = &exchange->request;
    const char *header_name = http_either(http_header(request, "X-ClickHouse-User"), NULL);
    const char *header_key = http_either(http_header(request, "X-ClickHouse-Key"), NULL);
    const char *url_name = http_parameter(request, "user"),
               *url_password = http_parameter(request, "password");
    const char *authorization = http_header(request, "Authorization");
    if ((header_name || header_key) && (authorization || url_name || url_password))
        return error_set(
            error, CH_AUTHENTICATION_FAILED,
            "Invalid authentication: X-ClickHouse headers cannot be used with another kind of credentials");
    *name = http_either(header_name, http_either(url_name, ""));
    *password = str_of(http_either(header_key, http_either(url_password, "")));
    if (!authorization || url_name || url_password) return true;
    return http_basic_credentials(&exchange->arena, authorization, name, password) ||
           error_set(error, CH_AUTHENTICATION_FAILED,
                     "Invalid authentication: only the Basic scheme is supported");
}

bool http_log_in(HttpExchange *exchange) {
    Connection *connection = exchange->connection;
    const char *name = "";
    Str password = STR("");
    const User *user = NULL;
    Error error = {0};
    if (http_read_credentials(exchange, &name, &password, &error)) {
        user =
            user_log_in(server_config(connection->worker->server), name, password, &connection->peer, &error);
        /* This status makes a browser ask for a password. */
        if (!user && (!*name || strcmp(name, "default") == 0)) error.code = CH_REQUIRED_PASSWORD;
    }
    if (user && !connection_admit(connection, user, &error)) {
        user = NULL;
        exchange->keeps_alive = false;
    }
    exchange->query = query_new(connection, user, NULL);
    exchange->query->protocol = "http";
    if (!user) exchange->query->error = error;
    exchange->reply.uses_frames = user && http_is_on(&exchange->request, "compress");
    return user;
}

static bool join_session(HttpExchange *exchange) {
    const HttpRequest *request = &exchange->request;
    Query *query = exchange->query;
    const char *id = http_parameter(request, "session_id"),
               *timeout = http_parameter(request, "session_timeout");
    uint64_t seconds = SESSION_SECONDS;
    if (!id) return true;
    if (!*id) return error_set(&query->error, CH_SESSION_ID_EMPTY, "The session_id parameter is empty");
    if (timeout && (!read_count(timeout, &seconds) || seconds > SESSION_SECONDS_MAX))
        return error_set(&query->error, CH_INVALID_SESSION_TIMEOUT,
                         "Invalid session timeout: '%s'. The most is %d seconds", timeout,
                         SESSION_SECONDS_MAX);
    Server *server = query->worker->server;
    exchange->session_timeout_ms = http_is_on(request, "close_session") ? 0 : seconds * 1000;
    exchange->session = session_check_out(server->sessions, server_config(server), query->user, id,
                                          http_is_on(request, "session_check"), &query->error);
    if (exchange->session) query_join_session(query, exchange->session);
    return exchange->session;
}

bool http_is_reserved(const char *name) {
    for (size_t i = 0; i < COUNT_OF(reserved_names); i++)
        if (strcmp(name, reserved_names[i]) == 0) return true;
    return false;
}

/* The parameter NAME_structure, NAME_types or NAME_format of a form's file. */
static const char *file_option(HttpExchange *exchange, const HttpField *file, const char *suffix) {
    return http_parameter(&exchange->request, arena_printf(&exchange->arena, "%s%s", file->name, suffix));
}

static bool describes_file(const HttpExchange *exchange, const char *name) {
    const char *suffix = strrchr(name, '_');
    if (!suffix || (strcmp(suffix, "_structure") != 0 && strcmp(suffix, "_types") != 0 &&
                    strcmp(suffix, "_format") != 0))
        return false;
    vec_each (table, exchange->external.tables)
        if (str_is((Str){name, (size_t)(suffix - name)}, table->name)) return true;
    return false;
}

/* Types without names give the columns _1, _2 and so on. */
static const char *structure_of_types(Arena *arena, const char *types, Error *error) {
    const Type *tuple = type_parse(arena, str_of(arena_printf(arena, "Tuple(%s)", types)), error);
    Buf structure = {0};
    for (size_t i = 0; tuple && i < tuple->count; i++)
        buf_printf(&structure, "%s_%zu %s", i ? ", " : "", i + 1, type_name(arena, tuple->items[i]));
    return buf_finish(&structure, arena);
}

static bool add_file(HttpExchange *exchange, const HttpField *file) {
    Query *query = exchange->query;
    const char *structure = file_option(exchange, file, "_structure"),
               *types = file_option(exchange, file, "_types");
    if (!structure && !types)
        return error_set(&query->error, CH_BAD_ARGUMENTS,
                         "The external table %s needs %s_structure or %s_types", file->name, file->name,
                         file->name);
    if (!query->session) {
        exchange->own_session = arena_new(&exchange->arena, Session);
        session_init(exchange->own_session, query->user, "default");
        query_join_session(query, exchange->own_session);
    }
    ExternalTable table = {file->name,
                           structure ? structure : structure_of_types(&exchange->arena, types, &query->error),
                           http_either(file_option(exchange, file, "_format"), "TabSeparated")};
    return !query->error.code && external_tables_add(&exchange->external, table, file->value, &query->error);
}

static bool apply_field(HttpExchange *exchange, const HttpField *field) {
    static const char prefix[] = "param_";
    Query *query = exchange->query;
    if (field->is_file || describes_file(exchange, field->name)) return true;
    if (strncmp(field->name, prefix, strlen(prefix)) == 0) {
        parameters_set(&query->arena, &query->parameters, field->name + strlen(prefix), field->value);
        return true;
    }
    /* `readonly` comes last, because it forbids the changes beside it. */
    return http_is_reserved(field->name) || strcmp(field->name, "readonly") == 0 ||
           query_set(query, field->name, field->value.ptr);
}

static bool read_number(HttpExchange *exchange, const char *name, uint64_t *number) {
    const char *text = http_parameter(&exchange->request, name);
    return !text || read_count(text, number) ||
           error_set(&exchange->query->error, CH_CANNOT_PARSE_NUMBER, "The parameter %s takes a number",
                     name);
}

static bool prepare_bodies(HttpExchange *exchange) {
    const HttpRequest *request = &exchange->request;
    uint64_t revision = 0;
    if (!read_number(exchange, "client_protocol_version", &revision) ||
        !read_number(exchange, "buffer_size", &exchange->reply.hold_bytes))
        return false;
    exchange->reply.revision = (unsigned)revision;
    if (http_is_on(request, "wait_end_of_query")) exchange->reply.hold_bytes = UINT64_MAX;
    if (http_is_on(request, "decompress")) body_decoder_add(&exchange->decoder, ENCODING_FRAMES);
    return true;
}

bool http_apply_options(HttpExchange *exchange) {
    const HttpRequest *request = &exchange->request;
    Query *query = exchange->query;
    query->id = http_either(http_parameter(request, "query_id"),
                            http_either(http_header(request, "X-ClickHouse-Query-Id"), query->id));
    if (!join_session(exchange) || !prepare_bodies(exchange)) return false;
    vec_each (field, request->parameters)
        if (field->is_file && !add_file(exchange, field)) return false;
    http_relay_prepare_query(exchange);
    query->database = http_either(http_header(request, "X-ClickHouse-Database"),
                                  http_either(http_parameter(request, "database"), query->database));
    query->default_format = http_either(http_header(request, "X-ClickHouse-Format"),
                                        http_either(http_parameter(request, "default_format"), NULL));

    const char *role = http_parameter(request, "role"), *readonly = http_parameter(request, "readonly");
    if (role) return error_set(&query->error, CH_UNKNOWN_ROLE, "There is no role `%s`", role);
    if (request->method != HTTP_POST && !query->settings.readonly) query->settings.readonly = 2;
    vec_each (field, request->parameters)
        if (!apply_field(exchange, field)) return false;
    return !readonly || query_set(query, "readonly", readonly);
}
