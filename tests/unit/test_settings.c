#include "core/settings.h"
#include "tests/unit/unit.h"

static int apply(Settings *settings, const char *name, const char *value) {
    Error error = {0};
    return settings_apply(settings, &test_arena, &(SettingChange){name, value}, &error) ? 0 : (int)error.code;
}

static SettingInfo describe(const Settings *settings, const char *name) {
    size_t index;
    ck_assert_msg(settings_find(name, &index), "ClickHouse has no setting %s", name);
    return settings_describe(settings, index);
}

static const struct {
    const char *name, *value;
    ErrorCode code;
} changes[] = {
    {"max_threads", "4"},
    {"insert_distributed_sync", "1"},
    {"max_memory_usage", "10Gi"},
    {"dialect", "clickhouse"},
    {"dialect", "kusto", CH_NOT_IMPLEMENTED},
    {"distributed_group_by_no_merge", "1", CH_NOT_IMPLEMENTED},
    {"no_such_setting", "1", CH_UNKNOWN_SETTING},
    {"final", "maybe", CH_CANNOT_PARSE_BOOL},
    {"limit", "ten", CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED},
    {"session_timezone", "Mars/Olympus", CH_BAD_ARGUMENTS},
    {"union_default_mode", "SOME", CH_BAD_ARGUMENTS},
};

START_TEST(a_change_is_applied_harmless_or_refused) {
    Settings settings = default_settings;
    ck_assert_int_eq(apply(&settings, changes[_i].name, changes[_i].value), changes[_i].code);
}
END_TEST

START_TEST(applied_flags_start_at_clickhouses_defaults) {
#define FLAG(name, initial) \
    ck_assert_msg(*describe(&default_settings, #name).value - '0' == (initial), #name);
#define NUMBER(name, initial) describe(&default_settings, #name);
#define REAL NUMBER
#define TEXT(name, initial, choices) NUMBER(name, initial)
#include "core/settings/applied.def"
}
END_TEST

START_TEST(readonly_forbids_only_real_changes) {
    Settings settings = default_settings;
    ck_assert_int_eq(apply(&settings, "readonly", "2"), 0);
    ck_assert_int_eq(apply(&settings, "limit", "5"), 0);
    ck_assert_int_eq(apply(&settings, "readonly", "0"), CH_READONLY);
    settings.readonly = 1;
    ck_assert_int_eq(apply(&settings, "limit", "5"), 0);
    ck_assert_int_eq(apply(&settings, "limit", NULL), CH_READONLY);
}
END_TEST

START_TEST(compatibility_restores_defaults_that_were_not_set) {
    Settings settings = default_settings;
    ck_assert_int_eq(apply(&settings, "date_time_input_format", "best_effort_us"), 0);
    ck_assert_int_eq(apply(&settings, "compatibility", "24.8"), 0);
    ck_assert(settings.output_format_json_quote_64bit_integers);
    ck_assert_str_eq(settings.date_time_input_format, "best_effort_us");
    ck_assert_int_eq(apply(&settings, "compatibility", ""), 0);
    ck_assert(!settings.output_format_json_quote_64bit_integers);
}
END_TEST

START_TEST(moved_settings_outlive_their_first_arena) {
    Settings settings = default_settings;
    Arena first = {0};
    Error error = {0};
    ck_assert(settings_apply(&settings, &first, &(SettingChange){"session_timezone", "Asia/Tokyo"}, &error));
    ck_assert(settings_apply(&settings, &first, &(SettingChange){"max_threads", "3"}, &error));
    settings_move_to(&settings, &test_arena);
    arena_free(&first);
    ck_assert_str_eq(settings_zone(&settings), "Asia/Tokyo");
    ck_assert_str_eq(describe(&settings, "max_threads").value, "3");
}
END_TEST

UNIT_MAIN("settings") {
    ADD_TABLE_TEST(a_change_is_applied_harmless_or_refused, changes);
    ADD_TEST(applied_flags_start_at_clickhouses_defaults);
    ADD_TEST(readonly_forbids_only_real_changes);
    ADD_TEST(compatibility_restores_defaults_that_were_not_set);
    ADD_TEST(moved_settings_outlive_their_first_arena);
}
