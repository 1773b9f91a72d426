"""libchshift, installed and used as docs/library.md says."""

import os
import re
import subprocess

import pytest
from servers import CHSHIFT, ROOT

THREADS = r"""
#include <assert.h>
#include <chshift.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

int lower, fail; /* names that the library uses inside */
static Chshift *shift;

static void *work(void *expected) {
    for (int i = 0; i < 50; i++) {
        ChshiftResult *result = chshift_rewrite(shift, "SELECT toDateTime(at) AS t, count() FROM events GROUP BY t");
        assert(strcmp(result->sql, expected) == 0 && result->column_count == 2);
        assert(strcmp(result->columns[0].type, "DateTime") == 0 && strcmp(result->columns[1].name, "count()") == 0);
        chshift_result_free(result);
    }
    return NULL;
}

int main(void) {
    char *error;
    assert(!chshift_open(&(ChshiftOptions){.dialect = "oracle"}, &error) && strstr(error, "starrocks"));
    free(error);
    assert(!chshift_open(&(ChshiftOptions){"doris", .schema = "CREATE TABLE t ("}, NULL));
    shift = chshift_open(&(ChshiftOptions){"doris", .types = (const char *[]){"events.at=UInt32", NULL}}, &error);
    ChshiftResult *first = chshift_rewrite(shift, "SELECT toDateTime(at) AS t, count() FROM events GROUP BY t");
    assert(!error && strstr(first->sql, "INTERVAL"));

    pthread_t threads[4];
    for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, work, (void *)first->sql);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);

    char deep[20000] = "SELECT ";
    memset(deep + 7, '(', 19000);
    ChshiftResult *nested = chshift_rewrite(shift, deep), *unknown = chshift_rewrite(shift, "SELECT nope(1)");
    chshift_close(shift);
    assert(nested->error && !unknown->sql && unknown->error_code == 46 && unknown->error_at == 8);
    chshift_result_free(first), chshift_result_free(nested), chshift_result_free(unknown);
}
"""


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    build = os.path.relpath(CHSHIFT.parent, ROOT)
    subprocess.run(["make", "-s", "install-library", f"BUILD={build}", f"PREFIX={folder}"], cwd=ROOT, check=True)
    return folder


def run(prefix, source, is_static):
    (prefix / "main.c").write_text(source)
    options = ["pkg-config", "--cflags", "--libs", "chshift", *["--static"] * is_static]
    environment = os.environ | {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig", "LD_LIBRARY_PATH": f"{prefix}/lib"}
    flags = subprocess.check_output(options, env=environment, text=True).split()
    flags = ["-l:libchshift.a" if is_static and flag == "-lchshift" else flag for flag in flags]
    needs = subprocess.check_output(["ldd", CHSHIFT], text=True)
    flags += [
        f"-fsanitize={name}"
        for name, mark in [("address,undefined", "libasan"), ("thread", "libtsan")]
        if mark in needs
    ]
    subprocess.run(["gcc", "-Wall", "-Werror", "main.c", *flags], cwd=prefix, check=True)
    return subprocess.check_output([prefix / "a.out"], env=environment, text=True)


@pytest.mark.parametrize("is_static", [False, True])
def test_the_quick_start_prints_what_the_manual_shows(prefix, is_static):
    manual = (ROOT / "docs/library.md").read_text()
    source, output = (re.search(f"```{language}\n(.*?)```", manual, re.S)[1] for language in ("c", "sql"))
    assert run(prefix, source, is_static) == output


@pytest.mark.parametrize("is_static", [False, True])
def test_threads_share_a_handle_and_only_its_names_show(prefix, is_static):
    run(prefix, THREADS, is_static)
    names = subprocess.check_output(["nm", "-Dj", "--defined-only", prefix / "lib/libchshift.so"], text=True).split()
    assert sorted(names) == ["chshift_close", "chshift_open", "chshift_result_free", "chshift_rewrite"]
