#include "core/settings.h"

#include <stdlib.h>

#include "core/ascii.h"
#include "core/calendar.h"
#include "core/float_digits.h"
#include "core/number.h"

struct ChangedSetting {
    const ChangedSetting *earlier;
    const char *name, *value; /* a NULL value restored the default */
};

typedef struct {
    const char *name, *type, *initial, *alias_for;
    bool is_obsolete;
} KnownSetting;

static const KnownSetting known_settings[] = {
#define SETTING(...) {__VA_ARGS__},
#include "core/settings/known.def"
};

static const struct {
    unsigned release;
    const char *name, *value;
} older_defaults[] = {
#define BEFORE(...) {__VA_ARGS__},
#include "core/settings/history.def"
};

const Settings default_settings = {
#define FLAG(name, initial) .name = (initial),
#define NUMBER FLAG
#define REAL FLAG
#define TEXT(name, initial, choices) FLAG(name, initial)
#include "core/settings/applied.def"
#undef FLAG
#undef NUMBER
#undef REAL
#undef TEXT
    .server_timezone = "UTC",
};

typedef enum { MEMBER_FLAG, MEMBER_NUMBER, MEMBER_REAL, MEMBER_TEXT } MemberKind;

typedef struct {
    const char *name;
    MemberKind kind;
    size_t offset, size;
    const char *choices;
} Member;

static const Member members[] = {
#define MEMBER(name, kind, choices) \
    {#name, kind, offsetof(Settings, name), sizeof default_settings.name, choices},
#define FLAG(name, initial) MEMBER(name, MEMBER_FLAG, NULL)
#define NUMBER(name, initial) MEMBER(name, MEMBER_NUMBER, NULL)
#define REAL(name, initial) MEMBER(name, MEMBER_REAL, NULL)
#define TEXT(name, initial, choices) MEMBER(name, MEMBER_TEXT, choices)
#include "core/settings/applied.def"
};

static int compare_name(const void *name, const void *setting) {
    return strcmp(name, ((const KnownSetting *)setting)->name);
}

bool settings_find(const char *name, size_t *index) {
    const KnownSetting *found = bsearch(name, known_settings, settings_count(), sizeof *found, compare_name);
    if (found) *index = (size_t)(found - known_settings);
    return found;
}

/* The setting itself, if the name is an alias. */
static const KnownSetting *find_known(const char *name) {
    size_t index;
    if (!settings_find(name, &index)) return NULL;
    const KnownSetting *known = &known_settings[index];
    return *known->alias_for ? find_known(known->alias_for) : known;
}

static const Member *find_member(const KnownSetting *known) {
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (strcmp(members[i].name, known->name) == 0) return &members[i];
    return NULL;
}

static bool is_harmless(const KnownSetting *known) {
    static const struct {
        Str pattern;
        bool is_harmless;
    } rules[] = {
#define HARMLESS(pattern) {{pattern, sizeof(pattern) - 1}, true},
#define SHOWS(pattern) {{pattern, sizeof(pattern) - 1}, false},
#include "core/settings/harmless.def"
    };
    for (size_t i = COUNT_OF(rules); i--;) {
        Str pattern = rules[i].pattern;
        size_t compared = pattern.ptr[pattern.len - 1] == '*' ? pattern.len - 1 : pattern.len + 1;
        if (strncmp(known->name, pattern.ptr, compared) == 0) return rules[i].is_harmless;
    }
    return known->is_obsolete;
}

const char *settings_given(const Settings *settings, const char *name) {
    for (const ChangedSetting *change = settings->changed; change; change = change->earlier)
        if (strcmp(change->name, name) == 0) return change->value;
    return NULL;
}

/* The release that `compatibility` names, as major * 100 + minor; 0 if the text is not a version. */
static unsigned release_of(const char *version) {
    char *dot;
    unsigned long major = strtoul(version, &dot, 10);
    if (*dot != '.' || !is_digit(dot[1]) || version[strspn(version, "0123456789.")]) return 0;
    return (unsigned)(major * 100 + strtoul(dot + 1, NULL, 10));
}

/* The default that `compatibility` restores, or NULL. */
static const char *older_default(const Settings *settings, const KnownSetting *known) {
    const char *version = settings_given(settings, "compatibility"), *value = NULL;
    unsigned release = version ? release_of(version) : 0;
    for (size_t i = 0; release && i < COUNT_OF(older_defaults) && older_defaults[i].release > release; i++)
        if (strcmp(older_defaults[i].name, known->name) == 0) value = older_defaults[i].value;
    if (value && strcmp(known->type, "Bool") == 0) return *value == 't' || *value == '1' ? "1" : "0";
    return value;
}

static const char *current_value(const Settings *settings, const KnownSetting *known) {
    const char *value = settings_given(settings, known->name);
    if (!value && find_member(known)) value = older_default(settings, known);
    return value ? value : known->initial;
}

static const char *flag_text(Str text) {
    if (str_is(text, "1") || str_is_nocase(text, "true")) return "1";
    return str_is(text, "0") || str_is_nocase(text, "false") ? "0" : NULL;
}

/* A whole number, which may end in a unit such as K, Mi or G. */
static const char *number_text(Arena *arena, Str text, bool is_signed) {
    if (flag_text(text)) return flag_text(text);
    static const char units[] = "kMGT";
    bool is_binary = text.len && text.ptr[text.len - 1] == 'i';
    text.len -= is_binary;
    char last = (char)(text.len ? text.ptr[text.len - 1] : '0');
    const char *unit = strchr(units, last == 'K' ? 'k' : last);
    text.len -= unit != NULL;
    Int128 number;
    if ((is_binary && !unit) || !int128_parse(text, &number) || number > UINT64_MAX ||
        number < (is_signed ? INT64_MIN : 0))
        return NULL;
    for (ptrdiff_t i = unit ? unit - units : -1; i >= 0; i--) number *= is_binary ? 1024 : 1000;
    if (number > UINT64_MAX) return NULL;
    Buf digits = {0};
    write_int128(&digits, number);
    return buf_finish(&digits, arena);
}

static bool is_real(const char *text) {
    text += *text == '-';
    return (is_digit(*text) || *text == '.') && !text[strspn(text, "0123456789.eE+-")];
}

static bool is_choice(const char *choices, const char *value) {
    for (const char *at = choices;; at++) {
        size_t length = strcspn(at, "|");
        if (str_is((Str){at, length}, value)) return true;
        at += length;
        if (!*at) return false;
    }
}

/* The value as system.settings shows it, or NULL if the setting cannot take it. */
static const char *checked_value(Arena *arena, const KnownSetting *known, const char *value,
                                 ErrorCode *code) {
    const char *type = known->type;
    const Member *member = find_member(known);
    *code = CH_CANNOT_PARSE_BOOL;
    if (strcmp(type, "Bool") == 0) return flag_text(str_of(value));
    *code = CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED;
    if (is_choice("UInt64|NonZeroUInt64|Milliseconds|Int64|Int32", type))
        return number_text(arena, str_of(value), *type == 'I');
    if (is_choice("Seconds|Float|Double", type) && !is_real(value)) return NULL;
    if (is_choice("BoolAuto|UInt64Auto", type) && flag_text(str_of(value))) return flag_text(str_of(value));
    *code = CH_SIZE_OF_FIXED_STRING_DOESNT_MATCH;
    if (strcmp(type, "Char") == 0 && strlen(value) != 1) return NULL;
    *code = CH_BAD_ARGUMENTS;
    if (strcmp(type, "Timezone") == 0 && *value && !zone_find(value)) return NULL;
    if (strcmp(known->name, "compatibility") == 0 && *value && !release_of(value)) return NULL;
    if (member && member->choices && !is_choice(member->choices, value)) return NULL;
    return arena_cstring(arena, str_of(value));
}

static void store(Settings *settings, const Member *member, const char *value) {
    void *place = (char *)settings + member->offset;
    if (!value) {
        memcpy(place, (const char *)&default_settings + member->offset, member->size);
        return;
    }
    switch (member->kind) {
    case MEMBER_FLAG: *(bool *)place = *value != '0'; break;
    case MEMBER_NUMBER: *(uint64_t *)place = strtoull(value, NULL, 10); break;
    case MEMBER_REAL: *(double *)place = float64_from_digits(value, strlen(value)); break;
    case MEMBER_TEXT: *(const char **)place = value; break;
    }
}

static void refresh(Settings *settings, const KnownSetting *known) {
    const Member *member = known ? find_member(known) : NULL;
    if (!member) return;
    const char *value = settings_given(settings, known->name);
    store(settings, member, value ? value : older_default(settings, known));
}

static bool is_readonly(const Settings *settings, const KnownSetting *known) {
    return settings->readonly == 1 || (settings->readonly > 1 && strcmp(known->name, "readonly") == 0);
}

static bool is_changeable(const KnownSetting *known) {
    return find_member(known) || is_harmless(known) || strcmp(known->name, "compatibility") == 0;
}

bool settings_apply(Settings *settings, Arena *arena, const SettingChange *change, Error *error) {
    const KnownSetting *known = find_known(change->name);
    if (!known)
        return error_set_at(error, change->position, CH_UNKNOWN_SETTING, "Unknown setting '%s'",
                            change->name);
    ErrorCode code;
    const char *value = change->value ? checked_value(arena, known, change->value, &code) : NULL;
    if (change->value && !value)
        return error_set_at(error, change->position, code, "Setting '%s' cannot have the value '%s'",
                            change->name, change->value);
    const char *wanted = value ? value : known->initial;
    /* A GET request is made read-only without a change, so that its setting is read from the member. */
    bool is_same = strcmp(known->name, "readonly") == 0 ? strtoull(wanted, NULL, 10) == settings->readonly
                                                        : strcmp(wanted, current_value(settings, known)) == 0;
    if (!is_same && is_readonly(settings, known))
        return error_set_at(error, change->position, CH_READONLY,
                            "Cannot modify '%s' setting in readonly mode", change->name);
    if (!is_same && !is_changeable(known))
        return error_set_at(error, change->position, CH_NOT_IMPLEMENTED,
                            "chshift does not apply the setting '%s', which could change the answer. "
                            "Leave it at its default, '%s'",
                            change->name, known->initial);
    ChangedSetting changed = {settings->changed, known->name, value};
    settings->changed = arena_copy(arena, &changed, sizeof changed);
    refresh(settings, known);
    if (strcmp(known->name, "compatibility") == 0)
        for (size_t i = 0; i < COUNT_OF(older_defaults); i++)
            refresh(settings, find_known(older_defaults[i].name));
    return true;
}

static bool has_change(const ChangedSetting *changes, const char *name) {
    while (changes && changes->name != name) changes = changes->earlier;
    return changes;
}

/* Only the latest change of each setting is kept, so that a long session does not grow. */
void settings_move_to(Settings *settings, Arena *arena) {
    const ChangedSetting *kept = NULL;
    for (const ChangedSetting *change = settings->changed; change; change = change->earlier) {
        if (has_change(kept, change->name)) continue;
        ChangedSetting copy = {kept, change->name,
                               change->value ? arena_cstring(arena, str_of(change->value)) : NULL};
        kept = arena_copy(arena, &copy, sizeof copy);
        const Member *member = find_member(find_known(copy.name));
        if (member && member->kind == MEMBER_TEXT && copy.value) store(settings, member, copy.value);
    }
    settings->changed = kept;
}

const char *settings_zone(const Settings *settings) {
    return *settings->session_timezone ? settings->session_timezone : settings->server_timezone;
}

size_t settings_count(void) {
    return COUNT_OF(known_settings);
}

SettingInfo settings_describe(const Settings *settings, size_t index) {
    const KnownSetting *listed = &known_settings[index], *known = find_known(listed->name);
    const char *value = current_value(settings, known);
    SettingUse use = !is_changeable(known)                       ? SETTING_REFUSED
                     : is_harmless(known) && !find_member(known) ? SETTING_HARMLESS
                                                                 : SETTING_APPLIED;
    return (SettingInfo){listed->name,
                         listed->type,
                         value,
                         listed->initial,
                         listed->alias_for,
                         value != known->initial,
                         is_readonly(settings, known),
                         listed->is_obsolete,
                         use};
}
