#include "daemon/migrate/control.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "proto/formats/binary.h"

enum { MESSAGE_MAX = 64 * 1024, CALLERS_MAX = 16, CATALOG_TIMEOUT_MS = 5000 };

typedef struct {
    Migration *migration;
    pthread_t thread;
    int fd; /* -1 for a free place */
    atomic_bool has_left;
} Caller;

struct Control {
    Migration *migration;
    int fd;
    pthread_t thread;
    Caller callers[CALLERS_MAX];
};

/* By way of the folder's descriptor, because a socket's path has at most 107 bytes. */
static struct sockaddr_un address_in(int folder) {
    struct sockaddr_un address = {AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/control", folder);
    return address;
}

static bool send_message(int fd, const Buf *message) {
    return send(fd, message->data, message->len, MSG_NOSIGNAL) > 0;
}

/* Returns its letter, or 0 if the other side is gone. */
static char receive_message(int fd, Arena *arena, Str *arguments) {
    char *bytes = arena_alloc(arena, MESSAGE_MAX);
    ssize_t length = recv(fd, bytes, MESSAGE_MAX, 0);
    *arguments = (Str){bytes + 1, length > 0 ? (size_t)length - 1 : 0};
    return bytes[0];
}

static void put_table(Buf *out, PlanTable table) {
    put_string(out, str_of(table.database));
    put_string(out, str_of(table.name));
}

static bool take_table(Arena *arena, Str *bytes, PlanTable *table) {
    return take_text(arena, bytes, &table->database) && take_text(arena, bytes, &table->name);
}

/* ---- The daemon's end ---- */

static bool refresh(Migration *migration) {
    Server *server = migration->server;
    Error error = {0};
    ledger_reload(migration->ledger);
    verdicts_review(migration->verdicts, server_config(server));
    origin_request_refresh(server->origin, true);
    if (!server->catalogs) return true;
    Task task;
    CatalogWait wait = {0};
    task_open(&task, server);
    task_limit(&task, CATALOG_TIMEOUT_MS);
    while (!catalog_refresh(server->catalogs, &wait, &task.waker, &error))
        if (!task_wait(&task, &error)) break;
    catalog_stop_waiting(server->catalogs, &wait);
    CatalogSnapshot *snapshot = catalog_acquire(server->catalogs);
    if (snapshot) ledger_spread(migration->ledger, snapshot->catalog);
    catalog_release(snapshot);
    task_close(&task);
    return !error.code;
}

static bool flush(Migration *migration, Arena *arena, Buf *answer) {
    TableLags lags = mirror_lags(migration->mirror, arena);
    vec_each (lag, lags) {
        if (!lag->waiting || answer->len > MESSAGE_MAX / 2) continue;
        put_table(answer, lag->table);
        put_varint(answer, lag->waiting);
        put_varint(answer, lag->lag_ms);
    }
    return verdicts_flush(migration->verdicts, &server_config(migration->server)->migration, &(Error){0});
}

static void *serve_caller(void *argument) {
    Caller *caller = argument;
    Mirror *mirror = caller->migration->mirror;
    Arena arena = {0}; /* outlives a hold */
    bool holds = false;
    for (bool goes_on = true; goes_on;) {
        Str arguments;
        PlanTables tables = {0};
        Buf answer = {0};
        bool yes = holds;
        buf_byte(&answer, 0);
        char order = receive_message(caller->fd, &arena, &arguments);
        for (PlanTable table; take_table(&arena, &arguments, &table);) vec_push(&arena, &tables, table);
        Era *era = era_enter(caller->migration->server->eras);
        if (order == CONTROL_FLUSH) yes = flush(caller->migration, &arena, &answer);
        if (order == CONTROL_REFRESH) yes = refresh(caller->migration);
        if (order == CONTROL_HOLD && !holds) yes = holds = mirror_hold(mirror, tables);
        if (order == CONTROL_RELEASE && holds) yes = mirror_release(mirror);
        if (order == CONTROL_HAS_REACHED && holds) yes = mirror_has_reached_hold(mirror);
        era_leave(era);
        answer.data[0] = yes ? 'y' : 'n';
        goes_on = order && send_message(caller->fd, &answer);
        if (holds && (order == CONTROL_RESUME || !goes_on)) {
            mirror_resume(mirror);
            holds = false;
        }
        if (!holds) arena_free(&arena);
        buf_free(&answer);
    }
    caller->has_left = true;
    return NULL;
}

static void dismiss(Caller *caller) {
    shutdown(caller->fd, SHUT_RDWR);
    pthread_join(caller->thread, NULL);
    close(caller->fd);
    caller->fd = -1;
}

static void *accept_callers(void *argument) {
    Control *control = argument;
    for (int fd; (fd = accept4(control->fd, NULL, NULL, SOCK_CLOEXEC)) >= 0 || errno != EINVAL;) {
        Caller *place = NULL;
        for (Caller *caller = control->callers; caller < control->callers + CALLERS_MAX; caller++) {
            if (caller->fd >= 0 && caller->has_left) dismiss(caller);
            if (caller->fd < 0) place = caller;
        }
        if (fd < 0) {
            uv_sleep(100); /* out of descriptors */
        } else if (place) {
            *place = (Caller){control->migration, .fd = fd};
            place->thread = start_deep_thread(serve_caller, place);
        } else {
            close(fd);
        }
    }
    return NULL;
}

Control *control_start(Migration *migration, Error *error) {
    struct sockaddr_un address = address_in(migration->lock_fd);
    int fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    unlink(address.sun_path);
    if (fd < 0 || bind(fd, (struct sockaddr *)&address, sizeof address) ||
        chmod(address.sun_path, S_IRUSR | S_IWUSR) || listen(fd, CALLERS_MAX)) {
        error_set(error, CH_NETWORK_ERROR, "cannot make the control socket in state_dir: %s",
                  strerrordesc_np(errno));
        if (fd >= 0) close(fd);
        return NULL;
    }
    Control *control = must_realloc(NULL, sizeof *control);
    *control = (Control){migration, fd};
    for (size_t i = 0; i < CALLERS_MAX; i++) control->callers[i].fd = -1;
    control->thread = start_deep_thread(accept_callers, control);
    return control;
}

void control_stop(Control *control) {
    shutdown(control->fd, SHUT_RDWR);
    pthread_join(control->thread, NULL);
    for (size_t i = 0; i < CALLERS_MAX; i++)
        if (control->callers[i].fd >= 0) dismiss(&control->callers[i]);
    unlink(address_in(control->migration->lock_fd).sun_path);
    close(control->fd);
    free(control);
}

/* ---- A command's end ---- */

int control_connect(const char *state_dir) {
    int folder = open(state_dir, O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return -1;
    struct sockaddr_un address = address_in(folder);
    int fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    if (fd >= 0 && connect(fd, (struct sockaddr *)&address, sizeof address)) {
        close(fd);
        fd = -1;
    }
    close(folder);
    return fd;
}

static ControlAnswer exchange(int fd, ControlOrder order, PlanTables tables, Arena *arena, Str *arguments) {
    Buf message = {0};
    buf_byte(&message, (char)order);
    vec_each (table, tables) put_table(&message, *table);
    int letter = send_message(fd, &message) ? receive_message(fd, arena, arguments) : 0;
    buf_free(&message);
    return !letter ? CONTROL_GONE : letter == 'y' ? CONTROL_YES : CONTROL_NO;
}

ControlAnswer control_order(int fd, ControlOrder order, PlanTables tables) {
    Arena arena = {0};
    ControlAnswer answer = exchange(fd, order, tables, &arena, &(Str){0});
    arena_free(&arena);
    return answer;
}

TableLags control_flush(int fd, Arena *arena) {
    TableLags lags = {0};
    Str rest = STR("");
    exchange(fd, CONTROL_FLUSH, (PlanTables){0}, arena, &rest);
    for (TableLag lag; take_table(arena, &rest, &lag.table) && take_varint(&rest, &lag.waiting) &&
                       take_varint(&rest, &lag.lag_ms);)
        vec_push(arena, &lags, lag);
    return lags;
}
