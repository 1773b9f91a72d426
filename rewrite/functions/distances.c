/* How far apart strings are. */
#include "rewrite/functions/text.h"

#define TWO_STRINGS "VarString, VarString"

const Function distances_functions[] = {
    /* A primitive: the fewest insertions, deletions and substitutions of elements. */
    {"__editDistance", "Array(String), Array(String)", .result = "UInt64", .range = LENGTHS},

    {"__eachByte", "String", .result = "Array(String)", .means = "extractAll(hex($0), '..')"},
    {"__eachCharacter", "String", .result = "Array(String)", .means = "extractAll($0, '.')"},
    {"__jaccard", "Array(String), Array(String)", .result = "Float64",
     .means = "if(empty($0) OR empty($1), 0.0, arrayCount(x -> has($1, x), arrayDistinct($0)) / "
              "arrayUniq(arrayConcat($0, $1)))"},

    {"editDistance", TWO_STRINGS, .result = "UInt64",
     .means = "__editDistance(__eachByte($0), __eachByte($1))"},
    /* Beside an empty string, ClickHouse counts the other's bytes. */
    {"editDistanceUTF8", TWO_STRINGS, .result = "UInt64",
     .means = "if($0 = '' OR $1 = '', length($0) + length($1), __editDistance(__eachCharacter($0), "
              "__eachCharacter($1)))"},
    {"byteHammingDistance", TWO_STRINGS, .result = "UInt64",
     .means = "arrayCount(i -> __bytes($0, i + 1, 1) != __bytes($1, i + 1, 1), range(greatest(length($0), "
              "length($1))))"},
    {"stringJaccardIndex", TWO_STRINGS, .result = "Float64",
     .means = "__jaccard(__eachByte($0), __eachByte($1))"},
    {"stringJaccardIndexUTF8", TWO_STRINGS, .result = "Float64",
     .means = "__jaccard(__eachCharacter($0), __eachCharacter($1))"},
    {"stringBytesUniq", "VarString", .result = "UInt16", .means = "arrayUniq(__eachByte($0))"},
    {0},
};
