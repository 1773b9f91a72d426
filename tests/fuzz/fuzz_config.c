/* Any bytes as a configuration file. It lies in an empty folder, where its relative paths find nothing. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "daemon/server.h"

#define FOLDER "build/fuzz/config"

/* Keys that name files would make the loader read any path that the fuzzer makes up. */
static bool may_name_a_path(Str text) {
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '\\') return true;
        if (text.ptr[i] != '/') continue;
        if (!i || !(text.ptr[i - 1] >= '0' && text.ptr[i - 1] <= '9')) {
            if (!i || text.ptr[i - 1] != ':' || i + 1 == text.len || text.ptr[i + 1] != '/') return true;
            i++;
        }
    }
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (may_name_a_path((Str){(const char *)data, size})) return 0;
    mkdir(FOLDER, S_IRWXU);
    FILE *file = fopen(FOLDER "/chshift.yaml", "w");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file)) abort();
    Error error = {0};
    if (server_check(&(ConfigSource){FOLDER "/chshift.yaml"}, &error) == (error.code != CH_OK)) abort();
    return 0;
}
