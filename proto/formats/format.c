#include "proto/formats/reader.h"
#include "proto/formats/writer.h"

#define PLAIN "text/plain; charset=UTF-8"
#define TABS "text/tab-separated-values; charset=UTF-8"
#define CSV "text/csv; charset=UTF-8; header="
#define JSON "application/json; charset=UTF-8"
#define JSON_LINES "application/x-ndjson; charset=UTF-8"
#define BINARY "application/octet-stream"

// clang-format off
#define WITH_HEADERS(name, content_type, writer, reader, traits) \
    {name, content_type, writer, reader, traits}, \
    {name "WithNames", content_type, writer, reader, (traits) | WITH_NAMES}, \
    {name "WithNamesAndTypes", content_type, writer, reader, (traits) | WITH_NAMES | WITH_TYPES}

#define PRETTY(name, traits) \
    {name, PLAIN, &pretty_writer, NULL, traits}, \
    {name "MonoBlock", PLAIN, &pretty_writer, NULL, traits}, \
    {name "NoEscapes", PLAIN, &pretty_writer, NULL, (traits) | NO_COLOR}, \
    {name "NoEscapesMonoBlock", PLAIN, &pretty_writer, NULL, (traits) | NO_COLOR}
// clang-format on

static const Format formats[] = {
    WITH_HEADERS("TabSeparated", TABS, &tsv_writer, &tsv_reader, 0),
    WITH_HEADERS("TSV", TABS, &tsv_writer, &tsv_reader, 0),
    {"JSON", JSON, &json_document_writer, &json_document_reader},
    {"Native", BINARY, &native_writer, &native_reader},
    {"JSONEachRow", JSON_LINES, &json_lines_writer, &json_lines_reader},
    {"Values", PLAIN, &values_writer, &values_reader},
    {"CSV", CSV "absent", &csv_writer, &csv_reader},
    {"CSVWithNames", CSV "present", &csv_writer, &csv_reader, WITH_NAMES},
    {"CSVWithNamesAndTypes", CSV "present", &csv_writer, &csv_reader, WITH_NAMES | WITH_TYPES},
    WITH_HEADERS("RowBinary", BINARY, &row_binary_writer, &row_binary_reader, 0),
    {"RowBinaryWithDefaults", BINARY, NULL, &row_binary_reader, WITH_DEFAULTS},
    {"RowBinaryWithNamesAndTypesAndDefaults", BINARY, NULL, &row_binary_reader,
     WITH_NAMES | WITH_TYPES | WITH_DEFAULTS},
    WITH_HEADERS("TabSeparatedRaw", TABS, &tsv_writer, &tsv_reader, AS_RAW),
    WITH_HEADERS("TSVRaw", TABS, &tsv_writer, &tsv_reader, AS_RAW),
    WITH_HEADERS("Raw", TABS, &tsv_writer, &tsv_reader, AS_RAW),
    {"TSKV", TABS, &tskv_writer, &tskv_reader},
    {"JSONStrings", JSON, &json_document_writer, NULL, AS_STRINGS},
    {"JSONCompact", JSON, &json_document_writer, &json_document_reader, AS_COMPACT},
    {"JSONCompactStrings", JSON, &json_document_writer, NULL, AS_COMPACT | AS_STRINGS},
    {"JSONColumns", JSON, &json_columns_writer, &json_columns_reader},
    {"JSONCompactColumns", JSON, &json_columns_writer, &json_columns_reader, AS_COMPACT},
    {"JSONColumnsWithMetadata", JSON, &json_columns_writer, &json_document_reader, WITH_METADATA},
    {"JSONL", JSON_LINES, &json_lines_writer, &json_lines_reader},
    {"JSONLines", JSON_LINES, &json_lines_writer, &json_lines_reader},
    {"NDJSON", JSON_LINES, &json_lines_writer, &json_lines_reader},
    {"JSONStringsEachRow", JSON_LINES, &json_lines_writer, &json_lines_reader, AS_STRINGS},
    {"JSONObjectEachRow", JSON, &json_lines_writer, &json_lines_reader, AS_NUMBERED},
    WITH_HEADERS("JSONCompactEachRow", PLAIN, &json_lines_writer, &json_lines_reader, AS_COMPACT),
    WITH_HEADERS("JSONCompactStringsEachRow", PLAIN, &json_lines_writer, &json_lines_reader,
                 AS_COMPACT | AS_STRINGS),
    {"PrettyJSONEachRow", JSON_LINES, &json_lines_writer, NULL, AS_INDENTED},
    {"PrettyJSONLines", JSON_LINES, &json_lines_writer, NULL, AS_INDENTED},
    {"PrettyNDJSON", JSON_LINES, &json_lines_writer, NULL, AS_INDENTED},
    {"JSONEachRowWithProgress", JSON, &json_events_writer},
    {"JSONStringsEachRowWithProgress", JSON, &json_events_writer, NULL, AS_STRINGS},
    {"JSONCompactEachRowWithProgress", JSON, &json_events_writer, NULL, AS_COMPACT},
    {"JSONCompactStringsEachRowWithProgress", JSON, &json_events_writer, NULL, AS_COMPACT | AS_STRINGS},
    {"JSONAsString", JSON, NULL, &json_as_string_reader},
    PRETTY("Pretty", 0),
    PRETTY("PrettyCompact", AS_COMPACT),
    PRETTY("PrettySpace", AS_SPACED),
    {"Vertical", PLAIN, &vertical_writer},
    {"Markdown", PLAIN, &markdown_writer},
    {"MD", PLAIN, &markdown_writer},
    {"LineAsString", TABS, &tsv_writer, &line_reader, AS_RAW},
    {"LineAsStringWithNames", TABS, &tsv_writer, NULL, AS_RAW | WITH_NAMES},
    {"LineAsStringWithNamesAndTypes", TABS, &tsv_writer, NULL, AS_RAW | WITH_NAMES | WITH_TYPES},
    {"RawBLOB", PLAIN, &blob_writer, &blob_reader},
    {"Null", PLAIN, &null_writer},
};

/* The starts of the names of ClickHouse's other formats. */
static const char *const lacking[] = {
    "Arrow",           "Avro",         "BSONEachRow", "Buffers", "CapnProto",
    "CustomSeparated", "DWARF",        "Form",        "GeoJSON", "Hash",
    "HiveText",        "JSONAsObject", "MsgPack",     "MySQL",   "Npy",
    "ODBCDriver2",     "ORC",          "One",         "PNG",     "Parquet",
    "PostgreSQLWire",  "Prometheus",   "Protobuf",    "Regexp",  "SQLInsert",
    "Template",        "XML",
};

const Format *format_find(const char *name, FormatUse use, Error *error) {
    for (const Format *format = formats; format < formats + COUNT_OF(formats); format++) {
        if (strcasecmp(format->name, name) != 0) continue;
        if (use == FORMAT_OUTPUT ? format->writer != NULL : format->reader != NULL) return format;
        error_set(error,
                  use == FORMAT_OUTPUT ? CH_FORMAT_IS_NOT_SUITABLE_FOR_OUTPUT
                                       : CH_FORMAT_IS_NOT_SUITABLE_FOR_INPUT,
                  "Format %s is not suitable for %s", name, use == FORMAT_OUTPUT ? "output" : "input");
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(lacking); i++)
        if (strncasecmp(lacking[i], name, strlen(lacking[i])) == 0)
            error_set(error, CH_NOT_IMPLEMENTED,
                      "chshift does not support the format %s. Use Native, RowBinary, CSV or JSONEachRow",
                      name);
    error_set(error, CH_UNKNOWN_FORMAT, "Unknown format %s", name);
    return NULL;
}

const char *format_name(const Format *format) {
    return format->name;
}

const char *format_content_type(const Format *format) {
    return format->content_type;
}
