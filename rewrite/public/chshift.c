#include "rewrite/public/chshift.h"

#include <stdlib.h>

#include "rewrite/dialects/ddl.h"
#include "rewrite/public/stacks.h"
#include "rewrite/rewrite.h"

struct Chshift {
    Arena arena;
    const char *database;
    unsigned server_version;
    Catalog *catalog;
    Rewriter *rewriter;
    Stacks *stacks;
};

typedef struct {
    ChshiftResult shown; /* first, so that it leads back here */
    Arena arena;
} Result;

static bool add_hint(Chshift *chshift, const char *hint, Error *error) {
    char *type = arena_cstring(&chshift->arena, str_of(hint));
    const char *target = strsep(&type, "=");
    if (!type) return error_set(error, CH_BAD_ARGUMENTS, "the type hint `%s` is not COLUMN=TYPE", hint);
    return catalog_add_type_hint(chshift->catalog, target, type, error);
}

typedef struct {
    Chshift *chshift;
    const ChshiftOptions *options;
    Error error;
} Opening;

static void set_up(void *context) {
    Opening *opening = context;
    Chshift *chshift = opening->chshift;
    const ChshiftOptions *options = opening->options;
    Error *error = &opening->error;
    const Dialect *dialect = dialect_find(options->dialect ? options->dialect : "");
    if (!dialect) {
        error_set(error, CH_BAD_ARGUMENTS, "the dialect must be " DIALECT_NAMES);
        return;
    }
    chshift->database =
        arena_cstring(&chshift->arena, str_of(options->database ? options->database : "default"));
    chshift->catalog = catalog_new(dialect, !options->schema);
    bool ok = !options->schema ||
              catalog_add_schema(chshift->catalog, chshift->database, str_of(options->schema), error);
    for (const char *const *hint = options->types; ok && hint && *hint; hint++)
        ok = add_hint(chshift, *hint, error);
    if (ok && catalog_finish(chshift->catalog, error)) chshift->rewriter = rewriter_new(dialect);
}

Chshift *chshift_open(const ChshiftOptions *options, char **error) {
    Opening opening = {must_realloc(NULL, sizeof(Chshift)), options};
    *opening.chshift = (Chshift){.server_version = options->server_version, .stacks = stacks_new()};
    stacks_run(opening.chshift->stacks, set_up, &opening, &opening.error);
    if (error) *error = opening.error.code ? strdup(opening.error.message) : NULL;
    if (!opening.error.code) return opening.chshift;
    chshift_close(opening.chshift);
    return NULL;
}

void chshift_close(Chshift *chshift) {
    if (!chshift) return;
    if (chshift->rewriter) rewriter_free(chshift->rewriter);
    if (chshift->catalog) catalog_free(chshift->catalog);
    stacks_free(chshift->stacks);
    arena_free(&chshift->arena);
    free(chshift);
}

typedef struct {
    const Chshift *chshift;
    const char *statement;
    Result *result;
    Error error;
} Rewriting;

static void keep_plan(Result *result, const Plan *plan, Arena *scratch) {
    Arena *arena = &result->arena;
    NameList statements = {0};
    vec_each (step, plan->steps)
        if (step->sql) vec_push(scratch, &statements, step->sql);
    ChshiftColumn *columns = arena_array(arena, ChshiftColumn, plan->header.count + 1);
    for (size_t i = 0; i < plan->header.count; i++) {
        const Field *field = &plan->header.items[i];
        columns[i] = (ChshiftColumn){arena_cstring(arena, str_of(field->name)),
                                     arena_cstring(arena, str_of(type_name(scratch, field->type)))};
    }
    result->shown = (ChshiftResult){sql_list(arena, statements, ";\n"), columns, plan->header.count};
}

static void translate(void *context) {
    Rewriting *job = context;
    Arena scratch = {0};
    RewriteRequest request =
        standalone_request(str_of(job->statement), job->chshift->catalog, job->chshift->database);
    request.backend_version = job->chshift->server_version;
    const Plan *plan = rewrite_standalone(job->chshift->rewriter, &request, &scratch, &job->error);
    if (plan) keep_plan(job->result, plan, &scratch);
    arena_free(&scratch);
}

ChshiftResult *chshift_rewrite(const Chshift *chshift, const char *statement) {
    Rewriting job = {chshift, statement, must_realloc(NULL, sizeof(Result))};
    *job.result = (Result){0};
    stacks_run(chshift->stacks, translate, &job, &job.error);
    if (job.error.code)
        job.result->shown =
            (ChshiftResult){.error = arena_cstring(&job.result->arena, str_of(job.error.message)),
                            .error_code = (int)job.error.code,
                            .error_at = job.error.position};
    return &job.result->shown;
}

void chshift_result_free(ChshiftResult *result) {
    if (!result) return;
    arena_free(&((Result *)result)->arena);
    free(result);
}
