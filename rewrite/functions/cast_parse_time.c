/* Reading dates and times from a column of text. */
#include "rewrite/functions/calendar.h"

Expr *parse_temporal(Compiler *c, Expr *text, const Type *type, const char *zone, const char *mode) {
    return refuse(c, "Reading %s (%s, %s) from a column of %s is not supported", name_of_type(c, type), zone,
                  mode, name_of_type(c, text->type));
}
