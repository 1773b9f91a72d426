#include "rewrite/functions/quirks.h"

#define JSON_OF_ARRAYS \
    "JSONExtractArrayRaw JSONExtractKeys JSONExtractKeysAndValues JSONExtractKeysAndValuesRaw"
#define JSON_OF_SCALARS \
    "isValidJSON JSONHas JSONKey JSONLength JSONType JSONExtract JSONExtractBool JSONExtractFloat " \
    "JSONExtractInt JSONExtractRaw JSONExtractString JSONExtractUInt"
#define SEARCH_BENEATH_NULL(name, container) \
    { name, "Column(" container "), Column(Nullable(VarString))", .means = name "($0, assumeNotNull($1))" }
#define STRINGS "Array(NotNull(VarString))"
#define FORMAT_SECONDS(name, formatter) \
    {name, "Int64|UInt64, const String, Zone?", \
     .means = formatter "(toDateTime64(__required($0, $0 BETWEEN -2208902400 AND 10413705599, 48, " \
                        "'A time outside the years 1900 to 2299 is not supported'), 0), $1, $2)"}, \
    { \
        name, "Int8|Int16|Int32, const String, Zone?", .means = name "(toUInt32($0), $1, $2)" \
    }

const Quirk quirks[] = {
    /* ---- Other answers ---- */

    /* Among strings, a NULL is looked for as the empty string that is stored in its place. */
    SEARCH_BENEATH_NULL("has", STRINGS),
    SEARCH_BENEATH_NULL("indexOf", STRINGS),
    SEARCH_BENEATH_NULL("countEqual", STRINGS),
    {"has", "Column(Map), Column(Nullable(VarString))", .means = "has($0, assumeNotNull($1))"},
    {"mapContainsKey", "Column(Map), Column(Nullable(VarString))", .means = "has($0, assumeNotNull($1))"},
    {"mapContainsValue", "Column(Map), Column(Nullable(VarString))",
     .means = "has(mapValues($0), if(isNullable(mapValues($0)[1]), $1, assumeNotNull($1)))"},
    FORMAT_SECONDS("fromUnixTimestamp", "formatDateTime"),
    FORMAT_SECONDS("fromUnixTimestampInJodaSyntax", "formatDateTimeInJodaSyntax"),

    {"toBool", "Nullable(Nothing)", .means = "CAST($0, 'Nullable(Bool)')"},

    /* ---- Refused ---- */

    {"has indexOf countEqual", "Array(LowCardinality(NotNull(Any))), Nothing",
     .refusal = "takes NULL for the default value"},
    {"min max groupArrayIntersect", "Array(Nullable(Any))",
     .refusal = "orders and matches these NULLs in its own way"},
    {"min", "Tuple(Nullable(Any))", .refusal = "orders these NULLs in two ways"},
    {"argMin argAndMin", "Any, Tuple(Nullable(Any))", .refusal = "orders these NULLs in two ways"},
    {"argMin argMax argAndMin argAndMax", "Any, Array(Nullable(Any))",
     .refusal = "orders these NULLs in its own way"},
    {"sumMappedArrays minMappedArrays maxMappedArrays sumMapWithOverflow", "Array(Nullable(Any)), Any...",
     .refusal = "orders a NULL key in its own way"},
    {"simpleLinearRegression", "Nullable(Any), Any", .refusal = "gives a Nullable Tuple"},
    {"simpleLinearRegression", "Any, Nullable(Any)", .refusal = "gives a Nullable Tuple"},
    {"arrayUnion", "Array(NotNull(Bool)), Array(NotNull(UInt8))", .refusal = "keeps several kinds of true"},
    {"round roundBankers floor ceil trunc", "Bool, Any", .refusal = "keeps several kinds of true"},
    {"visibleWidth", "Nullable(Any)", .refusal = "measures the text of a NULL"},
    {"toDateTime toDateTime32 fromUnixTimestamp fromUnixTimestampInJodaSyntax toDecimal32OrDefault "
     "toDecimal64OrDefault",
     "Wide, Any...?", .refusal = "converts a wide integer in its own way"},

    /* ---- Rejected ---- */

    {"monthName", "Date32"},
    {"toMonday toStartOfMonth toStartOfQuarter toStartOfYear toStartOfISOYear toLastDayOfMonth",
     "AnyDate, String"},
    {"toStartOfWeek toLastDayOfWeek", "AnyDate, Any, String"},
    {"toStartOfWeek toLastDayOfWeek toDayOfWeek toWeek toYearWeek", "Any, UInt16|UInt32|UInt64, Any?"},
    {JSON_OF_SCALARS, "LowCardinality(Nullable(Any)), Any...?"},
    {JSON_OF_ARRAYS, "Nullable(String), Any...?"},
    {"intHash32 intHash64 isFinite isInfinite isNaN", "Wide"},
    {"arrayElement", "Array, Wide"},
    {"plus minus multiply divide", "Wide, Float"},
    {"plus minus multiply divide", "Float, Wide"},
    {"intDivOrNull", "Decimal, Any"},
    {"intDivOrNull", "Any, Decimal"},
    {"L1Norm L2Norm L2SquaredNorm LinfNorm", "Array(Nullable(Any))"},
    {0},
};
