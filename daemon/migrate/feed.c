#include "daemon/migrate/feed.h"

#include "core/ascii.h"
#include "rewrite/syntax/statement.h"

enum { STATEMENT_BYTES_MAX = 16 << 20, ROWS_BYTES_FIRST = 256 * 1024 };

static bool read_record(Feed *feed, Error *error) {
    if (feed->next_place == feed->entry->place_count ||
        !spool_read(feed->spool, feed->entry->places[feed->next_place++], &feed->record, error))
        return false;
    buf_str(&feed->raw, buf_view(&feed->record));
    return true;
}

/* Adds to `decoded`. False at the body's end, or with an error. */
static bool decode_more(Feed *feed, Error *error) {
    size_t before = feed->decoded.len;
    do {
        if (!body_decode(&feed->decoder, &feed->raw, &feed->decoded, error)) return false;
        if (feed->decoded.len > before) return true;
    } while (read_record(feed, error));
    if (feed->entry->bytes) (void)!body_decoder_end(&feed->decoder, error);
    return false;
}

bool feed_open(Feed *feed, Spool *spool, const Entry *entry, Error *error) {
    *feed = (Feed){.spool = spool, .entry = entry, .next_place = 1};
    if (!read_intent(spool, entry->places[0], &feed->arena, &feed->intent, error)) return false;
    Packing packing = feed->intent.packing;
    feed->packets.terms = (NativeTerms){packing.revision, packing.uses_frames};
    if (packing.revision) return true;

    body_decoder_add(&feed->decoder, (Encoding)packing.encoding);
    if (packing.uses_frames) body_decoder_add(&feed->decoder, ENCODING_FRAMES);
    buf_str(&feed->decoded, feed->intent.ask.text);
    size_t enough = feed->decoded.len + (entry->batch_key ? ROWS_BYTES_FIRST : STATEMENT_BYTES_MAX);
    do feed->continues = decode_more(feed, error);
    while (feed->continues && feed->decoded.len <= enough);
    feed->intent.ask.text = (Str){arena_cstring(&feed->arena, buf_view(&feed->decoded)), feed->decoded.len};
    return !error->code;
}

static const Block *next_packet(Feed *feed, Query *query) {
    Error *error = &query->error;
    while (!error->code) {
        Str input = buf_view(&feed->raw);
        const ClientPacket *packet = packet_read(&feed->packets, &input, error);
        buf_consume(&feed->raw, feed->raw.len - input.len);
        if (!packet && !read_record(feed, error)) break;
        if (packet && packet->kind == CLIENT_DATA && packet->block->rows &&
            block_convert(&query->block, packet->block, &query->plan->settings, error))
            return &query->block;
    }
    if (feed->raw.len || feed->packets.is_inside_block)
        error_set(error, CH_CORRUPTED_DATA, "A block is cut short");
    return NULL;
}

/* Returns false if the rows come in packets. */
static bool start_reader(Feed *feed, Query *query) {
    const Plan *plan = query->plan;
    const Ask *ask = &feed->intent.ask;
    Error *error = &query->error;
    const Statement *statement = parse_statement_text(
        ask->text, &(ParseOptions){&feed->arena, error, &plan->settings, ask->parameters});
    if (!statement) return false;
    Str rows = {ask->text.ptr + statement->insert.data_offset, ask->text.len - statement->insert.data_offset};
    bool is_blank = true;
    for (size_t i = 0; i < rows.len && is_blank; i++) is_blank = is_space(rows.ptr[i]) || rows.ptr[i] == ';';
    if (is_blank && feed->intent.packing.revision) return false;
    const Format *format = format_find(plan->format ? plan->format : "Values", FORMAT_INPUT, error);
    if (format) feed->reader = format_reader_new(format, plan->header, &plan->settings, error);
    if (feed->reader) format_reader_push(feed->reader, rows);
    return feed->reader;
}

const Block *feed_next(Feed *feed, Query *query) {
    Error *error = &query->error;
    bool has_started = feed->reader || (feed->intent.packing.revision && feed->next_place > 1);
    if (has_started ? !feed->reader : !start_reader(feed, query)) return next_packet(feed, query);
    const Block *block = NULL;
    ReadStatus status = READ_MORE;
    while (!error->code && (status = format_read(feed->reader, &block, error)) == READ_MORE) {
        feed->decoded.len = 0;
        if (feed->continues && (feed->continues = decode_more(feed, error)))
            format_reader_push(feed->reader, buf_view(&feed->decoded));
        else
            format_reader_push_end(feed->reader);
    }
    return status == READ_BLOCK ? block : NULL;
}

void feed_end_rows(Feed *feed) {
    format_reader_free(feed->reader);
    feed->reader = NULL;
}

void feed_close(Feed *feed) {
    feed_end_rows(feed);
    packet_reader_free(&feed->packets);
    body_decoder_free(&feed->decoder);
    buf_free(&feed->record);
    buf_free(&feed->raw);
    buf_free(&feed->decoded);
    arena_free(&feed->arena);
    *feed = (Feed){0};
}
