/* A relation whose rows the proxy knows, written as a query so that the backend can filter and join it. */
#pragma once

#include "rewrite/statements/planner.h"

typedef struct {
    Planner *planner;
    const Type *structure;   /* a named Tuple */
    VEC(const char **) rows; /* a literal for each column; NULL for its type's default */
} Listing;

Listing listing_new(Planner *pl, const char *structure); /* "name String, position UInt64" */
void listing_add_row(Listing *listing);
/* These fill the last row. A NULL text leaves the default. */
void listing_text(Listing *listing, const char *column, const char *text);
void listing_number(Listing *listing, const char *column, uint64_t number);
void listing_literal(Listing *listing, const char *column, const char *literal);

/* The query. With `wanted`, it has only the columns that are marked there. */
const char *listing_query(const Listing *listing, const bool *wanted);
MUST_CHECK bool plan_listing(const Listing *listing); /* makes it the statement's result */
