#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "core/number.h"
#include "daemon/frontends/http_exchange.h"
#include "daemon/random.h"

/* A response this small goes out whole, with its length. Past it, held output moves to a file. */
enum { SMALL_RESPONSE = 256 * 1024 };

static const char exposed_headers[] =
    "Access-Control-Expose-Headers: "
    "X-ClickHouse-Query-Id,X-ClickHouse-Summary,X-ClickHouse-Server-Display-Name,"
    "X-ClickHouse-Format,X-ClickHouse-Timezone,X-ClickHouse-Exception-Code,X-ClickHouse-Exception-Tag\r\n";

static void write_connection(HttpExchange *exchange) {
    exchange->keeps_alive &= !exchange->connection->worker->is_draining;
    http_write_connection(&exchange->connection->out, exchange->keeps_alive);
}

static void write_body(HttpExchange *exchange, Str bytes) {
    if (exchange->request.method != HTTP_HEAD) buf_str(&exchange->connection->out, bytes);
}

void http_reply_plain(HttpExchange *exchange, int status, const char *text) {
    Buf *out = &exchange->connection->out;
    http_write_status(out, status);
    write_connection(exchange);
    if (exchange->request.method == HTTP_OPTIONS)
        buf_text(out, "Access-Control-Allow-Methods: GET, POST, OPTIONS\r\n");
    if (status == HTTP_NO_CONTENT) {
        buf_text(out, "\r\n");
        return;
    }
    http_write_header(out, "Content-Type", HTTP_PLAIN_TEXT);
    http_write_length(out, strlen(text));
    write_body(exchange, str_of(text));
}

/* ---- The head ---- */

/* The backend does not say how much it read, so the result stands in for that. */
static void write_statistics(Buf *out, const char *header, const Query *query) {
    const QueryStats *stats = &query->stats;
    const struct {
        Str opening;
        uint64_t value;
    } members[] = {
        {STR(": {\"read_rows\":\""), stats->result_rows + stats->written_rows},
        {STR("\",\"read_bytes\":\""), stats->result_bytes + stats->written_bytes},
        {STR("\",\"written_rows\":\""), stats->written_rows},
        {STR("\",\"written_bytes\":\""), stats->written_bytes},
        {STR("\",\"total_rows_to_read\":\"0\",\"result_rows\":\""), stats->result_rows + stats->written_rows},
        {STR("\",\"result_bytes\":\""), stats->result_bytes + stats->written_bytes},
        {STR("\",\"elapsed_ns\":\""), query_elapsed_ns(query)},
    };
    buf_text(out, header);
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        buf_str(out, members[i].opening);
        write_uint64(out, members[i].value);
    }
    buf_text(out, "\",\"memory_usage\":\"0\"}\r\n");
}

static void write_status(HttpExchange *exchange) {
    if (!exchange->reply.has_sent_status)
        http_write_status(&exchange->connection->out, http_status_of_error(exchange->query->error.code));
    exchange->reply.has_sent_status = true;
}

static Encoding content_encoding(const HttpExchange *exchange) {
    const char *accepted = http_header(&exchange->request, "Accept-Encoding");
    bool compresses = accepted && query_settings(exchange->query)->enable_http_compression;
    return compresses ? encoding_choose(str_of(accepted)) : ENCODING_NONE;
}

/* All but the line that says how the body ends. */
static void write_head(HttpExchange *exchange) {
    HttpReply *reply = &exchange->reply;
    const Query *query = exchange->query;
    const Settings *settings = query_settings(query);
    Buf *out = &exchange->connection->out;
    write_status(exchange);
    write_statistics(out, "X-ClickHouse-Summary", query);
    write_connection(exchange);
    http_write_header(out, "Content-Type",
                      reply->format ? format_content_type(reply->format) : HTTP_PLAIN_TEXT);
    buf_text(out, exposed_headers);
    http_relay_write_route(exchange);
    http_write_header(out, "X-ClickHouse-Server-Display-Name", query->worker->server->display_name);
    http_write_header(out, "X-ClickHouse-Query-Id", query->id);
    if (reply->format) http_write_header(out, "X-ClickHouse-Format", reply->format_name);
    http_write_header(out, "X-ClickHouse-Timezone", settings_zone(settings));
    random_letters(reply->exception_tag, HTTP_EXCEPTION_TAG_LENGTH);
    http_write_header(out, "X-ClickHouse-Exception-Tag", reply->exception_tag);
    if (query->error.code) buf_printf(out, "X-ClickHouse-Exception-Code: %d\r\n", query->error.code);
    if (query->error.code == CH_REQUIRED_PASSWORD)
        http_write_header(out, "WWW-Authenticate", "Basic realm=\"ClickHouse server HTTP API\"");
    if (settings->add_http_cors_header && http_header(&exchange->request, "Origin"))
        http_write_header(out, "Access-Control-Allow-Origin", "*");

    Encoding encoding = content_encoding(exchange);
    if (encoding != ENCODING_NONE) http_write_header(out, "Content-Encoding", encoding_name(encoding));
    if (reply->uses_frames) body_encoder_add(&reply->encoder, ENCODING_FRAMES);
    body_encoder_add(&reply->encoder, encoding);
    reply->has_sent_head = true;
}

void http_reply_progress(HttpExchange *exchange) {
    HttpReply *reply = &exchange->reply;
    const Settings *settings = query_settings(exchange->query);
    if (!settings->send_progress_in_http_headers || reply->has_sent_head) return;
    Waker *waker = &exchange->connection->waker;
    if (reply->next_progress_ms) {
        if (!waker_is_due(waker, reply->next_progress_ms)) return;
        write_status(exchange);
        write_statistics(&exchange->connection->out, "X-ClickHouse-Progress", exchange->query);
    }
    uint64_t interval = settings->http_headers_progress_interval_ms;
    reply->next_progress_ms = loop_now(waker->loop) + (interval < 10          ? 10
                                                       : interval > INT32_MAX ? INT32_MAX
                                                                              : interval);
    waker_wake_at(waker, reply->next_progress_ms);
}

/* ---- The body ---- */

/* HTTP/1.0 has no chunks: there the body ends with the connection. */
static bool uses_chunks(const HttpExchange *exchange) {
    return !exchange->request.is_http_1_0 && exchange->request.method != HTTP_HEAD;
}

static void stream(HttpExchange *exchange, Buf *text, bool last) {
    Buf *out = &exchange->connection->out;
    if (!exchange->reply.has_sent_head) {
        exchange->keeps_alive &= uses_chunks(exchange);
        write_head(exchange);
        buf_text(out, uses_chunks(exchange) ? "Transfer-Encoding: chunked\r\n\r\n" : "\r\n");
    }
    Str bytes = body_encode(&exchange->reply.encoder, buf_view(text), last);
    if (uses_chunks(exchange))
        http_write_chunk(out, bytes);
    else
        write_body(exchange, bytes);
    text->len = 0;
}

static void send_rest(HttpExchange *exchange) {
    HttpReply *reply = &exchange->reply;
    if (reply->has_sent_head) {
        stream(exchange, &reply->text, true);
        if (uses_chunks(exchange)) buf_text(&exchange->connection->out, "0\r\n\r\n");
        return;
    }
    write_head(exchange);
    Str bytes = body_encode(&reply->encoder, buf_view(&reply->text), true);
    http_write_length(&exchange->connection->out, bytes.len);
    write_body(exchange, bytes);
}

static void move_to_file(HttpReply *reply, Error *error) {
    char folder[PATH_MAX];
    if (reply->file < 0 && !uv_os_tmpdir(folder, &(size_t){sizeof folder}))
        reply->file = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
    errno = reply->file < 0 ? errno : ENOSPC; /* what a short write means */
    if (reply->file < 0 || write(reply->file, reply->text.data, reply->text.len) != (ssize_t)reply->text.len)
        error_set(error, CH_CANNOT_WRITE_TO_FILE_DESCRIPTOR, "Cannot hold the result in a temporary file: %s",
                  strerrordesc_np(errno));
    reply->file_bytes += reply->text.len;
    reply->text.len = 0;
}

static void drop_file(HttpReply *reply) {
    if (reply->file >= 0) close(reply->file);
    reply->file = -1;
    reply->file_bytes = reply->file_sent = 0;
}

bool http_reply_send_held(HttpExchange *exchange) {
    HttpReply *reply = &exchange->reply;
    Buf piece = {0};
    ssize_t count =
        pread(reply->file, buf_reserve(&piece, SMALL_RESPONSE), SMALL_RESPONSE, (off_t)reply->file_sent);
    piece.len = count > 0 ? (size_t)count : 0;
    reply->file_sent += piece.len;
    stream(exchange, &piece, false);
    buf_free(&piece);
    if (count > 0 && reply->file_sent < reply->file_bytes) return false;
    if (count > 0)
        send_rest(exchange);
    else
        exchange->keeps_alive = false; /* without the last chunk, so that the client sees the cut */
    drop_file(reply);
    return true;
}

static bool start_format(HttpExchange *exchange, Header header, Error *error) {
    HttpReply *reply = &exchange->reply;
    const Query *query = exchange->query;
    const char *name = query->plan && query->plan->format ? query->plan->format : query->default_format;
    reply->format_name = name ? name : "TSV";
    reply->format = format_find(reply->format_name, FORMAT_OUTPUT, error);
    if (reply->format)
        reply->writer =
            format_writer_new(reply->format, header, query_settings(query), reply->revision, error);
    return reply->writer;
}

void http_reply_header(HttpExchange *exchange) {
    start_format(exchange, exchange->query->plan->header, &exchange->query->error);
}

void http_reply_block(HttpExchange *exchange) {
    HttpReply *reply = &exchange->reply;
    const Settings *settings = query_settings(exchange->query);
    format_write_block(reply->writer, &exchange->query->block, &reply->text);
    if (!reply->has_sent_head) {
        if (reply->text.len < SMALL_RESPONSE) return;
        /* Once a file is begun, it takes the whole result. */
        if (reply->file >= 0 || settings->http_wait_end_of_query || reply->hold_bytes > reply->text.len ||
            settings->http_response_buffer_size > reply->text.len) {
            move_to_file(reply, &exchange->query->error);
            return;
        }
    }
    if (reply->text.len) stream(exchange, &reply->text, false);
}

/* ---- The end ---- */

static bool write_error_in_format(HttpExchange *exchange, Str message) {
    HttpReply *reply = &exchange->reply;
    const Plan *plan = exchange->query->plan;
    if (!query_settings(exchange->query)->http_write_exception_in_output_format) return false;
    if (!reply->has_sent_head) {
        Error ignored = {0};
        format_writer_free(reply->writer);
        reply->writer = NULL;
        if (plan && plan->is_write) return false;
        if (!start_format(exchange, plan ? plan->header : (Header){0}, &ignored)) return false;
    }
    return format_write_exception(reply->writer, message, &reply->text);
}

static void send_error(HttpExchange *exchange) {
    HttpReply *reply = &exchange->reply;
    const Query *query = exchange->query;
    Buf message = {0};
    buf_printf(&message, "Code: %d. DB::Exception: ", query->error.code);
    query_describe_error(query, &message);
    buf_printf(&message, ". (%s) (version " CLICKHOUSE_VERSION ")\n", error_code_name(query->error.code));
    drop_file(reply);
    reply->text.len = 0;
    if (write_error_in_format(exchange, (Str){message.data, message.len - 1})) {
        send_rest(exchange);
    } else if (reply->has_sent_head) {
        /* No last chunk follows, so that even a client that ignores the trailer sees a broken transfer. */
        http_write_exception_trailer(&reply->text, reply->exception_tag, buf_view(&message));
        stream(exchange, &reply->text, true);
        exchange->keeps_alive = false;
    } else {
        reply->format = NULL;
        buf_str(&reply->text, buf_view(&message));
        send_rest(exchange);
    }
    buf_free(&message);
}

void http_reply_end(HttpExchange *exchange) {
    HttpReply *reply = &exchange->reply;
    const Query *query = exchange->query;
    if (query->error.code) {
        send_error(exchange);
        return;
    }
    ResultSummary summary = {query->plan->has_limit, query->stats.rows_before_limit, query_elapsed_ns(query),
                             query->stats.result_rows, query->stats.result_bytes};
    if (reply->writer) format_write_end(reply->writer, &summary, &reply->text);
    if (reply->file < 0) send_rest(exchange);
}

void http_reply_free(HttpReply *reply) {
    format_writer_free(reply->writer);
    buf_free(&reply->text);
    body_encoder_free(&reply->encoder);
    drop_file(reply);
}
