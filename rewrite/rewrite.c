/* From a statement to the planner of its kind. */
#include "rewrite/rewrite.h"

#include <time.h>

#include "rewrite/statements/planner.h"

static bool plan_select(Planner *pl, Statement *s) {
    const char *shown = s->shows_database ? qualified(pl, s->table).database : NULL;
    if (shown && is_allowed(pl, shown) && !require_database(pl, shown, s->table.position)) return false;
    return plan_query(pl->compiler, s->query);
}

static bool plan_set(Planner *pl, Statement *s) {
    pl->plan->set_settings = s->settings;
    return true;
}

static bool plan_use(Planner *pl, Statement *s) {
    pl->plan->use_database = s->table.database;
    return require_database(pl, s->table.database, s->table.position);
}

static bool plan_kill(Planner *pl, Statement *s) {
    pl->plan->kills_queries = !s->kill_is_test;
    return plan_query(pl->compiler, s->query);
}

static bool plan_system(Planner *pl, Statement *s) {
    pl->plan->drops_query_cache = s->drops_query_cache;
    return true;
}

static const struct {
    const char *name;
    StatementPlanner *plan;
    bool writes;
} planners[] = {
    [STATEMENT_QUERY] = {"SELECT", plan_select},
    [STATEMENT_INSERT] = {"INSERT", plan_insert, true},
    [STATEMENT_CREATE] = {"CREATE", plan_create, true},
    [STATEMENT_DROP] = {"DROP", plan_drop, true},
    [STATEMENT_TRUNCATE] = {"TRUNCATE", plan_truncate, true},
    [STATEMENT_RENAME] = {"RENAME", plan_rename, true},
    [STATEMENT_ALTER] = {"ALTER, UPDATE or DELETE", plan_alter, true},
    [STATEMENT_OPTIMIZE] = {"OPTIMIZE", plan_optimize, true},
    [STATEMENT_MERGE] = {"MERGE", plan_merge, true},
    [STATEMENT_DISTRIBUTE] = {"distribution", plan_distribute, true},
    [STATEMENT_SET] = {"SET", plan_set},
    [STATEMENT_USE] = {"USE", plan_use},
    [STATEMENT_SHOW_CREATE] = {"SHOW CREATE", plan_show_create},
    [STATEMENT_DESCRIBE] = {"DESCRIBE", plan_describe},
    [STATEMENT_EXISTS] = {"EXISTS", plan_exists},
    [STATEMENT_EXPLAIN] = {"EXPLAIN", plan_explain},
    [STATEMENT_KILL] = {"KILL", plan_kill},
    [STATEMENT_SYSTEM] = {"SYSTEM", plan_system},
};

Plan *rewrite(const Rewriter *rewriter, const RewriteRequest *request, Arena *arena, Error *error) {
    Plan *plan = arena_new(arena, Plan);
    plan->settings = *request->settings;
    const Dialect *dialect = rewriter_dialect(rewriter);
    Planner planner = {arena, error, rewriter, request, request->catalog, dialect, dialect->ddl, plan},
            *pl = &planner;

    ParseOptions options = parse_options(pl);
    Statement *statement = parse_statement_text(request->text, &options);
    if (request->continues &&
        !(statement && statement->insert.data_offset && statement->kind == STATEMENT_INSERT)) {
        if (error->code && error->code != CH_SYNTAX_ERROR) return NULL;
        if (error->code)
            error_append(error,
                         ". Max query size exceeded (can be increased with the `max_query_size` setting)");
        error_set(error, CH_SYNTAX_ERROR,
                  "Max query size exceeded (can be increased with the `max_query_size` setting)");
        return NULL;
    }
    if (!statement || !apply_settings(pl, statement->settings)) return NULL;

    plan->format = statement->format;
    if (statement->implied_text) vec_push(arena, &pl->texts, statement->implied_text);
    plan->is_write = planners[statement->kind].writes;
    pl->doing = planners[statement->kind].name;
    pl->compiler = new_compiler(pl);
    /* The planners' own queries must see every row as it is stored. */
    if (statement->kind == STATEMENT_ALTER || statement->kind == STATEMENT_OPTIMIZE) {
        plan->settings.final = plan->settings.prefer_column_name_to_alias = false;
        plan->settings.additional_table_filters = default_settings.additional_table_filters;
        plan->settings.limit = plan->settings.offset = 0;
    }
    /* Some planners go on after a database that is not allowed. */
    if (!planners[statement->kind].plan(pl, statement) || error->code) return NULL;
    return !planners[statement->kind].writes || finish_write(pl) ? plan : NULL;
}

RewriteRequest standalone_request(Str text, const Catalog *catalog, const char *database) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (RewriteRequest){.text = text,
                            .catalog = catalog,
                            .database = database,
                            .user = "default",
                            .query_id = "",
                            .settings = &default_settings,
                            .now_micros = now.tv_sec * 1000000 + now.tv_nsec / 1000,
                            .reads_clock = true,
                            .pretty = true};
}

Plan *rewrite_standalone(const Rewriter *rewriter, const RewriteRequest *request, Arena *arena,
                         Error *error) {
    Plan *plan = rewrite(rewriter, request, arena, error);
    for (size_t i = 0; plan && i < plan->steps.count; i++) {
        if (plan->steps.items[i].kind != STEP_LOAD) continue;
        error_set_at(error, (Position)plan->data_offset, CH_NOT_IMPLEMENTED,
                     "Rows in a format cannot be written as SQL: use INSERT … SELECT, or `chshift serve`");
        return NULL;
    }
    return plan;
}
