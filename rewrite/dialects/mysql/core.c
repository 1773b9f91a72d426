#include "rewrite/dialects/mysql/mysql.h"
#include "rewrite/functions/function.h"

const Spelling mysql_core_spellings[] = {
    {"__remainder", .sql = "$0 % $1", .strict = true},
    {0},
};
