/* What a CREATE statement says about an object. Printed back, it is also the saved form of that object. */
#pragma once

#include "rewrite/syntax/ast.h"

typedef enum {
    OBJECT_TABLE,
    OBJECT_VIEW,
    OBJECT_MATERIALIZED_VIEW,
    OBJECT_DICTIONARY,
    OBJECT_DATABASE
} ObjectKind;

typedef enum { COLUMN_PLAIN, COLUMN_DEFAULT, COLUMN_MATERIALIZED, COLUMN_ALIAS, COLUMN_EPHEMERAL } ColumnKind;

typedef struct {
    Position position;
    const char *name;
    const Type *type; /* NULL to take the expression's */
    ColumnKind kind;  /* a dictionary's EXPRESSION is an alias */
    Ast *expr;
    const char *comment;
    AstList codecs;
    Ast *ttl;
    bool says_not_null;
} ColumnDefinition;

typedef VEC(ColumnDefinition) ColumnDefinitions;

typedef enum { ELEMENT_INDEX, ELEMENT_PROJECTION, ELEMENT_CHECK, ELEMENT_ASSUME } ElementKind;

/* What stands among the columns without being one. */
typedef struct {
    ElementKind kind;
    const char *name;
    Ast *expr; /* a projection's is a subquery */
    Ast *index_type, *granularity;
} TableElement;

typedef struct {
    Ast *time, *where;
    const char *other_action; /* TO DISK, TO VOLUME or RECOMPRESS, as written; NULL to delete */
} TtlRule;

typedef VEC(TtlRule) TtlRules;

/* A dictionary's SOURCE(name(key value …)) or LAYOUT(…). Each value has its key, in capitals, as its alias.
 */
typedef struct {
    const char *name;
    AstList options;
} DictionaryClause;

typedef struct {
    ObjectKind kind;
    AstTableName name; /* a database has only `database` */
    bool temporary;
    ColumnDefinitions columns;
    VEC(TableElement) elements;

    const char *engine;
    AstList engine_args;
    Ast *partition_by, *primary_key, *order_by, *sample_by;
    TtlRules ttl;
    SettingChanges settings;
    const char *comment;

    AstQuery *query;     /* AS SELECT */
    AstTableName target; /* a materialized view's TO */
    /* RENAME carries a materialized view along with its source, where it sees no inserts because its query
     * has the old name. This is where it then is; without a name, it is with the table that its query names.
     */
    AstTableName strayed_to;

    DictionaryClause source, layout;
    Ast *lifetime_min, *lifetime_max;
} Definition;

Definition *definition_copy(Arena *arena, const Definition *definition); /* its lists may then be changed */
ColumnDefinition *definition_column(const Definition *definition, const char *name);
const char *definition_setting(const Definition *definition, const char *name);
const Ast *dictionary_option(const DictionaryClause *clause, const char *key);
AstList key_items(Arena *arena, Ast *key); /* a tuple's elements, or the one expression, or none */
const char *column_kind_name(ColumnKind kind);
