#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "daemon/migrate/spool.h"
#include "tests/unit/unit.h"

/* So small a limit that a file has room for three records. */
enum { LIMIT = 1200, RECORDS = 5, FILES = 2 };

static char folder[] = "/tmp/chshift-spool-XXXXXX";

static const char *path_of(int file) {
    return arena_printf(&test_arena, "%s/spool/%010d", folder, file);
}

static void count_record(void *count, Spool *spool, const Record *record) {
    ++*(int *)count;
    if (record->kind == RECORD_BEGIN) spool_keep(spool, record->place);
}

static void append_records(int count) {
    bool is_damaged;
    Spool *spool = spool_open(folder, count_record, &(int){0}, &is_damaged, &(Error){0});
    ck_assert(!is_damaged);
    while (count--)
        ck_assert(spool_append(spool, &(Record){RECORD_BEGIN, spool_next_number(spool)}, STR(""), LIMIT,
                               &(Error){0}));
    spool_close(spool);
}

/* The number of records, or -1 if the spool is known to be damaged. */
static int read_back(void) {
    int count = 0;
    bool is_damaged;
    Spool *spool = spool_open(folder, count_record, &count, &is_damaged, &(Error){0});
    if (spool) spool_close(spool);
    return !spool || is_damaged ? -1 : count;
}

static off_t size_of(int file) {
    struct stat status;
    ck_assert_int_eq(stat(path_of(file), &status), 0);
    return status.st_size;
}

static void remove_spool(int files) {
    for (int file = 1; file <= files; file++) unlink(path_of(file));
    ck_assert_int_eq(rmdir(arena_printf(&test_arena, "%s/spool", folder)), 0);
    ck_assert_int_eq(rmdir(folder), 0);
}

/* Reading a damaged spool may remove its files, so each trial writes a new one. */
static void begin_anew(void) {
    for (int file = 1; file <= FILES; file++) unlink(path_of(file));
    append_records(RECORDS);
}

START_TEST(an_earlier_file_cut_anywhere_is_noticed) {
    ck_assert_ptr_nonnull(mkdtemp(folder));
    begin_anew();
    ck_assert_int_eq(read_back(), RECORDS);
    for (off_t size = size_of(1) - 8; size >= 0; size -= 8) { /* records are multiples of that */
        begin_anew();
        ck_assert_int_eq(truncate(path_of(1), size), 0);
        ck_assert_int_eq(read_back(), -1);
    }
    remove_spool(FILES);
}
END_TEST

START_TEST(a_change_to_any_field_is_noticed) {
    ck_assert_ptr_nonnull(mkdtemp(folder));
    begin_anew();
    for (off_t at = size_of(FILES) - 4; at >= 0; at -= 4) {
        begin_anew();
        int fd = open(path_of(FILES), O_RDWR);
        uint8_t byte;
        ck_assert_int_eq(pread(fd, &byte, 1, at), 1);
        ck_assert_int_eq(pwrite(fd, &(uint8_t){byte ^ 1}, 1, at), 1);
        close(fd);
        ck_assert_int_eq(read_back(), -1);
    }
    remove_spool(FILES);
}
END_TEST

START_TEST(a_torn_end_is_no_damage_now_or_later) {
    ck_assert_ptr_nonnull(mkdtemp(folder));
    append_records(RECORDS);
    ck_assert_int_eq(truncate(path_of(FILES), size_of(FILES) - 1), 0);
    append_records(1);
    ck_assert_int_eq(read_back(), RECORDS);
    remove_spool(FILES + 1);
}
END_TEST

UNIT_MAIN("spool") {
    ADD_TEST(an_earlier_file_cut_anywhere_is_noticed);
    ADD_TEST(a_change_to_any_field_is_noticed);
    ADD_TEST(a_torn_end_is_no_damage_now_or_later);
}
