#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/str.h"
#include "daemon/commands/commands.h"

static const struct {
    const char *name, *summary;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"serve", "answer ClickHouse's clients", command_serve},
    {"rewrite", "print a backend's SQL for ClickHouse's", command_rewrite},
    {"check", "say how much of a query log translates, and what blocks the rest", command_check},
    {"schema", "print or create the backend's tables for ClickHouse's", command_schema},
    {"copy", "copy ClickHouse's rows to the backend", command_copy},
    {"verify", "compare both sides' rows by checksum", command_verify},
    {"replay", "run a query log's reads on both sides, and compare the answers", command_replay},
    {"report", "show which dashboards are ready to move, and what differs", command_report},
};

static void print_usage(FILE *out) {
    fputs("Usage: chshift COMMAND [OPTION]...\n"
          "Runs ClickHouse's queries on Postgres, StarRocks or Doris.\n\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-9s %s\n", commands[i].name, commands[i].summary);
    fputs(
        "\n`chshift COMMAND --help` lists a command's options, and `chshift --version` gives the version.\n",
        out);
}

int main(int argc, char **argv) {
    const char *name = argc > 1 ? argv[1] : "";
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(name, commands[i].name) == 0) return commands[i].run(argc - 1, argv + 1);
    if (strcmp(name, "--version") == 0) {
        puts("chshift " CHSHIFT_VERSION);
        return EXIT_SUCCESS;
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    if (*name) fprintf(stderr, "chshift: there is no command `%s`\n", name);
    print_usage(stderr);
    return EXIT_USAGE;
}
