#include "daemon/migrate/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "daemon/random.h"

enum { FILE_BYTES_MAX = 64 << 20, FILES_AT_LIMIT = 8, NAME_LENGTH = 15 };

#define MAGIC "chshift spool 1"

typedef struct {
    char magic[sizeof MAGIC], name[NAME_LENGTH + 1];
    uint64_t next_number;
    uint64_t previous_size; /* of the file before, whose end could otherwise be lost without a trace */
    uint64_t hash;
} FileHeading;

typedef struct {
    uint32_t kind, length;
    uint64_t id, value;
    uint64_t payload_hash, hash; /* the second is of all before it */
} RecordHeading;

/* A place is a file's number in the upper half and an offset in the lower. */
typedef struct File {
    uint32_t number;
    int fd;
    uint64_t size, keepers;
    bool is_dirty;
    TAILQ_ENTRY(File) link;
} File;

struct Spool {
    Arena arena;
    const char *folder;
    int folder_fd;
    char name[NAME_LENGTH + 1];
    pthread_t syncer;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t has_work;
    TAILQ_HEAD(FileList, File) files;
    File *current; /* the one to append to, or NULL */
    uint32_t last_file;
    uint64_t next_number, bytes;
    SpoolPlace written, wanted, synced, failed; /* the latest record that is each */
    LIST_HEAD(, SpoolWait) waits;
    bool has_new_file, must_stop;
};

static const char *file_name(char name[16], uint32_t number) {
    snprintf(name, 16, "%010" PRIu32, number);
    return name;
}

static File *file_of(Spool *spool, SpoolPlace place) {
    File *file;
    TAILQ_FOREACH (file, &spool->files, link)
        if (file->number == place >> 32) break;
    return file;
}

static File *add_file(Spool *spool, uint32_t number, int fd, uint64_t size) {
    File *file = must_realloc(NULL, sizeof *file);
    *file = (File){number, fd, size};
    TAILQ_INSERT_TAIL(&spool->files, file, link);
    spool->last_file = number;
    spool->bytes += size;
    return file;
}

static void drop_file(Spool *spool, File *file, bool removes) {
    if (removes) unlinkat(spool->folder_fd, file_name((char[16]){0}, file->number), 0);
    if (file == spool->current) spool->current = NULL;
    TAILQ_REMOVE(&spool->files, file, link);
    spool->bytes -= file->size;
    close(file->fd);
    free(file);
}

/* The last file stays, so that the spool's name and numbers outlive a crash. */
static void drop_spent_files(Spool *spool) {
    for (File *file; (file = TAILQ_FIRST(&spool->files)) && TAILQ_NEXT(file, link) && !file->keepers;)
        drop_file(spool, file, true);
}

static bool fail_io(Error *error, const char *doing) {
    return error_set(error, CH_CANNOT_WRITE_TO_FILE_DESCRIPTOR, "cannot %s the spool: %s", doing,
                     strerrordesc_np(errno));
}

static uint64_t last_size(Spool *spool) {
    return TAILQ_EMPTY(&spool->files) ? 0 : TAILQ_LAST(&spool->files, FileList)->size;
}

/* ---- Writing ---- */

static bool begin_file(Spool *spool, Error *error) {
    char name[16];
    FileHeading heading = {MAGIC, .next_number = spool->next_number};
    memcpy(heading.name, spool->name, sizeof heading.name);
    heading.previous_size = last_size(spool);
    heading.hash = XXH3_64bits(&heading, offsetof(FileHeading, hash));
    int fd = openat(spool->folder_fd, file_name(name, spool->last_file + 1),
                    O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    errno = fd < 0 ? errno : ENOSPC; /* what a short write means */
    if (fd < 0 || write(fd, &heading, sizeof heading) != sizeof heading) {
        fail_io(error, "write to");
        if (fd >= 0) close(fd);
        unlinkat(spool->folder_fd, name, 0);
        return false;
    }
    spool->current = add_file(spool, spool->last_file + 1, fd, sizeof heading);
    spool->has_new_file = true;
    drop_spent_files(spool);
    return true;
}

static bool append(Spool *spool, RecordHeading *heading, Str payload, uint64_t limit, Error *error) {
    uint64_t size = sizeof *heading + payload.len;
    uint64_t file_limit = limit / FILES_AT_LIMIT < FILE_BYTES_MAX ? limit / FILES_AT_LIMIT : FILE_BYTES_MAX;
    if ((!spool->current || spool->current->size > file_limit) && !begin_file(spool, error)) return false;
    if (spool->bytes + size > limit) return error_set(error, CH_NOT_ENOUGH_SPACE, "the spool is full");
    File *file = spool->current;
    struct iovec pieces[] = {{heading, sizeof *heading}, {(void *)payload.ptr, payload.len}};
    errno = ENOSPC;
    if (pwritev(file->fd, pieces, 2, (off_t)file->size) != (ssize_t)size) {
        fail_io(error, "write to");
        if (ftruncate(file->fd, (off_t)file->size)) spool->current = NULL;
        return false;
    }
    spool->written = (SpoolPlace)file->number << 32 | file->size;
    spool->bytes += size;
    file->size += size;
    file->is_dirty = true;
    file->keepers += heading->kind == RECORD_BEGIN;
    return true;
}

bool spool_append(Spool *spool, Record *record, Str payload, uint64_t limit, Error *error) {
    RecordHeading heading = {record->kind, (uint32_t)payload.len, record->id, record->value,
                             XXH3_64bits(payload.ptr, payload.len)};
    heading.hash = XXH3_64bits(&heading, offsetof(RecordHeading, hash));
    pthread_mutex_lock(&spool->lock);
    bool ok = append(spool, &heading, payload, limit, error);
    record->place = spool->written;
    pthread_mutex_unlock(&spool->lock);
    return ok;
}

static void change_keepers(Spool *spool, SpoolPlace place, int change) {
    pthread_mutex_lock(&spool->lock);
    file_of(spool, place)->keepers += (uint64_t)change;
    if (spool->syncer) drop_spent_files(spool); /* not while they are being read */
    pthread_mutex_unlock(&spool->lock);
}

void spool_keep(Spool *spool, SpoolPlace place) {
    change_keepers(spool, place, 1);
}

void spool_let_go(Spool *spool, SpoolPlace place) {
    change_keepers(spool, place, -1);
}

const char *spool_name(const Spool *spool) {
    return spool->name;
}

uint64_t spool_next_number(Spool *spool) {
    pthread_mutex_lock(&spool->lock);
    uint64_t number = spool->next_number++;
    pthread_mutex_unlock(&spool->lock);
    return number;
}

uint64_t spool_bytes(Spool *spool) {
    pthread_mutex_lock(&spool->lock);
    uint64_t bytes = spool->bytes;
    pthread_mutex_unlock(&spool->lock);
    return bytes;
}

/* ---- Syncing: one thread serves all who wait ---- */

static bool sync_files(Spool *spool) {
    bool ok = true, has_new_file = spool->has_new_file;
    spool->has_new_file = false;
    File *file;
    TAILQ_FOREACH (file, &spool->files, link) {
        if (!file->is_dirty) continue;
        file->is_dirty = false;
        file->keepers++;
        pthread_mutex_unlock(&spool->lock);
        ok &= !fdatasync(file->fd) && !(has_new_file && fsync(spool->folder_fd));
        pthread_mutex_lock(&spool->lock);
        file->keepers--;
    }
    drop_spent_files(spool);
    return ok;
}

static void *keep_syncing(void *argument) {
    Spool *spool = argument;
    pthread_mutex_lock(&spool->lock);
    while (!spool->must_stop) {
        if (spool->wanted <= spool->synced) {
            pthread_cond_wait(&spool->has_work, &spool->lock);
            continue;
        }
        SpoolPlace written = spool->written;
        if (!sync_files(spool)) spool->failed = spool->written;
        spool->synced = written;
        SpoolWait *wait;
        LIST_FOREACH(wait, &spool->waits, link) waker_wake(wait->waker);
    }
    pthread_mutex_unlock(&spool->lock);
    return NULL;
}

bool spool_sync(Spool *spool, SpoolPlace first, SpoolPlace last, SpoolWait *wait, Waker *waker,
                Error *error) {
    pthread_mutex_lock(&spool->lock);
    bool is_over = spool->synced >= last;
    if (is_over && spool->failed >= first)
        error_set(error, CH_CANNOT_FSYNC, "cannot write the spool through to its disk");
    if (!is_over && !wait->waker) {
        wait->waker = waker;
        LIST_INSERT_HEAD(&spool->waits, wait, link);
    }
    if (last > spool->wanted) {
        spool->wanted = last;
        pthread_cond_signal(&spool->has_work);
    }
    pthread_mutex_unlock(&spool->lock);
    if (is_over) spool_stop_waiting(spool, wait);
    return is_over;
}

void spool_stop_waiting(Spool *spool, SpoolWait *wait) {
    if (!wait->waker) return;
    pthread_mutex_lock(&spool->lock);
    LIST_REMOVE(wait, link);
    wait->waker = NULL;
    pthread_mutex_unlock(&spool->lock);
}

/* ---- Reading ---- */

static bool read_heading(int fd, uint64_t offset, RecordHeading *heading) {
    return pread(fd, heading, sizeof *heading, (off_t)offset) == sizeof *heading &&
           heading->hash == XXH3_64bits(heading, offsetof(RecordHeading, hash));
}

bool spool_read(Spool *spool, SpoolPlace place, Buf *payload, Error *error) {
    pthread_mutex_lock(&spool->lock);
    int fd = file_of(spool, place)->fd;
    pthread_mutex_unlock(&spool->lock);
    RecordHeading heading;
    uint32_t offset = (uint32_t)place;
    payload->len = 0;
    if (!read_heading(fd, offset, &heading) ||
        pread(fd, buf_reserve(payload, heading.length), heading.length, (off_t)(offset + sizeof heading)) !=
            heading.length ||
        heading.payload_hash != XXH3_64bits(payload->data, heading.length))
        return error_set(error, CH_CHECKSUM_DOESNT_MATCH, "a record in the spool is damaged");
    payload->len = heading.length;
    return true;
}

typedef struct {
    void (*recall)(void *context, Spool *spool, const Record *record);
    void *context;
    bool is_damaged;
} Recovery;

static void recover_records(Spool *spool, File *file, bool is_last, Recovery *recovery) {
    uint64_t offset = sizeof(FileHeading);
    for (RecordHeading heading; offset + sizeof heading <= file->size;
         offset += sizeof heading + heading.length) {
        recovery->is_damaged |= !read_heading(file->fd, offset, &heading);
        if (recovery->is_damaged || offset + sizeof heading + heading.length > file->size) break;
        uint64_t number = heading.id > heading.value ? heading.id : heading.value;
        if (number >= spool->next_number) spool->next_number = number + 1;
        recovery->recall(recovery->context, spool,
                         &(Record){(RecordKind)heading.kind, heading.id, heading.value,
                                   (SpoolPlace)file->number << 32 | offset});
    }
    if (offset >= file->size) return;
    recovery->is_damaged |= !is_last;
    if (!recovery->is_damaged) recovery->is_damaged = ftruncate(file->fd, (off_t)offset) != 0;
    if (recovery->is_damaged) return;
    spool->bytes -= file->size - offset;
    file->size = offset;
}

static bool recover_file(Spool *spool, const char *path, bool is_last, Recovery *recovery, Error *error) {
    FileHeading heading;
    struct stat status;
    int fd = open(path, O_RDWR | O_CLOEXEC);
    if (fd < 0 || fstat(fd, &status)) return fail_io(error, "open");
    uint32_t number = (uint32_t)strtoul(strrchr(path, '/') + 1, NULL, 10);
    recovery->is_damaged |= spool->last_file && number != spool->last_file + 1;
    uint64_t previous_size = last_size(spool);
    File *file = add_file(spool, number, fd, (uint64_t)status.st_size);
    if (read(fd, &heading, sizeof heading) != sizeof heading) { /* it was just being made */
        recovery->is_damaged |= !is_last;
        drop_file(spool, file, true);
        spool->last_file--;
        return true;
    }
    if (memcmp(heading.magic, MAGIC, sizeof MAGIC) != 0)
        return error_set(error, CH_UNKNOWN_FORMAT_VERSION, "%s is not in the format \"" MAGIC "\"", path);
    bool is_sound = heading.hash == XXH3_64bits(&heading, offsetof(FileHeading, hash));
    recovery->is_damaged |= !is_sound || (previous_size && previous_size != heading.previous_size);
    if (is_sound) memcpy(spool->name, heading.name, NAME_LENGTH);
    if (is_sound && heading.next_number > spool->next_number) spool->next_number = heading.next_number;
    recover_records(spool, file, is_last, recovery);
    return true;
}

static glob_t list_files(const char *state_dir) {
    Buf pattern = {0};
    for (; *state_dir; state_dir++)
        buf_printf(&pattern, "%s%c", strchr("*?[\\", *state_dir) ? "\\" : "", *state_dir);
    buf_printf(&pattern, "/spool/[0-9]*");
    glob_t found = {0};
    glob(pattern.data, 0, NULL, &found); /* NOLINT(concurrency-mt-unsafe): only with GLOB_TILDE */
    buf_free(&pattern);
    return found;
}

bool spool_has_files(const char *state_dir) {
    glob_t found = list_files(state_dir);
    bool has_files = found.gl_pathc;
    globfree(&found);
    return has_files;
}

Spool *spool_open(const char *state_dir, void (*recall)(void *context, Spool *spool, const Record *record),
                  void *context, bool *is_damaged, Error *error) {
    Spool *spool = must_realloc(NULL, sizeof *spool);
    *spool =
        (Spool){.lock = PTHREAD_MUTEX_INITIALIZER, .has_work = PTHREAD_COND_INITIALIZER, .next_number = 1};
    TAILQ_INIT(&spool->files);
    random_letters(spool->name, NAME_LENGTH);
    spool->folder = arena_printf(&spool->arena, "%s/spool", state_dir);
    mkdir(spool->folder, S_IRWXU);
    spool->folder_fd = open(spool->folder, O_DIRECTORY | O_CLOEXEC);
    if (spool->folder_fd < 0) fail_io(error, "open");

    Recovery recovery = {recall, context};
    glob_t found = list_files(state_dir);
    for (size_t i = 0; i < found.gl_pathc && !error->code; i++)
        recover_file(spool, found.gl_pathv[i], i + 1 == found.gl_pathc, &recovery, error);
    globfree(&found);
    *is_damaged = recovery.is_damaged;
    /* The backend may know numbers of records that are lost. */
    spool->next_number += TAILQ_EMPTY(&spool->files) ? 0 : UINT32_MAX;
    if (error->code) {
        spool_close(spool);
        return NULL;
    }
    pthread_mutex_lock(&spool->lock);
    spool->syncer = start_deep_thread(keep_syncing, spool);
    pthread_mutex_unlock(&spool->lock);
    return spool;
}

void spool_close(Spool *spool) {
    pthread_mutex_lock(&spool->lock);
    spool->must_stop = true;
    pthread_cond_signal(&spool->has_work);
    pthread_mutex_unlock(&spool->lock);
    if (spool->syncer) pthread_join(spool->syncer, NULL);
    bool is_spent = spool->syncer;
    for (File *file = TAILQ_FIRST(&spool->files), *next; file; file = next) {
        next = TAILQ_NEXT(file, link);
        is_spent &= !file->keepers;
        if (!is_spent) fdatasync(file->fd);
        drop_file(spool, file, is_spent);
    }
    if (spool->folder_fd >= 0) close(spool->folder_fd);
    arena_free(&spool->arena);
    free(spool);
}
