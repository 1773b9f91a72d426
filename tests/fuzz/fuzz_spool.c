/* The input writes a spool, damages one of its files, and reads it again. Whatever is read back must be what
 * was written, in order; and what is lost without notice must be the end of the last file. */
#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

#include "daemon/migrate/spool.h"

#define FOLDER "build/fuzz/state"

enum { RECORDS_MAX = 64, SPOOL_BYTES = 4096 };

typedef struct {
    uint8_t file, offset[2], mask; /* a mask of zero cuts the file there */
} Damage;

typedef struct {
    Record records[RECORDS_MAX];
    Str payloads[RECORDS_MAX];
    size_t count, recalled;
    bool has_gap, has_bad_payload;
} Written;

static void recall(void *context, Spool *spool, const Record *record) {
    Written *written = context;
    for (; written->recalled < written->count; written->recalled++, written->has_gap = true)
        if (written->records[written->recalled].place == record->place) break;
    if (written->recalled == written->count) abort();
    const Record *expected = &written->records[written->recalled];
    Str expected_payload = written->payloads[written->recalled++];
    if (record->kind != expected->kind || record->id != expected->id || record->value != expected->value)
        abort();
    Buf payload = {0};
    if (!spool_read(spool, record->place, &payload, &(Error){0}))
        written->has_bad_payload = true;
    else if (!str_equal(buf_view(&payload), expected_payload))
        abort();
    buf_free(&payload);
}

static void write_records(Written *written, Str input) {
    bool is_damaged;
    Spool *spool = spool_open(FOLDER, recall, written, &is_damaged, &(Error){0});
    for (size_t at = 0; at < input.len && written->count < RECORDS_MAX;) {
        uint8_t choice = (uint8_t)input.ptr[at++];
        Str payload = {input.ptr + at, choice < input.len - at ? choice : input.len - at};
        Record record = {written->count ? choice % RECORD_SETTLED + 1 : RECORD_BEGIN,
                         spool_next_number(spool), choice};
        if (!spool_append(spool, &record, payload, SPOOL_BYTES, &(Error){0})) break;
        written->payloads[written->count] = payload;
        written->records[written->count++] = record;
        at += payload.len;
    }
    spool_close(spool);
}

/* Returns whether the harm is what a crash can do: the last file cut short. */
static bool harm(const glob_t *files, Damage damage) {
    size_t chosen = damage.file % files->gl_pathc;
    int fd = open(files->gl_pathv[chosen], O_RDWR);
    off_t offset = (damage.offset[0] << 8 | damage.offset[1]) % lseek(fd, 0, SEEK_END);
    uint8_t byte;
    if (pread(fd, &byte, 1, offset) != 1) abort();
    byte ^= damage.mask;
    if (damage.mask ? pwrite(fd, &byte, 1, offset) != 1 : ftruncate(fd, offset)) abort();
    close(fd);
    return !damage.mask && chosen + 1 == files->gl_pathc;
}

static glob_t list_files(void) {
    glob_t files = {0};
    glob(FOLDER "/spool/*", 0, NULL, &files); /* NOLINT(concurrency-mt-unsafe) */
    return files;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Damage damage;
    if (size <= sizeof damage) return 0;
    memcpy(&damage, data, sizeof damage);
    mkdir(FOLDER, S_IRWXU);
    glob_t files = list_files();
    for (size_t i = 0; i < files.gl_pathc; i++) unlink(files.gl_pathv[i]);
    globfree(&files);

    Written written = {0};
    write_records(&written, (Str){(const char *)data + sizeof damage, size - sizeof damage});
    files = list_files();
    bool is_cut_short = harm(&files, damage), is_damaged;
    globfree(&files);

    Spool *spool = spool_open(FOLDER, recall, &written, &is_damaged, &(Error){0});
    if (!spool) return 0;
    spool_close(spool);
    if (is_cut_short ? is_damaged || written.has_gap || written.has_bad_payload
                     : !is_damaged && (written.has_gap || written.recalled < written.count))
        abort();
    return 0;
}
