#include <getopt.h>
#include <stdio.h>

#include "daemon/catalog_store.h"
#include "daemon/commands/commands.h"
#include "daemon/log.h"
#include "daemon/place.h"
#include "daemon/sessions.h"

static const char usage[] =
    "Usage: chshift rewrite --dialect NAME [OPTION]... [FILE]\n"
    "Translates the ClickHouse statements in FILE, or on standard input. It goes on after a refusal, and\n"
    "then exits with 1.\n\n"
    "  --dialect NAME              " DIALECT_NAMES "\n"
    "  --server-version X.Y[.Z]    the backend's version (default: the oldest supported)\n"
    "  --schema FILE               ClickHouse DDL of the tables; may be repeated\n"
    "  --database NAME             the current database, in the schema too (default: default)\n"
    "  --type [TABLE.]COLUMN=TYPE  a column's ClickHouse type; may be repeated\n"
    "  --param NAME=VALUE          the value of {NAME:Type}; may be repeated\n"
    "  --json                      print a line of JSON for each statement\n";

static const struct option options[] = {
    {"dialect", required_argument, NULL, 'd'},
    {"server-version", required_argument, NULL, 'v'},
    {"schema", required_argument, NULL, 's'},
    {"database", required_argument, NULL, 'b'},
    {"type", required_argument, NULL, 't'},
    {"param", required_argument, NULL, 'p'},
    {"json", no_argument, NULL, 'j'},
    {"help", no_argument, NULL, 'h'},
    {0},
};

typedef struct {
    Arena arena;
    const Dialect *dialect;
    unsigned backend_version;
    SchemaFiles schema;
    TypeHints hints;
    QueryParameters parameters;
    const char *database, *path;
    bool as_json;

    Str script;
    Catalog *catalog;
    Rewriter *rewriter;
    Session session; /* a SET or USE holds for the statements after it */
    size_t counted_bytes, counted_lines;
} Translation;

/* ---- Options ---- */

static bool read_version(const char *text, unsigned *version) {
    *version = 0;
    for (unsigned weight = 10000; weight; weight /= 100) {
        char *end;
        unsigned long part = strtoul(text, &end, 10);
        if (end == text || part > 99) return false;
        *version += (unsigned)part * weight;
        if (*end != '.') return !*end;
        text = end + 1;
    }
    return false;
}

static bool take_option(Translation *translation, int option, const char *value, Error *error) {
    Arena *arena = &translation->arena;
    const char *equals = strchr(value, '=');
    const char *name = equals ? arena_cstring(arena, (Str){value, (size_t)(equals - value)}) : NULL;
    SchemaFile file = {value};
    switch (option) {
    case 'd':
        translation->dialect = dialect_find(value);
        return translation->dialect || error_set(error, CH_BAD_ARGUMENTS, "unknown dialect `%s`", value);
    case 'v':
        return read_version(value, &translation->backend_version) ||
               error_set(error, CH_BAD_ARGUMENTS, "--server-version takes a version such as 3.3");
    case 's':
        if (!read_text_file(arena, value, &file.text, error)) return false;
        vec_push(arena, &translation->schema, file);
        return true;
    case 't':
        if (!name) return error_set(error, CH_BAD_ARGUMENTS, "--type takes COLUMN=TYPE");
        vec_push(arena, &translation->hints, (TypeHint){name, equals + 1});
        return true;
    case 'p':
        if (!name) return error_set(error, CH_BAD_ARGUMENTS, "--param takes NAME=VALUE");
        parameters_set(arena, &translation->parameters, name, str_of(equals + 1));
        return true;
    case 'b': translation->database = value; return true;
    case 'j': translation->as_json = true; return true;
    default: return error_set(error, CH_BAD_ARGUMENTS, "`chshift rewrite --help` lists the options");
    }
}

/* ---- Output ---- */

static void write_plan_as_json(Buf *out, const Plan *plan, Arena *arena) {
    buf_text(out, "{\"sql\": [");
    vec_each (step, plan->steps) {
        if (!step->sql) continue;
        if (out->data[out->len - 1] != '[') buf_text(out, ", ");
        write_json_text(out, str_of(step->sql));
    }
    buf_text(out, "], \"columns\": [");
    vec_each (field, plan->header) {
        buf_text(out, field == plan->header.items ? "{\"name\": " : ", {\"name\": ");
        write_json_text(out, str_of(field->name));
        buf_text(out, ", \"type\": ");
        write_json_text(out, str_of(type_name(arena, field->type)));
        buf_byte(out, '}');
    }
    buf_text(out, "]}\n");
}

static void write_plan(Buf *out, const Plan *plan, bool is_first) {
    if (!is_first && plan->steps.count) buf_byte(out, '\n');
    vec_each (step, plan->steps)
        if (step->sql) buf_printf(out, "%s;\n", step->sql);
}

/* Counts lines from the previous refusal on, so that a long script is not read again for each. */
static Place place_in_script(Translation *translation, Str statement, Position position) {
    Str rest = {translation->script.ptr + translation->counted_bytes,
                translation->script.len - translation->counted_bytes};
    Place place = place_of(rest, (Position)(statement.ptr - rest.ptr) + (position ? position : 1));
    place.line += translation->counted_lines;
    translation->counted_lines = place.line - 1;
    translation->counted_bytes = (size_t)(place.line_text.ptr - translation->script.ptr);
    return place;
}

/* The line, or a window of a long one, and a caret beneath it. */
static void write_excerpt(Buf *out, Place place) {
    enum { CONTEXT = 80 };
    const char *line = place.line_text.ptr;
    size_t from = place.offset_in_line > CONTEXT ? place.offset_in_line - CONTEXT : 0;
    size_t to = place.line_text.len > place.offset_in_line + CONTEXT ? place.offset_in_line + CONTEXT
                                                                     : place.line_text.len;
    while (from && (line[from] & 0xc0) == 0x80) from--;
    while (to < place.line_text.len && (line[to] & 0xc0) == 0x80) to++;
    buf_text(out, "    ");
    for (size_t i = from; i < to; i++) buf_byte(out, (char)((unsigned char)line[i] < ' ' ? ' ' : line[i]));
    buf_text(out, "\n    ");
    for (size_t i = from; i < place.offset_in_line; i++)
        if ((line[i] & 0xc0) != 0x80) buf_byte(out, ' ');
    buf_text(out, "^\n");
}

static void write_refusal(Buf *out, Translation *translation, Str statement, const Error *error) {
    Place place = place_in_script(translation, statement, error->position);
    if (translation->as_json) {
        buf_printf(out, "{\"error\": {\"code\": %d, \"message\": ", error->code);
        write_json_text(out, str_of(error->message));
        buf_printf(out, ", \"line\": %zu, \"column\": %zu}}\n", place.line, place.column);
        return;
    }
    buf_printf(out, "%s:%zu:%zu: %s (%s, code %d)\n",
               strcmp(translation->path, "-") == 0 ? "<stdin>" : translation->path, place.line, place.column,
               error->message, error_code_name(error->code), error->code);
    write_excerpt(out, place);
}

/* ---- Translating ---- */

static bool translate(Translation *translation, Str statement, bool is_first) {
    Arena arena = {0};
    Error error = {0};
    Buf out = {0};
    RewriteRequest request =
        standalone_request(statement, translation->catalog, translation->session.database);
    request.settings = &translation->session.settings;
    request.parameters = session_parameters(&translation->session, &arena, translation->parameters);
    request.backend_version = translation->backend_version;
    request.pretty = !translation->as_json;
    const Plan *plan = rewrite_standalone(translation->rewriter, &request, &arena, &error);
    if (plan && translation->as_json)
        write_plan_as_json(&out, plan, &arena);
    else if (plan)
        write_plan(&out, plan, is_first);
    if (!plan || !session_apply(&translation->session, plan, &error)) {
        out.len = 0;
        write_refusal(&out, translation, statement, &error);
        fflush(stdout);
    }
    fwrite(buf_view(&out).ptr, 1, out.len, error.code && !translation->as_json ? stderr : stdout);
    buf_free(&out);
    arena_free(&arena);
    return !error.code;
}

static int translate_script(Translation *translation, Error *error) {
    if (!read_text_file(&translation->arena, translation->path, &translation->script, error))
        return EXIT_USAGE;
    translation->catalog =
        catalog_from_sources(translation->dialect, !translation->schema.count, translation->database,
                             &translation->schema, &translation->hints, error);
    if (!translation->catalog || !catalog_finish(translation->catalog, error)) return EXIT_USAGE;
    translation->rewriter = rewriter_new(translation->dialect);
    User nobody = {"", .settings = default_settings};
    session_init(&translation->session, &nobody, translation->database);
    int status = EXIT_SUCCESS;
    Str rest = translation->script, statement;
    for (bool is_first = true; next_statement(&rest, &statement); is_first = false)
        if (!translate(translation, statement, is_first)) status = EXIT_FAILURE;
    session_free(&translation->session);
    rewriter_free(translation->rewriter);
    return status;
}

int command_rewrite(int argc, char **argv) {
    Translation translation = {.database = "default"};
    Error error = {0};
    int option, status = EXIT_USAGE;
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread runs */
    while ((option = getopt_long(argc, argv, "h", options, NULL)) != -1 && option != 'h')
        if (!take_option(&translation, option, optarg ? optarg : "", &error)) break;
    translation.path = optind < argc ? argv[optind] : "-";
    if (option == 'h') {
        fputs(usage, stdout);
        status = EXIT_SUCCESS;
    } else if (!translation.dialect || optind + 1 < argc) {
        error_set(&error, CH_BAD_ARGUMENTS,
                  "rewrite needs --dialect " DIALECT_NAMES ", and at most one file");
    } else if (!error.code) {
        status = translate_script(&translation, &error);
    }
    if (error.code) fprintf(stderr, "chshift: %s\n", error.message);
    if (translation.catalog) catalog_free(translation.catalog);
    arena_free(&translation.arena);
    return status;
}
