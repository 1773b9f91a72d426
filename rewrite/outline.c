#include "rewrite/outline.h"

#include <ctype.h>
#include <inttypes.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/ascii.h"
#include "core/calendar.h"
#include "rewrite/syntax/lexer.h"

enum { LEVELS_MAX = 64, TABLES_MAX = 1000 };

/* Lists of words, each between spaces. */
static const char clock_calls[] = " now now64 today yesterday current_timestamp current_date curdate "
                                  "utctimestamp utc_timestamp nowinblock nowinblock64 ";
static const char arbitrary_words[] =
    " limit top sample over first_value last_value topk median hostname currentuser ";
static const char steering_calls[] = " datediff date_diff age date_trunc datetrunc datename date_add dateadd "
                                     "date_sub datesub formatdatetime date_format parsedatetime cast "
                                     "accuratecast accuratecastornull arrayreduce tupleelement ";
static const char pattern_words[] = " like ilike regexp match extract extractall replaceregexpone "
                                    "replaceregexpall extractgroups splitbyregexp notlike ";
static const char clause_ends[] = " select where prewhere group order having limit settings union on using "
                                  "format window qualify array except intersect ";
static const char access_objects[] = " user role quota row policy settings profile function named workload "
                                     "resource index unique masking ";

/* One pair of brackets. */
typedef struct {
    Str call; /* the word before it */
    bool has_select, is_in_from, is_in_keys;
} Level;

typedef struct {
    Arena *arena;
    const char *database;
    Lexer lexer;
    Token token, next;
    Outline outline;
    Buf shape, secrets; /* the second counts for the hash, and is not shown */
    Level levels[LEVELS_MAX];
    size_t depth;
    bool defines_view;
} Scan;

static bool is_among(Str word, const char *list) {
    char spaced[32];
    if (!word.len || word.len + 3 > sizeof spaced) return false;
    spaced[0] = spaced[word.len + 1] = ' ';
    spaced[word.len + 2] = '\0';
    for (size_t i = 0; i < word.len; i++) spaced[i + 1] = (char)tolower((unsigned char)word.ptr[i]);
    return strstr(list, spaced);
}

static bool starts_with(Str word, const char *start) {
    return word.len >= strlen(start) && strncasecmp(word.ptr, start, strlen(start)) == 0;
}

static bool is_word(const Token *token, const char *word) {
    return token->kind == TOKEN_WORD && str_is_nocase(token->text, word);
}

static bool is_word_among(const Token *token, const char *list) {
    return token->kind == TOKEN_WORD && is_among(token->text, list);
}

static bool is_symbol(const Token *token, char symbol) {
    return token->kind == TOKEN_SYMBOL && token->text.len == 1 && *token->text.ptr == symbol;
}

static bool is_name(const Token *token) {
    return token->kind == TOKEN_WORD || token->kind == TOKEN_QUOTED_NAME;
}

static bool is_over(const Token *token) {
    return token->kind == TOKEN_END || token->kind == TOKEN_BAD;
}

static Level *level(Scan *s) {
    return &s->levels[s->depth < LEVELS_MAX ? s->depth : LEVELS_MAX - 1];
}

/* ---- The shape ---- */

static bool ends_with(const Buf *text, const char *end) {
    size_t length = strlen(end);
    return text->len >= length && memcmp(text->data + text->len - length, end, length) == 0;
}

static void add_to_shape(Scan *s, Str text) {
    if (!text.len) return;
    bool follows_name = *text.ptr == '(' && is_name(&s->token) &&
                        !is_word_among(&s->token, " in as from and or not join select where on over ");
    if (s->shape.len && !follows_name && !strchr("),.]", *text.ptr) &&
        !strchr("(.[", s->shape.data[s->shape.len - 1]))
        buf_byte(&s->shape, ' ');
    buf_str(&s->shape, text);
}

/* A list of any length has one mark, and so has a negative number. */
static void add_mark(Scan *s) {
    if (ends_with(&s->shape, "-") && s->shape.len > 2 && strchr("(,=<>[", s->shape.data[s->shape.len - 3]))
        s->shape.len -= 2;
    if (ends_with(&s->shape, "?,"))
        s->shape.len--;
    else
        add_to_shape(s, STR("?"));
}

static bool is_zone(Scan *s, const Token *string) {
    return (memchr(string->text.ptr, '/', string->text.len) || str_is(string->text, "'UTC'")) &&
           isupper((unsigned char)string->text.ptr[1]) && zone_find(token_content(s->arena, string).ptr);
}

static void add_literal(Scan *s, const Token *literal) {
    Str call = level(s)->call;
    bool is_string = literal->kind == TOKEN_STRING, stays;
    if (is_string)
        stays = (is_among(call, steering_calls) && !isdigit((unsigned char)literal->text.ptr[1]) &&
                 (is_symbol(&s->token, ',') || !is_among(call, " cast accuratecast accuratecastornull "))) ||
                (call.len && !str_is_nocase(call, "in") && is_symbol(&s->token, ',') && is_zone(s, literal));
    else
        stays = is_symbol(&s->token, '.') || (call.len > 7 && strncmp(call.ptr, "quantile", 8) == 0) ||
                (level(s)->is_in_keys && (is_symbol(&s->token, ',') || is_word(&s->token, "BY")));
    if (stays) {
        add_to_shape(s, literal->text);
        return;
    }
    /* Of a pattern, the operators count and the words do not. */
    if (is_string && (is_word_among(&s->token, pattern_words) || is_among(call, pattern_words)))
        for (const char *at = literal->text.ptr + 1; at < literal->text.ptr + literal->text.len; at++)
            if (at[-1] == '\\' || (*at && strchr("%^$*+?()[]{}", *at))) buf_byte(&s->secrets, *at);
    add_mark(s);
}

static void note_comment(Scan *s, const Token *before, const Token *after) {
    for (size_t at = before->end; at < after->start; at++) {
        if (is_space(s->lexer.source.ptr[at])) continue;
        Str comment = {s->lexer.source.ptr + at, after->start - at};
        vec_push(s->arena, &s->outline.comments, arena_cstring(s->arena, comment));
        return;
    }
}

static void note_word(Scan *s) {
    Outline *outline = &s->outline;
    const Token *word = &s->token;
    bool is_call = is_symbol(&s->next, '(');
    if (is_call || str_is_nocase(word->text, "current_date") ||
        str_is_nocase(word->text, "current_timestamp"))
        outline->is_volatile |= is_among(word->text, clock_calls) || starts_with(word->text, "rand") ||
                                (starts_with(word->text, "generate") &&
                                 !is_among(word->text, " generateseries generate_series "));
    if (!act_writes(outline->act)) return;
    outline->is_arbitrary |= is_among(word->text, arbitrary_words) ||
                             (is_call && !memmem(word->text.ptr, word->text.len, "Exact", strlen("Exact")) &&
                              (starts_with(word->text, "uniq") || starts_with(word->text, "quantile") ||
                               starts_with(word->text, "any") || starts_with(word->text, "argM") ||
                               starts_with(word->text, "group")));
    outline->moves_rows |= is_among(word->text, s->defines_view ? " populate " : " select clone ");
}

static void advance(Scan *s) {
    if (s->next.kind == TOKEN_STRING || s->next.kind == TOKEN_NUMBER)
        add_literal(s, &s->next);
    else if (!is_over(&s->next) && !is_symbol(&s->next, ';'))
        add_to_shape(s, s->next.text);
    if (is_symbol(&s->next, '(')) {
        s->depth++;
        *level(s) = (Level){s->token.kind == TOKEN_WORD ? s->token.text : STR("")};
    }
    if (is_symbol(&s->next, ')') && s->depth) s->depth--;
    s->token = s->next;
    if (is_over(&s->token)) return;
    s->next = lexer_next(&s->lexer);
    note_comment(s, &s->token, &s->next);
    if (s->token.kind == TOKEN_WORD) note_word(s);
}

static bool accept(Scan *s, const char *word) {
    if (!is_word(&s->next, word)) return false;
    advance(s);
    return true;
}

/* ---- Tables ---- */

static void add_table(Scan *s, PlanTables *tables, PlanTable table) {
    vec_each (known, *tables)
        if (strcmp(known->name, table.name) == 0 && strcmp(known->database, table.database) == 0) return;
    if (tables->count < TABLES_MAX) vec_push(s->arena, tables, table);
}

/* It has no name if none is next. */
static PlanTable take_table(Scan *s) {
    PlanTable table = {s->database};
    while (is_name(&s->next)) {
        advance(s);
        table.name = token_content(s->arena, &s->token).ptr;
        if (!is_symbol(&s->next, '.')) break;
        advance(s);
        table = (PlanTable){table.name};
    }
    return table;
}

static void take_target(Scan *s, bool is_database) {
    PlanTable table = take_table(s);
    if (!table.name)
        table = (PlanTable){"", ""}; /* a parameter */
    else if (is_database)
        table = (PlanTable){table.name, ""};
    add_table(s, &s->outline.writes, table);
}

static void take_source(Scan *s) {
    PlanTable table = take_table(s);
    if (table.name && !is_symbol(&s->next, '(')) add_table(s, &s->outline.reads, table);
}

static void follow_clause(Scan *s) {
    Level *here = level(s);
    const Token *token = &s->token;
    if (token->kind != TOKEN_WORD) {
        if (here->is_in_from && is_symbol(token, ',')) take_source(s);
        return;
    }
    if (is_word(token, "BY")) {
        here->is_in_keys = true;
    } else if (is_word(token, "JOIN") || (is_word(token, "FROM") && (here->has_select || !s->depth))) {
        here->is_in_from = true;
        take_source(s);
    } else if (is_word(token, "IN")) {
        take_source(s);
    } else if (is_word(token, "PARALLEL") && is_word(&s->next, "WITH") && act_writes(s->outline.act)) {
        add_table(s, &s->outline.writes, (PlanTable){"", ""});
    } else if (is_word_among(token, clause_ends)) {
        here->has_select |= is_word(token, "SELECT");
        here->is_in_from = here->is_in_keys = false;
        if (is_word(token, "ARRAY")) accept(s, "JOIN");
    }
}

/* ---- Statements ---- */

static void scan_insert(Scan *s) {
    Outline *outline = &s->outline;
    outline->act = ACT_INSERT;
    outline->moves_rows = true;
    accept(s, "TABLE");
    if (!accept(s, "FUNCTION"))
        take_target(s, false);
    else if (is_word_among(&s->next, " remote remotesecure cluster clusterallreplicas "))
        add_table(s, &outline->writes, (PlanTable){"", ""});
    else
        outline->act = ACT_OTHER;
    bool has_query = false;
    for (; !is_over(&s->next); advance(s), follow_clause(s)) {
        has_query |= is_word_among(&s->next, " select with ");
        bool is_format = is_word(&s->next, "FORMAT");
        if (s->depth || !(is_format || (!has_query && is_word(&s->next, "VALUES")))) continue;
        advance(s);
        outline->length = is_format ? s->next.end : s->token.end;
        outline->has_rows = !has_query;
        if (is_format) add_to_shape(s, s->next.text);
        s->next.kind = TOKEN_END;
        return;
    }
    outline->has_rows = !has_query;
}

static void scan_change(Scan *s) {
    Outline *outline = &s->outline;
    Token verb = s->token;
    bool is_database = false, has_object = is_word(&verb, "UPDATE");
    outline->act = ACT_CHANGE;
    outline->drops = is_word(&verb, "DROP");
    outline->moves_rows = !is_word_among(&verb, " create replace drop truncate ");
    while (!has_object &&
           is_word_among(&s->next, " or replace temporary materialized live window all table tables "
                                   "view dictionary database from into ")) {
        advance(s);
        if (is_word(&s->token, "TEMPORARY")) outline->act = ACT_TEMPORARY;
        s->defines_view |= is_word_among(&s->token, " view dictionary ");
        is_database |= is_word_among(&s->token, " database all ");
        has_object = is_word_among(&s->token, " table view dictionary database from into ") ||
                     (is_word(&s->token, "TABLES") && !is_word(&s->next, "FROM"));
    }
    if (!has_object && !is_word(&verb, "TRUNCATE") && is_word_among(&s->next, access_objects))
        outline->act = ACT_OTHER;
    if (outline->act != ACT_CHANGE) return;
    while (accept(s, "IF"))
        if (!accept(s, "EXISTS") && !accept(s, "EMPTY") && accept(s, "NOT"))
            outline->may_exist = accept(s, "EXISTS");
    take_target(s, is_database);

    bool has_list = is_word_among(&verb, " drop rename exchange ");
    for (; !is_over(&s->next); advance(s), follow_clause(s)) {
        bool is_to = !s->depth && is_word(&s->token, "TO") && !is_word_among(&s->next, " disk volume ");
        if (has_list ? is_to || is_symbol(&s->token, ',') || is_word(&s->token, "AND")
                     : is_to && (accept(s, "TABLE") || is_word(&verb, "CREATE")))
            take_target(s, is_database);
    }
}

static void scan_query(Scan *s) {
    s->outline.act = ACT_READ;
    for (; !is_over(&s->token) && s->outline.act == ACT_READ; advance(s)) {
        if (!s->depth && is_word(&s->token, "INSERT") && accept(s, "INTO")) scan_insert(s);
        follow_clause(s);
    }
    vec_each (table, s->outline.reads)
        if (s->outline.act == ACT_READ && is_among(str_of(table->database), " system information_schema "))
            s->outline.act = ACT_LOOK;
}

static void scan_statement(Scan *s) {
    Outline *outline = &s->outline;
    const Token *verb = &s->token;
    if (is_symbol(verb, '(') || is_word_among(verb, " select with from insert ")) {
        scan_query(s);
    } else if (is_word_among(verb, " create attach replace alter drop detach undrop truncate rename exchange "
                                   "optimize delete update merge ")) {
        scan_change(s);
    } else if (is_word(verb, "EXECUTE") && accept(s, "AS")) {
        /* The user's name, which may be followed by any statement. */
        advance(s);
        advance(s);
        if (!is_over(verb) && !is_word(verb, "EXECUTE")) scan_statement(s);
        if (outline->act != ACT_INSERT && outline->act != ACT_CHANGE) outline->act = ACT_OTHER;
    } else if (is_word(verb, "RESTORE")) {
        outline->act = ACT_CHANGE;
        add_table(s, &outline->writes, (PlanTable){"", ""});
    } else if (is_word_among(verb, " show describe desc exists explain ")) {
        outline->act = ACT_LOOK;
        while (!is_over(&s->next)) advance(s);
    } else {
        outline->act = is_word(verb, "SET")    ? ACT_SET
                       : is_word(verb, "USE")  ? ACT_USE
                       : is_word(verb, "KILL") ? ACT_KILL
                                               : ACT_OTHER;
    }
}

Outline outline_of(Arena *arena, Str text, const char *database) {
    Scan s = {arena, database, {text}, .outline = {ACT_OTHER, .length = text.len}};
    s.next = lexer_next(&s.lexer);
    note_comment(&s, &s.token, &s.next);
    advance(&s);
    scan_statement(&s);
    buf_text(&s.secrets, database);
    s.outline.shape =
        XXH3_64bits_withSeed(s.shape.data, s.shape.len, XXH3_64bits(s.secrets.data, s.secrets.len));
    s.outline.shape_text.len = s.shape.len;
    s.outline.shape_text.ptr = buf_finish(&s.shape, arena);
    buf_free(&s.secrets);
    return s.outline;
}

bool is_volatile_sql(Arena *arena, Str sql) {
    Scan s = {arena, "", {sql}, .outline = {ACT_OTHER}};
    s.next = lexer_next(&s.lexer);
    while (!is_over(&s.next) && !s.outline.is_volatile) advance(&s);
    buf_free(&s.shape);
    buf_free(&s.secrets);
    return s.outline.is_volatile;
}

/* ---- Changing the text ---- */

Str without_format(Arena *arena, Str text, const char **format) {
    Lexer lexer = {text};
    *format = NULL;
    for (Token token = lexer_next(&lexer); !is_over(&token); token = lexer_next(&lexer)) {
        Lexer ahead = lexer;
        if (!is_word(&token, "FORMAT")) continue;
        Token name = lexer_next(&ahead), after = lexer_next(&ahead);
        if (!is_name(&name) ||
            !(after.kind == TOKEN_END || is_symbol(&after, ';') || is_word(&after, "SETTINGS")) ||
            is_word_among(&name, " asc desc final "))
            continue;
        *format = token_content(arena, &name).ptr;
        char *rest = arena_cstring(arena, text);
        memset(rest + token.start, ' ', name.end - token.start);
        text.ptr = rest;
    }
    size_t end = 0;
    lexer = (Lexer){text};
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token.kind == TOKEN_BAD) return text;
        if (!is_symbol(&token, ';')) end = token.end;
    }
    return (Str){arena_cstring(arena, (Str){text.ptr, end}), end};
}

/* The call's own arguments and closing bracket follow what this writes, if it takes any. */
static void write_pinned(Buf *out, const Token *name, bool has_arguments, int64_t micros) {
    int64_t seconds = micros / 1000000;
    if (is_word_among(name, " now64 nowinblock64 "))
        buf_printf(out, "toDateTime64(fromUnixTimestamp64Micro(%" PRId64 "), %s", micros,
                   has_arguments ? "" : "3");
    else if (is_word_among(name, " today current_date curdate yesterday "))
        buf_printf(out, "(toDate(toDateTime(%" PRId64 "))%s", seconds,
                   is_word(name, "yesterday") ? " - 1" : "");
    else if (is_word_among(name, " utctimestamp utc_timestamp "))
        buf_printf(out, "toDateTime(%" PRId64 ", 'UTC'", seconds);
    else
        buf_printf(out, "toDateTime(%" PRId64 "%s", seconds, has_arguments ? ", " : "");
}

Str with_clock_pinned(Arena *arena, Str text, int64_t now_micros) {
    Buf out = {0};
    size_t copied = 0;
    Lexer lexer = {text};
    for (Token token = lexer_next(&lexer); !is_over(&token); token = lexer_next(&lexer)) {
        if (!is_word_among(&token, clock_calls)) continue;
        Lexer ahead = lexer;
        Token opening = lexer_next(&ahead), first = lexer_next(&ahead);
        bool is_call = is_symbol(&opening, '(');
        if (!is_call && !is_word_among(&token, " current_date current_timestamp ")) continue;
        buf_append(&out, text.ptr + copied, token.start - copied);
        write_pinned(&out, &token, is_call && !is_symbol(&first, ')'), now_micros);
        if (!is_call) buf_byte(&out, ')');
        copied = is_call ? opening.end : token.end;
    }
    buf_append(&out, text.ptr + copied, text.len - copied);
    size_t length = out.len;
    return (Str){buf_finish(&out, arena), length};
}
