/* What the files of the printer share. */
#pragma once

#include "rewrite/syntax/build.h"
#include "rewrite/syntax/print.h"
#include "rewrite/syntax/quote.h"

typedef struct {
    Arena *arena;
    Buf out;
    PrintStyle style;
    unsigned indent;
    NameList named_queries; /* in scope: these are not tables */
} Printer;

static inline void put(Printer *p, const char *text) {
    buf_text(&p->out, text);
}

void put_break(Printer *p);      /* a new line, or a space */
void put_soft_break(Printer *p); /* a new line, or nothing */
void put_names(Printer *p, NameList names, const char *separator);
void put_expression(Printer *p, const Ast *ast);
void put_list(Printer *p, AstList list);
void put_after(Printer *p, const char *keywords, const Ast *ast);  /* both, if there is a tree */
void put_clause(Printer *p, const char *keywords, const Ast *ast); /* the same on a line of its own */
void put_window(Printer *p, const AstWindow *window);
void put_order(Printer *p, const AstOrder *order);
void put_query(Printer *p, const AstQuery *query);
void put_subquery(Printer *p, const AstQuery *query);
void put_table_name(Printer *p, const char *database, const char *name);
void put_settings(Printer *p, SettingChanges settings);
