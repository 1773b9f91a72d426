#include "daemon/migrate/lineage.h"

#include <stdlib.h>
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "rewrite/catalog/sources.h"

/* Past these a pattern is taken to match, which bounds the work for one statement. */
enum { SEARCHES_MAX = 64, MATCH_STEPS_MAX = 10000 };

typedef struct {
    const char *database, *name;
    Reaches sources;
} Node;

struct Lineage {
    Arena arena;
    VEC(const Node *) nodes;
    Index by_name;
};

Lineage *lineage_new(void) {
    Lineage *lineage = must_realloc(NULL, sizeof *lineage);
    *lineage = (Lineage){0};
    return lineage;
}

void lineage_add(Lineage *lineage, const char *database, const char *name, Str ddl) {
    Arena *arena = &lineage->arena;
    Node *node = arena_new(arena, Node);
    *node = (Node){arena_cstring(arena, str_of(database)), arena_cstring(arena, str_of(name))};
    node->sources = reaches_of_definition(arena, ddl, node->database);
    vec_push(arena, &lineage->nodes, node);
    index_add(arena, &lineage->by_name, node->database, node->name, node);
}

void lineage_free(void *lineage) {
    arena_free(&((Lineage *)lineage)->arena);
    free(lineage);
}

bool lineage_has(const Lineage *lineage, const char *database, const char *name) {
    return index_find(&lineage->by_name, database, name);
}

/* ---- Names ---- */

typedef struct {
    const char *exact;
    pcre2_code *pattern; /* with neither, any name matches */
    pcre2_match_data *match;
    pcre2_match_context *limits;
} Matcher;

static Matcher matcher_of(NameMatch name) {
    if (!name.is_pattern) return (Matcher){name.text};
    Matcher matcher = {.pattern = pcre2_compile((PCRE2_SPTR)name.text, PCRE2_ZERO_TERMINATED, PCRE2_UTF,
                                                &(int){0}, &(PCRE2_SIZE){0}, NULL),
                       .match = pcre2_match_data_create(1, NULL),
                       .limits = pcre2_match_context_create(NULL)};
    if (matcher.limits) pcre2_set_match_limit(matcher.limits, MATCH_STEPS_MAX);
    return matcher;
}

static bool matches(const Matcher *matcher, const char *name) {
    if (!matcher->pattern) return !matcher->exact || strcmp(matcher->exact, name) == 0;
    return pcre2_match(matcher->pattern, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0, matcher->match,
                       matcher->limits) != PCRE2_ERROR_NOMATCH;
}

static void matcher_free(Matcher *matcher) {
    pcre2_code_free(matcher->pattern);
    pcre2_match_data_free(matcher->match);
    pcre2_match_context_free(matcher->limits);
}

static bool is_exact(NameMatch name) {
    return name.text && !name.is_pattern;
}

/* ---- The walk ---- */

typedef struct {
    const Lineage *lineage;
    const MigrationConfig *config;
    Arena *arena;
    Reaches pending;
    Index visited;
} Walk;

static bool visit(Walk *walk, const char *database, const char *name) {
    Node *node = index_find(&walk->lineage->by_name, database, name);
    if (node && node->sources.count && !index_find(&walk->visited, database, name)) {
        index_add(walk->arena, &walk->visited, database, name, node);
        vec_each (source, node->sources) vec_push(walk->arena, &walk->pending, *source);
    }
    return table_rule(walk->config, database, name).writes == WRITES_BACKEND;
}

/* A table that was made under `writes: backend` is not on ClickHouse, so the rules are searched too. */
static bool visit_matching(Walk *walk, Reach reach) {
    Matcher database = matcher_of(reach.database), table = matcher_of(reach.table);
    bool found = table_rule(walk->config, is_exact(reach.database) ? reach.database.text : "", "").writes ==
                 WRITES_BACKEND;
    vec_each (rule, walk->config->tables)
        found |= rule->writes == WRITES_BACKEND && matches(&database, rule->database) &&
                 (strcmp(rule->name, "*") == 0 || matches(&table, rule->name));
    vec_each (node, walk->lineage->nodes)
        if (!found && matches(&database, (*node)->database) && matches(&table, (*node)->name))
            found = visit(walk, (*node)->database, (*node)->name);
    matcher_free(&database);
    matcher_free(&table);
    return found;
}

static bool is_about_the_server(NameMatch database) {
    return is_exact(database) &&
           (strcmp(database.text, "system") == 0 || strcasecmp(database.text, "information_schema") == 0);
}

bool lineage_leads_to_backend(const Lineage *lineage, const MigrationConfig *config, Reaches reaches,
                              Arena *arena) {
    Walk walk = {lineage, config, arena, reaches};
    for (size_t i = 0, searches = 0; i < walk.pending.count; i++) {
        Reach reach = walk.pending.items[i];
        if (is_about_the_server(reach.database) ||
            (reach.is_guess && !lineage_has(lineage, reach.database.text, reach.table.text)))
            continue;
        if (is_exact(reach.database) && is_exact(reach.table)
                ? visit(&walk, reach.database.text, reach.table.text)
                : ++searches > SEARCHES_MAX || visit_matching(&walk, reach))
            return true;
    }
    return false;
}
