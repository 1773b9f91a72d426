/* What the files of the parser share.
 *
 * After the first error the parser sees only the end of the text, so every rule winds down by itself. No
 * rule returns NULL for a failure, and only the entry points look at the error. */
#pragma once

#include "rewrite/syntax/build.h"
#include "rewrite/syntax/lexer.h"
#include "rewrite/syntax/statement.h"

typedef struct {
    ParseOptions options;
    Arena *arena;
    Lexer lexer;
    VEC(Token) tokens; /* read on demand, because an INSERT's rows are not SQL */
    size_t at;
    bool failed;
    unsigned depth;  /* of the rule being read */
    unsigned height; /* of the tree being built, measured from the root */
    size_t repeated; /* tokens that stand in the tree more than once, as BETWEEN's subject does */
} Parser;

/* ---- cursor.c. A pattern is keywords and symbols with single spaces between them: "WITH TIES", "( )". ----
 */

Parser parser_start(Str text, const ParseOptions *options);
bool parser_finish(Parser *p); /* wants the end of the text, after any semicolons */

Token *read_ahead(Parser *p, size_t ahead);
size_t match(Parser *p, size_t ahead, const char *pattern); /* the number of tokens that it covers, or 0 */

/* Valid until the next call on the parser. */
static inline Token *peek(Parser *p, size_t ahead) {
    return p->at + ahead < p->tokens.count && !p->failed ? &p->tokens.items[p->at + ahead]
                                                         : read_ahead(p, ahead);
}

/* Inline, because nearly every try fails at the first letter. */
static inline bool at_ahead(Parser *p, size_t ahead, const char *pattern) {
    return peek(p, ahead)->initial == pattern[0] && match(p, ahead, pattern);
}

static inline bool at(Parser *p, const char *pattern) {
    return at_ahead(p, 0, pattern);
}

static inline bool take(Parser *p, const char *pattern) {
    size_t count = peek(p, 0)->initial == pattern[0] ? match(p, 0, pattern) : 0;
    p->at += count;
    return count;
}

Token advance(Parser *p);
Position here(Parser *p);
Str text_since(const Parser *p, size_t token); /* the source from that token through the last one taken */

bool at_any(Parser *p, size_t ahead, const char *words); /* one of the words */
bool at_end(Parser *p);                                  /* of the statement */
void expect(Parser *p, const char *pattern);

void expected(Parser *p, const char *what);
void parser_fail(Parser *p, Position position, ErrorCode code, const char *format, ...) PRINTF_LIKE(4, 5);
/* Goes back to a token, forgetting a syntax error since then. False if another kind of error stands. */
bool parser_rewind(Parser *p, size_t token);

/* Each rule that can recurse runs between these two. `leave` takes what `enter` returned. */
unsigned enter(Parser *p);
void leave(Parser *p, unsigned outer_height);
void grow_taller(Parser *p); /* the tree so far became the operand of a new node */
void repeat_since(Parser *p, size_t token, size_t repeated_then);

/* ---- terminals.c ---- */

bool at_name(Parser *p, size_t ahead);
const char *parse_name(Parser *p);
NameList parse_names(Parser *p); /* ( name, … ) */
const char *parse_alias(Parser *p, bool as_is_optional);
Str parse_string(Parser *p);
bool at_number(Parser *p, size_t ahead);
Ast *parse_number(Parser *p); /* with its sign */
Ast *parse_parameter(Parser *p);
const char *parse_type_text(Parser *p); /* laid out as ClickHouse prints it, but with the names as written */
void skip_brackets(Parser *p);          /* from an opening bracket through its partner */
void parse_settings(Parser *p, SettingChanges *changes);

/* ---- expression.c, calls.c and special_forms.c ---- */

Ast *placed(Ast *ast, Position position);
Ast *as_operator(Ast *call, Position position);
Ast *parse_expression(Parser *p);
Ast *parse_aliased(Parser *p);   /* expression [AS name] */
AstList parse_list(Parser *p);   /* of those */
Ast *parse_before_in(Parser *p); /* an expression that stops at a comparison or IN */
Ast *make_lambda(Parser *p, Ast *parameters, Ast *body);
AstList parse_arguments(Parser *p); /* a list that may be empty, and its closing parenthesis */
Ast *parse_call(Parser *p, const char *name, Position position);
Ast *parse_asterisk(Parser *p, NameList qualifier, Position position);
AstWindow *parse_window(Parser *p);
Ast *parse_special_form(Parser *p); /* NULL if none starts here */

/* ---- query.c ---- */

bool at_query(Parser *p, size_t ahead); /* not counting one in parentheses */
AstQuery *parse_query(Parser *p);
void parse_with_clause(Parser *p, AstSelect *select); /* if there is one */
AstQuery *parse_query_after(Parser *p, AstQuery *first_side);
AstOrderList parse_order_list(Parser *p);
AstTableName parse_table_name(Parser *p);
AstSource parse_source(Parser *p);

/* ---- statement.c, create.c, alter.c and show.c. A statement's rule starts after its first keyword. ---- */

void refuse_here(Parser *p, const char *what, const char *advice);
void skip_cluster(Parser *p); /* ON CLUSTER name: the backend is one database */
bool take_object_kind(Parser *p, ObjectKind *kind);
AstTableName parse_object_name(Parser *p, ObjectKind kind);
const char *parse_column_name(Parser *p); /* name {. name} */
ColumnDefinition parse_column_definition(Parser *p);
TableElement parse_element(Parser *p, ElementKind kind);
Ast *parse_key(Parser *p);
TtlRules parse_ttl(Parser *p);
AstQuery *parse_view_query(Parser *p);
AstPartition parse_partition(Parser *p);
void parse_create(Parser *p, Statement *s);
void parse_replace(Parser *p, Statement *s);
void parse_create_index(Parser *p, Statement *s);
void parse_drop_index(Parser *p, Statement *s);
void parse_alter(Parser *p, Statement *s);
void parse_delete(Parser *p, Statement *s);
void parse_update(Parser *p, Statement *s);
void parse_merge(Parser *p, Statement *s);
void parse_show(Parser *p, Statement *s);
void parse_kill(Parser *p, Statement *s);
