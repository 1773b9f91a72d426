#include "rewrite/reach.h"

#include "core/quote.h"
#include "rewrite/catalog/sources.h"
#include "rewrite/outline.h"
#include "rewrite/syntax/lexer.h"

enum { ARGUMENTS_MAX = 3, ARGUMENT_TOKENS_MAX = 4, TOKENS_AHEAD_MAX = 256 };

typedef struct {
    Arena *arena;
    const char *database;
    Reaches found;
    Index aliases; /* as an argument, such a word may stand for any name */
} Search;

/* The start of one argument of a call. */
typedef struct {
    Token tokens[ARGUMENT_TOKENS_MAX];
    size_t count; /* of all its tokens */
} Argument;

static const NameMatch any_name;

static bool is_word(Token token, const char *word) {
    return token.kind == TOKEN_WORD && str_is_nocase(token.text, word);
}

static bool is_symbol(Token token, const char *symbol) {
    return token.kind == TOKEN_SYMBOL && str_is(token.text, symbol);
}

static bool is_text(Token token) {
    return token.kind == TOKEN_WORD || token.kind == TOKEN_QUOTED_NAME || token.kind == TOKEN_STRING;
}

static Token peek(Lexer lexer) {
    return lexer_next(&lexer);
}

static NameMatch name_in(Search *s, Token token) {
    return (NameMatch){token_content(s->arena, &token).ptr};
}

static void add(Search *s, NameMatch database, NameMatch table) {
    vec_push(s->arena, &s->found, (Reach){database, table});
}

/* ---- Arguments ---- */

/* From the opening bracket. Arguments that are too long to read count as there, and as no literals. */
static size_t read_arguments(Lexer lexer, Argument arguments[ARGUMENTS_MAX]) {
    size_t index = 0, depth = 0;
    lexer_next(&lexer);
    for (int ahead = 0; ahead < TOKENS_AHEAD_MAX; ahead++) {
        Token token = lexer_next(&lexer);
        if (token.kind <= TOKEN_BAD || (!depth && is_symbol(token, ")"))) return index + 1;
        if (!depth && is_symbol(token, ",")) {
            if (++index == ARGUMENTS_MAX) break;
            continue;
        }
        depth += is_symbol(token, "(");
        depth -= is_symbol(token, ")");
        if (arguments[index].count < ARGUMENT_TOKENS_MAX)
            arguments[index].tokens[arguments[index].count] = token;
        arguments[index].count++;
    }
    return ARGUMENTS_MAX;
}

static bool is_call(const Argument *argument) {
    return argument->count >= 3 && is_symbol(argument->tokens[1], "(");
}

static NameMatch one_name(Search *s, const Argument *argument) {
    Token token = argument->tokens[0];
    if (argument->count != 1 || !is_text(token)) return any_name;
    NameMatch name = name_in(s, token);
    return token.kind != TOKEN_STRING && index_find(&s->aliases, "", name.text) ? any_name : name;
}

static NameMatch pattern_in(Search *s, Token token) {
    return (NameMatch){name_in(s, token).text, true};
}

static NameMatch database_in(Search *s, const Argument *argument) {
    const Token *tokens = argument->tokens;
    if (is_call(argument) && is_word(tokens[0], "currentDatabase")) return (NameMatch){s->database};
    if (argument->count == 4 && is_word(tokens[0], "REGEXP") && tokens[2].kind == TOKEN_STRING)
        return pattern_in(s, tokens[2]);
    NameMatch name = one_name(s, argument);
    return name.text && !*name.text ? (NameMatch){s->database} : name;
}

/* Adds DATABASE.TABLE, in or out of quotes. False if the argument is something else. */
static bool add_qualified(Search *s, const Argument *argument) {
    const Token *tokens = argument->tokens;
    if (argument->count == 3 && is_symbol(tokens[1], ".")) {
        add(s, name_in(s, tokens[0]), name_in(s, tokens[2]));
        return true;
    }
    const char *text = one_name(s, argument).text, *dot = text ? strchr(text, '.') : NULL;
    if (dot)
        add(s, (NameMatch){arena_cstring(s->arena, (Str){text, (size_t)(dot - text)})}, (NameMatch){dot + 1});
    return dot;
}

/* ---- Functions and engines ---- */

static void add_named(Search *s, const Argument *arguments, size_t count) {
    (void)count;
    if (add_qualified(s, arguments)) return;
    NameMatch table = one_name(s, arguments);
    add(s, table.text ? (NameMatch){s->database} : any_name, table);
}

static bool is_table_function(const Argument *argument) {
    static const char *const names[] = {"merge",      "view",  "dictionary", "remote", "cluster", "numbers",
                                        "numbers_mt", "zeros", "values",     "file",   "s3",      "url"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (is_call(argument) && is_word(argument->tokens[0], names[i])) return true;
    return false;
}

/* One argument or two. A table function in their place is met later in the text. */
static void add_table(Search *s, const Argument *arguments, size_t count) {
    if (is_table_function(arguments) || add_qualified(s, arguments)) return;
    if (count == 1)
        add(s, any_name, one_name(s, arguments));
    else
        add(s, database_in(s, arguments), one_name(s, arguments + 1));
}

static void add_remote(Search *s, const Argument *arguments, size_t count) {
    if (count > 1)
        add_table(s, arguments + 1, count - 1);
    else if (arguments->tokens[0].kind !=
             TOKEN_STRING) /* a named collection; otherwise it reads system.one */
        add(s, any_name, any_name);
}

static void add_merged(Search *s, const Argument *arguments, size_t count) {
    const Argument *tables = &arguments[count > 1];
    add(s, count > 1 ? database_in(s, arguments) : (NameMatch){s->database},
        one_name(s, tables).text ? pattern_in(s, tables->tokens[0]) : any_name);
}

static const struct {
    const char *name;
    void (*add)(Search *s, const Argument *arguments, size_t count);
    bool is_prefix;
} readers[] = {
    {"dictGet", add_named, true},
    {"dictHas", add_named},
    {"dictIsIn", add_named},
    {"dictionary", add_named},
    {"joinGet", add_named, true},
    {"merge", add_merged},
    {"remote", add_remote},
    {"remoteSecure", add_remote},
    {"cluster", add_remote},
    {"clusterAllReplicas", add_remote},
    {"Distributed", add_remote},
    {"Buffer", add_table},
    {"loop", add_table},
    {"mergeTreeIndex", add_table},
    {"mergeTreeProjection", add_table},
};

/* The lexer is just past `word`. */
static void follow_call(Search *s, Token word, Lexer lexer) {
    if (word.kind != TOKEN_WORD && word.kind != TOKEN_QUOTED_NAME) return;
    Str name = word.kind == TOKEN_WORD ? word.text : token_content(s->arena, &word);
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        size_t length = strlen(readers[i].name);
        if (!str_is_nocase(readers[i].is_prefix && name.len > length ? (Str){name.ptr, length} : name,
                           readers[i].name) ||
            !is_symbol(peek(lexer), "("))
            continue;
        Argument arguments[ARGUMENTS_MAX] = {0};
        readers[i].add(s, arguments, read_arguments(lexer, arguments));
    }
}

/* NAME(parameter = …) may call a view. `before` holds the two tokens before the name. */
static void follow_view_call(Search *s, const Token before[2], Token name, Lexer lexer) {
    if (!is_text(name) || !is_symbol(lexer_next(&lexer), "(") || !is_text(lexer_next(&lexer)) ||
        !is_symbol(lexer_next(&lexer), "="))
        return;
    bool is_qualified = is_text(before[0]) && is_symbol(before[1], ".");
    vec_push(
        s->arena, &s->found,
        (Reach){is_qualified ? name_in(s, before[0]) : (NameMatch){s->database}, name_in(s, name), true});
}

static void note_aliases(Search *s, Lexer lexer) {
    for (Token token, before = {0}; (token = lexer_next(&lexer)).kind > TOKEN_BAD; before = token) {
        const char *name = is_word(before, "AS") && is_text(token) ? name_in(s, token).text : NULL;
        if (name && !index_find(&s->aliases, "", name)) index_add(s->arena, &s->aliases, "", name, s);
    }
}

static void search_statement(Search *s, Str text) {
    Outline outline = outline_of(s->arena, text, s->database);
    vec_each (read, outline.reads) add(s, (NameMatch){read->database}, (NameMatch){read->name});
    Lexer lexer = {{text.ptr, outline.length}};
    note_aliases(s, lexer);
    Token before[2] = {0};
    for (Token token; (token = lexer_next(&lexer)).kind > TOKEN_BAD;
         before[0] = before[1], before[1] = token) {
        follow_call(s, token, lexer);
        follow_view_call(s, before, token, lexer);
        if (is_symbol(before[1], ":") && is_word(token, "Identifier"))
            add(s, any_name, any_name); /* not filled in */
    }
}

/* ---- Statements ---- */

static Str with_names_filled_in(Arena *arena, Str text, QueryParameters parameters) {
    Buf out = {0};
    size_t copied = 0;
    Lexer lexer = {text};
    for (Token token; (token = lexer_next(&lexer)).kind > TOKEN_BAD;) {
        if (!is_symbol(token, "{")) continue;
        Lexer ahead = lexer;
        Token name = lexer_next(&ahead), colon = lexer_next(&ahead), type = lexer_next(&ahead),
              end = lexer_next(&ahead);
        bool is_name = is_word(type, "Identifier");
        if (!is_text(name) || !is_symbol(colon, ":") || !is_symbol(end, "}") ||
            (!is_name && !is_word(type, "String")))
            continue;
        vec_each (parameter, parameters) {
            enum { NAME_BYTES_MAX = 1024 };
            if (!str_is(name.text, parameter->name) || parameter->value.len > NAME_BYTES_MAX ||
                memchr(parameter->value.ptr, '\\', parameter->value.len))
                continue;
            buf_append(&out, text.ptr + copied, token.start - copied);
            (is_name ? quote_name : quote_string)(&out, parameter->value);
            copied = end.end;
            lexer = ahead;
            break;
        }
    }
    buf_append(&out, text.ptr + copied, text.len - copied);
    size_t length = out.len;
    return (Str){buf_finish(&out, arena), length};
}

Reaches reaches_of_statement(Arena *arena, Str text, const char *database, QueryParameters parameters) {
    Search s = {arena, database};
    search_statement(&s, parameters.count ? with_names_filled_in(arena, text, parameters) : text);
    return s.found;
}

/* ---- Definitions, as ClickHouse prints them ---- */

static void search_dictionary(Search *s, Lexer lexer) {
    NameMatch database = {s->database}, table = any_name;
    Token token;
    while ((token = lexer_next(&lexer)).kind > TOKEN_BAD &&
           !(is_word(token, "CLICKHOUSE") && is_symbol(peek(lexer), "(")))
        continue;
    while ((token = lexer_next(&lexer)).kind > TOKEN_BAD && !is_symbol(token, ")")) {
        Token value = peek(lexer);
        if (!is_text(value)) continue;
        if (is_word(token, "DB")) database = name_in(s, value);
        if (is_word(token, "TABLE")) table = name_in(s, value);
        if (is_word(token, "QUERY")) search_statement(s, token_content(s->arena, &value));
        if (token.kind == TOKEN_WORD) lexer_next(&lexer);
    }
    if (table.text) add(s, database, table);
}

/* Its rows are stored, so its query is not run for a reader. */
static void search_materialized_view(Search *s, Lexer lexer) {
    for (Token token; (token = lexer_next(&lexer)).kind > TOKEN_BAD && !is_symbol(token, "(");) {
        if (!is_word(token, "TO")) continue;
        Argument target = {.count = 3};
        for (size_t i = 0; i < target.count; i++) target.tokens[i] = lexer_next(&lexer);
        add_qualified(s, &target);
    }
}

/* Of the columns, only an ALIAS is computed for a reader. */
static void search_table(Search *s, Lexer lexer) {
    size_t depth = 0;
    bool is_in_alias = false;
    for (Token token; (token = lexer_next(&lexer)).kind > TOKEN_BAD;) {
        depth += is_symbol(token, "(") || is_symbol(token, "[");
        depth -= is_symbol(token, ")") || is_symbol(token, "]");
        is_in_alias = is_word(token, "ALIAS") || (is_in_alias && !(depth == 1 && is_symbol(token, ",")));
        if (is_in_alias || !depth) follow_call(s, token, lexer);
    }
}

Reaches reaches_of_definition(Arena *arena, Str ddl, const char *database) {
    Search s = {arena, database};
    Lexer lexer = {ddl};
    lexer_next(&lexer);
    Token kind = lexer_next(&lexer);
    if (is_word(kind, "TABLE"))
        search_table(&s, lexer);
    else if (is_word(kind, "DICTIONARY"))
        search_dictionary(&s, lexer);
    else if (is_word(kind, "MATERIALIZED"))
        search_materialized_view(&s, lexer);
    else
        search_statement(&s, ddl);
    return s.found;
}
