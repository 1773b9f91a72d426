/* Functions about the server, the query and types, and those that only steer ClickHouse. */
#include "rewrite/lower/lower.h"

static Expr *text(Compiler *c, const char *value) {
    return constant_string(c, str_of(value ? value : ""));
}

static Expr *fold_database(Compiler *c, const Call *call) {
    (void)call;
    return text(c, c->request->database);
}

static Expr *fold_user(Compiler *c, const Call *call) {
    (void)call;
    return text(c, c->request->user);
}

static Expr *fold_query_id(Compiler *c, const Call *call) {
    (void)call;
    return text(c, c->request->query_id);
}

static Expr *fold_uptime(Compiler *c, const Call *call) {
    const RewriteRequest *request = c->request;
    return constant_of(c, call->type,
                       request->started_micros ? (request->now_micros - request->started_micros) / 1000000
                                               : 0);
}

/* A setting's value is typed as a literal of it would be. */
static Expr *setting_value(Compiler *c, const Call *call) {
    size_t index = 0;
    const char *name = arena_cstring(c->arena, call->args[0]->value.bytes);
    if (!settings_find(name, &index))
        return call->count == 2 ? call->args[1] : fail(c, CH_UNKNOWN_SETTING, "Unknown setting '%s'", name);
    SettingInfo setting = settings_describe(c->settings, index);
    Int128 number = 0;
    bool is_whole = int128_parse(str_of(setting.value), &number);
    if (!strcmp(setting.type, "Bool"))
        return constant_of(c, type_of(TYPE_BOOL),
                           is_whole ? number != 0 : !strcasecmp(setting.value, "true"));
    if (is_whole && strstr(setting.type, "Int")) return constant_integer(c, number);
    if (!strcmp(setting.type, "String") || !strcmp(setting.type, "Timezone")) return text(c, setting.value);
    return refuse(c, "getSetting is not supported for '%s': read system.settings", name);
}

/* Lowering has dropped LowCardinality from the arguments by now. */
static const Type *argument_type(const Call *call) {
    return (call->original ? call->original->args : call->args)[0]->type;
}

static Expr *fold_type_name(Compiler *c, const Call *call) {
    if (argument_type(call)->kind == TYPE_UNKNOWN)
        return refuse(c, "toTypeName needs a schema or a type hint");
    Buf name = {0};
    type_write_pretty(&name, argument_type(call), 0);
    return text(c, buf_finish(&name, c->arena));
}

static Expr *fold_default(Compiler *c, const Call *call) {
    return constant_default(c, call->type);
}

static Expr *fold_omitted(Compiler *c, const Call *call) {
    return constant(c, call->type, value_when_omitted(c->arena, call->type));
}

static const Type *named_type(Compiler *c, Call *call) {
    const Type *type = type_parse(c->arena, call->args[0]->value.bytes, c->error);
    return type ? type : failure(c)->type;
}

static Expr *fold_is_nullable(Compiler *c, const Call *call) {
    return constant_integer(c, argument_type(call)->nullable);
}

static Expr *fold_is_constant(Compiler *c, const Call *call) {
    return constant_integer(c, !(call->args[0]->has & HAS_COLUMN));
}

static Expr *fold_variant(Compiler *c, const Call *call) {
    return constant_integer(c, call->function->variant);
}

static const Type *low_cardinality_type(Compiler *c, Call *call) {
    return type_with_low_cardinality(c->arena, call->args[0]->type, true);
}

static Expr *first_argument(Compiler *c, const Call *call) {
    (void)c;
    return call->args[0];
}

static Expr *lower_raise(Compiler *c, const Call *call) {
    return lower_failure(c, call->type, (ErrorCode)call->args[1]->value.integer,
                         arena_cstring(c->arena, call->args[2]->value.bytes), call->args[0]);
}

#define WHOLE (SEES_NULLS | SEES_LOW_CARDINALITY)
#define ABOUT_TYPES (WHOLE | OF_TYPES | LAZY_ARGUMENTS)

const Function server_functions[] = {
    {"version", .means = "'" CLICKHOUSE_VERSION "'"},
    {"revision", .means = "toUInt32(54460)"}, /* of the native protocol */
    {"uptime", .result = "UInt32", .fold = fold_uptime},
    {"getSetting", "const String", .build = setting_value},
    {"getSettingOrDefault", "const String, const Any", .flags = SEES_NULLS, .build = setting_value},
    {"connectionID", .means = "toUInt64(0)"},
    {"currentRoles", .means = "emptyArrayString()"},
    {"currentDatabase", .result = "String", .fold = fold_database},
    {"currentSchemas", "UInt8", .means = "[currentDatabase()]"},
    {"currentUser", .result = "String", .fold = fold_user},
    {"authenticatedUser", .means = "currentUser()"},
    {"queryID", .result = "String", .fold = fold_query_id},
    {"currentQueryID", .means = "queryID()"},
    {"initialQueryID", .means = "queryID()"},
    {"hostName", .means = "'chshift'"},
    {"FQDN", .means = "hostName()"},
    {"displayName", .means = "hostName()"},
    {"shardNum", .means = "toUInt32(0)"},
    {"shardCount", .means = "toUInt32(0)"},

    {"toTypeName", "Any", .result = "String", .flags = ABOUT_TYPES, .fold = fold_type_name},
    {"isNullable", "Any", .result = "UInt8", .flags = ABOUT_TYPES, .fold = fold_is_nullable},
    {"isConstant", "Any", .result = "UInt8", .flags = ABOUT_TYPES, .fold = fold_is_constant},
    {"defaultValueOfArgumentType", "Any", .result = "$0", .flags = ABOUT_TYPES, .fold = fold_omitted},
    {"defaultValueOfTypeName", "const String", .resolve = named_type, .fold = fold_omitted},
    {"toLowCardinality", "Scalar", .flags = WHOLE, .resolve = low_cardinality_type, .fold = first_argument,
     .lower = first_argument},
    {"materialize", "Any", .result = "$0", .flags = WHOLE | NOT_CONSTANT, .lower = first_argument},
    /* A key of grouping sets, as what comes after the grouping sees it. */
    {"__groupedKey", "Any", .result = "$0", .flags = WHOLE | NOT_CONSTANT, .lower = first_argument},
    {"identity", "Any", .result = "$0", .flags = SEES_NULLS, .fold = first_argument, .lower = first_argument},
    {"ignore", "Any...?", .result = "UInt8", .flags = ABOUT_TYPES, .fold = fold_variant},
    {"indexHint", "Any...?", .result = "UInt8", .flags = ABOUT_TYPES, .fold = fold_variant, .variant = 1},
    {"throwIf", "Int|Float, const String = 'Value passed to throwIf is non-zero'", .result = "UInt8",
     .means = "if($0 != 0, __raise(toUInt8($0), 395, $1), 0)"},

    /* For definitions: the default of a value's type; the value as if it were not constant, or not Nullable.
     */
    {"__defaultOf", "Any", .result = "$0", .flags = SEES_NULLS | NO_LOW_CARDINALITY | OF_TYPES,
     .fold = fold_default},
    {"__column", "Any", .result = "$0", .flags = SEES_NULLS | NOT_CONSTANT, .lower = first_argument},
    {"__notNull", "Any", .result = "notNull($0)", .flags = SEES_NULLS | NOT_CONSTANT,
     .lower = first_argument},
    /* $0, where $1 must still shape the rows. */
    {"__beside", "Any, Any", .result = "$0", .flags = SEES_NULLS | LAZY_ARGUMENTS, .lower = first_argument},
    /* An error with this code and message, for any row that reaches it. It has the type of $0. */
    {"__raise", "Any, const Int, const String", .result = "$0", .flags = SEES_NULLS | NOT_CONSTANT,
     .lower = lower_raise},
    /* What lower_failure is made of: a value of the result's type, the whole message, and the witness. */
    {"__fail", "Any, String, Any", .result = "$0", .flags = SEES_NULLS | NOT_CONSTANT},
    {0},
};
