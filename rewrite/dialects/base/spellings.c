#include "rewrite/dialects/base/spellings.h"

const Spelling standard_spellings[] = {
    {"not", .sql = "NOT $0:bool", .held = HELD_BOOL, .strict = true},

    {"__countRows", .sql = "count(*)", .held = HELD_INT64},
    {"__countValues", .sql = "count($0:raw)", .held = HELD_INT64, .strict = true},
    {"__countDistinct", .sql = "count(DISTINCT $0:raw)", .held = HELD_INT64, .strict = true},
    {"__sum", .sql = "sum($0)", .strict = true},
    {"__grouping", "Scalar", .sql = "grouping($0:raw)"},

    {"row_number", .sql = "row_number()", .held = HELD_INT64},
    {"rank", .sql = "rank()", .held = HELD_INT64},
    {"denseRank", .sql = "dense_rank()", .held = HELD_INT64},
    {"percentRank", .sql = "percent_rank()"},
    {"cume_dist", .sql = "cume_dist()"},
    {"ntile", .sql = "ntile($0:int)"},
    {"__lag", .sql = "lag($0:element, $1:int, $2:element)", .element = true},
    {"__lead", .sql = "lead($0:element, $1:int, $2:element)", .element = true},
    {"__firstValue", .sql = "first_value($0:element)", .element = true},
    {"__lastValue", .sql = "last_value($0:element)", .element = true},
    {0},
};
