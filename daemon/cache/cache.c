#include "daemon/cache/cache.h"

#include <openssl/sha.h>

#include "daemon/query.h"
#include "rewrite/outline.h"

/* ---- Blocks as bytes. The key holds the types, so these need not. ---- */

static void save_number(Buf *out, uint64_t number) {
    buf_append(out, &number, sizeof number);
}

static void save_bytes(Buf *out, Str bytes) {
    save_number(out, bytes.len);
    buf_str(out, bytes);
}

static void save_column(Buf *out, const Column *column) {
    save_number(out, column->rows);
    save_bytes(out, buf_view(&column->data));
    save_bytes(out, buf_view(&column->offsets));
    save_bytes(out, buf_view(&column->nulls));
    for (size_t i = 0; column->children && i < column->type->count; i++)
        save_column(out, &column->children[i]);
}

static void save_block(Buf *out, const Block *block) {
    save_number(out, block->kind);
    save_number(out, block->rows);
    for (size_t i = 0; block->rows && i < block->header.count; i++) save_column(out, &block->columns[i]);
}

static Str take(Str *in, size_t length) {
    *in = (Str){in->ptr + length, in->len - length};
    return (Str){in->ptr - length, length};
}

static uint64_t take_number(Str *in) {
    uint64_t number;
    memcpy(&number, take(in, sizeof number).ptr, sizeof number);
    return number;
}

static void restore_column(Str *in, Column *column) {
    column->rows = take_number(in);
    buf_str(&column->data, take(in, take_number(in)));
    buf_str(&column->offsets, take(in, take_number(in)));
    buf_str(&column->nulls, take(in, take_number(in)));
    for (size_t i = 0; column->children && i < column->type->count; i++)
        restore_column(in, &column->children[i]);
}

static void restore_block(Str *in, Block *block) {
    block->rows = take_number(in);
    for (size_t i = 0; block->rows && i < block->header.count; i++) restore_column(in, &block->columns[i]);
}

/* ---- Which queries, and under what key ---- */

static void describe_plan(Buf *out, Arena *arena, const Plan *plan) {
    vec_each (field, plan->header) save_bytes(out, str_of(type_name(arena, field->type)));
    vec_each (step, plan->steps) {
        save_bytes(out, str_of(step->sql));
        save_number(out, step->has_row_kind + 2u * step->has_rows_before_limit);
    }
}

/* The backend's SQL stands for the text, the database, the parameters, the settings and the views at once.
 * The clock is folded into it, so a query that reads the clock is known by its text and its SQL at a fixed
 * time. */
static bool describe_query(Buf *out, Query *query, bool is_volatile) {
    const int64_t fixed_micros = INT64_C(1800000000) * 1000000;
    const User *user = query->user;
    save_bytes(out, str_of(user->name));
    save_bytes(out, str_of(user->backend_user ? user->backend_user : ""));
    save_bytes(out, str_of(query->plan->settings.query_cache_tag));
    save_bytes(out, is_volatile ? query->text : STR(""));
    if (!is_volatile) {
        describe_plan(out, &query->arena, query->plan);
        return true;
    }
    vec_each (parameter, query->parameters) {
        save_bytes(out, str_of(parameter->name));
        save_bytes(out, parameter->value);
    }
    query->now_micros = fixed_micros;
    const Plan *fixed = query_plan_other(query, query->text);
    query->now_micros = 0;
    query->error = (Error){0};
    if (fixed) describe_plan(out, &query->arena, fixed);
    return fixed;
}

static bool reads_system_table(const Outline *outline) {
    vec_each (table, outline->reads)
        if (is_system_database(table->database)) return true;
    return false;
}

/* `handling` is one of the settings that say what to do about such a query. */
static bool may_keep(Query *query, const char *setting, const char *handling, ErrorCode code,
                     const char *what) {
    if (strcmp(handling, "throw") == 0 && query->plan->settings.enable_writes_to_query_cache)
        error_set(
            &query->error, code,
            "The query result was not cached because the query contains %s. Set `%s` to 'save' to cache it "
            "all the same, or to 'ignore' to run it without the cache",
            what, setting);
    return strcmp(handling, "ignore") != 0 && !query->error.code;
}

void query_cache_prepare(Query *query) {
    const Plan *plan = query->plan;
    const Settings *settings = &plan->settings;
    query->cache.request = (CacheRequest){.user = query->user->name};
    if (!settings->use_query_cache || plan->is_write || query->is_internal) return;
    Outline outline = outline_of(&query->arena, query->text, query->database);
    if (outline.act != ACT_READ && !(outline.act == ACT_LOOK && reads_system_table(&outline))) return;
    if (strcmp(settings->result_overflow_mode, "throw") != 0) {
        error_set(&query->error, CH_QUERY_CACHE_USED_WITH_NON_THROW_OVERFLOW_MODE,
                  "use_query_cache and result_overflow_mode = 'break' cannot be used together");
        return;
    }
    if (outline.is_volatile &&
        !may_keep(query, "query_cache_nondeterministic_function_handling",
                  settings->query_cache_nondeterministic_function_handling,
                  CH_QUERY_CACHE_USED_WITH_NONDETERMINISTIC_FUNCTIONS, "a non-deterministic function"))
        return;
    if (reads_system_table(&outline) &&
        !may_keep(query, "query_cache_system_table_handling", settings->query_cache_system_table_handling,
                  CH_QUERY_CACHE_USED_WITH_SYSTEM_TABLE, "a system table"))
        return;
    /* An external table has the same name in each request of a session, and other rows. */
    if (query->session && query->session->temporary_tables.count) return;

    Buf description = {0};
    CacheRequest *request = &query->cache.request;
    if (describe_query(&description, query, outline.is_volatile)) {
        SHA256((const unsigned char *)description.data, description.len, request->key.sha256);
        request->reads = settings->enable_reads_from_query_cache;
        request->writes = settings->enable_writes_to_query_cache;
    }
    buf_free(&description);
}

/* ---- Reading and writing ---- */

static CacheStore *store_of(const Query *query) {
    return query->worker->server->cache;
}

CacheAnswer query_cache_look(Query *query) {
    QueryCacheUse *use = &query->cache;
    if (!use->request.reads && !use->request.writes) return use->claim.answer;
    CacheAnswer answer = cache_claim(store_of(query), &use->claim, &use->request, query->waker);
    if (answer == CACHE_WAIT) return answer;
    use->request.reads = use->request.writes = false;
    if (answer == CACHE_FOUND) use->unread = cache_result(&use->claim);
    (*(answer == CACHE_FOUND ? &query->worker->metrics.cache_hits : &query->worker->metrics.cache_misses))++;
    return answer;
}

/* A result is its blocks of data, a block of totals that may be empty, and the count before LIMIT. */
bool query_cache_replay(Query *query) {
    Str *in = &query->cache.unread;
    bool is_data = take_number(in) == ROWS_DATA;
    restore_block(in, is_data ? &query->block : &query->totals);
    if (!is_data) query->job.rows_before_limit = take_number(in);
    return is_data;
}

void query_cache_record(Query *query) {
    QueryCacheUse *use = &query->cache;
    if (use->claim.answer != CACHE_MAKE) return;
    save_block(&use->recording, &query->block);
    if (use->recording.len <= server_config(query->worker->server)->query_cache.max_entry_bytes) return;
    cache_give_up(store_of(query), &use->claim);
    buf_free(&use->recording);
}

void query_cache_finish(Query *query) {
    enum { MS_PER_SECOND = 1000, NS_PER_MS = 1000000, TTL_SECONDS_MAX = 1000000000 };
    QueryCacheUse *use = &query->cache;
    const Settings *settings = &query->plan->settings;
    if (use->claim.answer != CACHE_MAKE) return;
    query->totals.kind = ROWS_TOTALS;
    save_block(&use->recording, &query->totals);
    save_number(&use->recording, query->job.rows_before_limit);
    double ttl = settings->query_cache_ttl < TTL_SECONDS_MAX ? settings->query_cache_ttl : TTL_SECONDS_MAX;
    /* Those who wait get even a result that is not to be kept. */
    if (ttl < 0 || query_elapsed_ns(query) / NS_PER_MS < settings->query_cache_min_query_duration) ttl = 0;
    cache_put(store_of(query), &use->claim, &use->recording,
              loop_now(query->waker->loop) + (uint64_t)(ttl * MS_PER_SECOND),
              server_config(query->worker->server)->query_cache.max_bytes);
}

void query_cache_leave(Query *query) {
    QueryCacheUse *use = &query->cache;
    ErrorCode code = query->error.code;
    /* An error in the query itself would meet each of those who wait, one after the other. */
    bool is_own_affair = !code || code == CH_QUERY_WAS_CANCELLED || code == CH_QUERY_WAS_CANCELLED_BY_CLIENT;
    if (use->claim.answer == CACHE_MAKE && !is_own_affair) cache_give_up(store_of(query), &use->claim);
    cache_release(store_of(query), &use->claim);
    buf_free(&use->recording);
}
