#include <getopt.h>
#include <stdio.h>

#include "daemon/commands/commands.h"
#include "daemon/server.h"

static const char usage[] =
    "Usage: chshift serve [OPTION]...\n"
    "Answers ClickHouse's clients from a backend. Options beat the file.\n\n"
    "  --config FILE   the YAML configuration, read again on SIGHUP\n"
    "  --backend URL   such as postgres://user@host/database\n"
    "  --http ADDR     where to serve HTTP, or off (default 127.0.0.1:8123)\n"
    "  --native ADDR   where to serve the native protocol, or off (default 127.0.0.1:9000)\n"
    "  --workers N     threads that serve clients (default: one for each core)\n"
    "  --check         check the configuration, and exit\n";

static const struct option options[] = {
    {"config", required_argument, NULL, 'c'},  {"backend", required_argument, NULL, 'b'},
    {"http", required_argument, NULL, 't'},    {"native", required_argument, NULL, 'n'},
    {"workers", required_argument, NULL, 'w'}, {"check", no_argument, NULL, 'k'},
    {"help", no_argument, NULL, 'h'},          {0},
};

int command_serve(int argc, char **argv) {
    ConfigSource source = {0};
    bool only_checks = false;
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread runs yet */
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        switch (option) {
        case 'c': source.path = optarg; break;
        case 'b': source.backend = optarg; break;
        case 't': source.http = optarg; break;
        case 'n': source.native = optarg; break;
        case 'w': source.workers = optarg; break;
        case 'k': only_checks = true; break;
        case 'h': fputs(usage, stdout); return EXIT_SUCCESS;
        default: fputs(usage, stderr); return EXIT_USAGE;
        }
    }
    if (optind < argc) {
        fprintf(stderr, "chshift: serve takes only options\n%s", usage);
        return EXIT_USAGE;
    }
    Error error = {0};
    if (!(only_checks ? server_check(&source, &error) : server_run(&source, &error))) {
        fprintf(stderr, "chshift: %s\n", error.message);
        return EXIT_FAILURE;
    }
    if (only_checks) puts("The configuration is good.");
    return EXIT_SUCCESS;
}
