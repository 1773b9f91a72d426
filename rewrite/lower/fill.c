/* ORDER BY … WITH FILL. */
#include "rewrite/lower/constructs.h"

Query with_fill(Compiler *c, Query query, const Fill *fills, Interpolations interpolations) {
    (void)fills;
    (void)interpolations;
    refuse(c, "WITH FILL is not supported");
    return query;
}
