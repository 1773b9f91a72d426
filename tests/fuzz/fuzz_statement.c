/* Any text as a statement, through the parser to each dialect's emitter, with the conformance tables. */
#include <stdlib.h>

#include "conf/config.h"
#include "rewrite/noise.h"
#include "rewrite/reach.h"
#include "rewrite/rewrite.h"

static struct {
    const char *name;
    Rewriter *rewriter;
    Catalog *catalog;
} dialects[] = {{"postgres"}, {"starrocks"}, {"doris"}, {"mariadb"}};

static Arena schema_arena;

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    Error error = {0};
    Str schema;
    if (!read_text_file(&schema_arena, "build/fuzz/schema.sql", &schema, &error)) abort();
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        const Dialect *dialect = dialect_find(dialects[i].name);
        Catalog *catalog = dialects[i].catalog = catalog_new(dialect, false);
        dialects[i].rewriter = rewriter_new(dialect);
        if (!catalog_add_schema(catalog, "default", schema, &error) || !catalog_finish(catalog, &error))
            abort();
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Str text = {(const char *)data, size};
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        Arena arena = {0};
        Error error = {0};
        RewriteRequest request = standalone_request(text, dialects[i].catalog, "default");
        request.reads_clock = request.pretty = size % 2;
        request.labels_noise = size % 3 == 0;
        if (!i) {
            reaches_of_statement(&arena, text, "default",
                                 (QueryParameters){&(QueryParameter){"p", STR("t")}, 1});
            reaches_of_definition(&arena, text, "default");
        }
        const Plan *plan = rewrite(dialects[i].rewriter, &request, &arena, &error);
        if (!plan == !error.code) abort(); /* a plan or a reason, never both or neither */
        arena_free(&arena);
        if (error.code == CH_SYNTAX_ERROR) break;
    }
    return 0;
}
