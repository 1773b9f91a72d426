/* Bitmaps. One is the state of groupBitmap: an array of distinct integers, in the order in which they came.
 */
#include "rewrite/lower/lower.h"

static const Type *bitmap_type(Compiler *c, Call *call) {
    const Type *element = call->args[0]->type->items[0];
    if (element->nullable || element->kind == TYPE_NOTHING || type_width(element) > 8)
        return fail_arguments(c, call)->type;
    return type_state(c->arena, "groupBitmap", 1, &element);
}

static Expr *lower_bitmap(Compiler *c, const Call *call) {
    return from_parts(c, call->type, call->args);
}

/* The state of groupBitmapOr or groupBitmapAnd is a bitmap too. It holds those that it was given. */
static bool holds_bitmaps(const Type *state) {
    return !strcmp(state->function, "groupBitmapOr") || !strcmp(state->function, "groupBitmapAnd");
}

static const Type *members_type(Compiler *c, Call *call) {
    const Type *members = NULL;
    for (size_t i = 0; i < call->count; i++) {
        const Type *state = call->args[i]->type;
        while (holds_bitmaps(state)) state = state->arguments->items[0];
        if (strcmp(state->function, "groupBitmap") != 0 || state->arguments->items[0]->nullable)
            return refuse(c, "A bitmap must be a state of groupBitmap, and not %s", name_of_type(c, state))
                ->type;
        if (members && !type_equal(members, state->items[0])) return fail_arguments(c, call)->type;
        members = state->items[0];
    }
    return members;
}

static Expr *lower_members(Compiler *c, const Call *call) {
    const Type *state = call->args[0]->type;
    Expr *held = member_of(c, call->args[0], 0);
    if (!holds_bitmaps(state)) return held;
    Expr *all = DEFINE(c, "__flattenOnce(arrayMap(bitmap -> __bitmapMembers(bitmap), $0))", held);
    if (!strcmp(state->function, "groupBitmapOr")) return CALL(c, "__distinct", all);
    return DEFINE(c, "arrayFilter((x, n) -> n = length($1), $0, arrayEnumerateUniq($0))", all, held);
}

/* ClickHouse counts a bitmap's members in their own type. */
static const Type *member_type(Compiler *c, Call *call) {
    const Type *members = members_type(c, call);
    return failed(c) ? members : members->items[0];
}

#define OWN "__bitmapMembers($0)"
#define LEFT "__bitmapMembers($0, $1)"
#define RIGHT "__bitmapMembers($1)"
/* A member of both comes twice in a concatenation. That is found by sorting, where `has` would compare pairs.
 */
#define KEPT(condition, both) \
    "arrayFilter((x, n, i) -> " condition ", " both \
    " AS both, arrayEnumerateUniq(both), arrayEnumerate(both))"
#define LEFT_LAST "arrayConcat(" RIGHT ", " LEFT ")"
/* ClickHouse keeps up to 32 members as a plain list. More are sorted, and so is what is left of them. */
#define IS_LARGE(members) "length(" members ") > 32"
#define SORTED_IF(condition, members) \
    "if(" condition ", arraySort(x -> toUInt64(x), " members " AS kept), kept)"
#define UNITED "arrayUniq(arrayConcat(" LEFT ", " RIGHT "))"
#define COMBINED(name, members, size) \
    {name, "State, State", .means = "__bitmap(" members ")"}, { \
        name "Cardinality", "State, State", .result = "UInt64", .means = (size) \
    }
#define ALL "__flattenOnce(groupArray(" OWN "))"
#define COUNTED(name, size) \
    { \
        name, "State", .means = "CAST(" size ", toTypeName(" OWN "[1]))", .flags = AGGREGATE, \
                       .resolve = member_type \
    }

const Function bitmaps_functions[] = {
    {"bitmapBuild", "Array(Int)", .means = "__bitmap(__distinct($0))"},
    {"bitmapToArray", "State", .means = SORTED_IF(IS_LARGE(OWN), OWN)},
    {"bitmapCardinality", "State", .result = "UInt64", .means = "length(" OWN ")"},
    {"bitmapContains", "State, UInt", .result = "UInt8",
     .means =
         "has(" OWN ", CAST($1, toTypeName(" OWN "[1])) AS member) AND reinterpretAsUInt64(member) = $1"},
    {"bitmapHasAny", "State, State", .result = "UInt8", .means = "bitmapAndCardinality($0, $1) > 0"},
    {"bitmapHasAll", "State, State", .result = "UInt8", .means = UNITED " = length(" OWN ")"},
    COMBINED(
        "bitmapAnd",
        SORTED_IF(IS_LARGE(OWN) " AND " IS_LARGE(RIGHT),
                  KEPT("n = 2", "if(" IS_LARGE(OWN) ", arrayConcat(" LEFT ", " RIGHT "), " LEFT_LAST ")")),
        "length(" OWN ") + length(" RIGHT ") - " UNITED),
    COMBINED("bitmapOr", "__distinct(arrayConcat(" LEFT ", " RIGHT "))", UNITED),
    COMBINED("bitmapAndnot", SORTED_IF(IS_LARGE(OWN), KEPT("n = 1 AND i > length(" RIGHT ")", LEFT_LAST)),
             UNITED " - length(" RIGHT ")"),
    COMBINED("bitmapXor",
             "arraySort(x -> toUInt64(x), arrayFilter((x, first, last) -> first + last = 2, " LEFT_LAST
             " AS both, "
             "arrayEnumerateUniq(both), arrayReverse(arrayEnumerateUniq(arrayReverse(both)))))",
             "2 * " UNITED " - length(" OWN ") - length(" RIGHT ")"),
    COUNTED("groupBitmapOr", "arrayUniq(" ALL ")"),
    COUNTED("groupBitmapAnd", "countEqual(arrayEnumerateUniq(" ALL "), count())"),
    COUNTED("groupBitmapXor", "arraySum(n -> if(n % 2, 1, -1), arrayEnumerateUniq(" ALL "))"),

    {"__bitmap", "Array(Int)", .resolve = bitmap_type, .lower = lower_bitmap},
    /* Those of the first. Any others must be of its type. */
    {"__bitmapMembers", "State...", .resolve = members_type, .lower = lower_members},
    {0},
};
