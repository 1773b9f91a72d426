/* The main thread: start-up, listeners, signals and shutdown. */
#include "daemon/server.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <sys/resource.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "daemon/frontends/frontends.h"
#include "daemon/log.h"
#include "daemon/migrate/migration.h"
#include "daemon/tls.h"

enum { TICK_MS = 500, ACCEPTS_PER_TURN = 64 };

static const struct {
    const char *name;
    const Frontend *frontend;
    bool uses_tls;
} ports[PORT_COUNT] = {
    [PORT_HTTP] = {"http", &http_frontend},       [PORT_HTTPS] = {"https", &http_frontend, true},
    [PORT_NATIVE] = {"native", &native_frontend}, [PORT_NATIVE_TLS] = {"native_tls", &native_frontend, true},
    [PORT_ADMIN] = {"admin", &admin_frontend},
};

static const int signal_numbers[] = {SIGHUP, SIGINT, SIGTERM};

typedef struct {
    uv_poll_t poll;
    int fd; /* -1 if the port is off */
    Port port;
} Listener;

/* All that a configuration file gives, once it is known to be good. */
typedef struct {
    Config *config;
    const BackendDriver *driver;
    SSL_CTX *tls;
} Setup;

typedef struct {
    Server server;
    const ConfigSource *source;
    Arena arena;
    SSL_CTX *tls;
    uv_loop_t loop;
    Listener listeners[PORT_COUNT];
    uv_signal_t signals[COUNT_OF(signal_numbers)];
    uv_timer_t ticker;
    size_t asked_worker;
} Supervisor;

static bool load_setup(const ConfigSource *source, Setup *setup, Error *error) {
    Config *config = config_load(source, error);
    if (!config) return false;
    *setup = (Setup){config, config->backend.url ? backend_driver_for(config->backend.url, error) : NULL};
    if (setup->driver)
        catalog_free(
            catalog_from_config(dialect_find(setup->driver->dialect), config, NULL, ORIGINALS_UNUSED, error));
    if (!error->code && tls_context_load(config, &setup->tls, error)) return true;
    config_release(config);
    return false;
}

static void free_setup(Setup *setup) {
    SSL_CTX_free(setup->tls);
    config_release(setup->config);
}

static void release_config(void *config) {
    config_release(config);
}

static void use_setup(Supervisor *supervisor, const Setup *setup) {
    Server *server = &supervisor->server;
    const Config *old = atomic_exchange(&server->config, setup->config);
    if (server->catalogs) catalog_store_reconfigure(server->catalogs, setup->config);
    if (server->migration) migration_reconfigure(server->migration);
    eras_retire(server->eras, release_config, (void *)old);
    SSL_CTX_free(supervisor->tls); /* connections hold their own references */
    supervisor->tls = setup->tls;
}

bool server_check(const ConfigSource *source, Error *error) {
    Setup setup;
    if (!load_setup(source, &setup, error)) return false;
    free_setup(&setup);
    return true;
}

/* ---- Listeners ---- */

/* The worker with the fewest connections, or NULL if there are too many in all. */
static Worker *choose_worker(Server *server, Port port) {
    Worker *chosen = server->workers;
    size_t total = 0;
    for (Worker *worker = server->workers; worker < server->workers + server->worker_count; worker++) {
        total += worker->connection_count;
        if (worker->connection_count < chosen->connection_count) chosen = worker;
    }
    return total < server_config(server)->limits.max_connections || port == PORT_ADMIN ? chosen : NULL;
}

static void on_arrival(uv_poll_t *poll, int status, int events) {
    (void)status;
    (void)events;
    Listener *listener = CONTAINER_OF(poll, Listener, poll);
    Supervisor *supervisor = poll->loop->data;
    for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
        Address peer = {0};
        int fd = accept4(listener->fd, &peer.socket.any, &(socklen_t){sizeof peer.socket},
                         SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd < 0 && (errno == EMFILE || errno == ENFILE)) {
            log_error("out of file descriptors: new connections wait");
            uv_poll_stop(poll); /* until the next tick */
        }
        if (fd < 0) return;
        Worker *worker = choose_worker(&supervisor->server, listener->port);
        SSL_CTX *tls = ports[listener->port].uses_tls ? supervisor->tls : NULL;
        if (worker)
            worker_adopt(worker,
                         connection_new(worker, fd, &peer.socket.any, ports[listener->port].frontend, tls));
        else
            close(fd);
    }
}

static bool bind_listener(Listener *listener, const Address *address, Error *error) {
    const int on = 1;
    int fd = listener->fd =
        socket(address->socket.any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    /* Accepted sockets inherit these options. */
    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) ||
        setsockopt(fd, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on) ||
        setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) ||
        bind(fd, &address->socket.any, sizeof address->socket) || listen(fd, SOMAXCONN))
        return error_set(error, CH_NETWORK_ERROR, "cannot listen for %s on %s: %s",
                         ports[listener->port].name, address->text, strerrordesc_np(errno));
    return true;
}

static bool bind_listeners(Supervisor *supervisor, const Config *config, Error *error) {
    for (Port port = 0; port < PORT_COUNT; port++) {
        supervisor->listeners[port] = (Listener){.fd = -1, .port = port};
        if (config->listen[port].text &&
            !bind_listener(&supervisor->listeners[port], &config->listen[port], error))
            return false;
    }
    return true;
}

/* One worker is asked at each tick, and asked again until it answers, so that a stuck one ends the service.
 */
static void feed_watchdog(Supervisor *supervisor) {
    Server *server = &supervisor->server;
    if (!worker_has_answered(&server->workers[supervisor->asked_worker])) return;
    supervisor->asked_worker = (supervisor->asked_worker + 1) % server->worker_count;
    sd_notify(0, "WATCHDOG=1");
}

static void on_tick(uv_timer_t *ticker) {
    Supervisor *supervisor = ticker->loop->data;
    for (Listener *listener = supervisor->listeners; listener < supervisor->listeners + PORT_COUNT;
         listener++)
        if (listener->fd >= 0 && !uv_is_active((uv_handle_t *)&listener->poll))
            uv_poll_start(&listener->poll, UV_READABLE, on_arrival);
    session_store_expire(supervisor->server.sessions, uv_now(ticker->loop));
    cache_expire(supervisor->server.cache, uv_now(ticker->loop));
    feed_watchdog(supervisor);
}

/* ---- Signals ---- */

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool needs_restart(const Config *old, const Config *new) {
    for (Port port = 0; port < PORT_COUNT; port++)
        if (!same_text(old->listen[port].text, new->listen[port].text)) return true;
    const BackendConfig *a = &old->backend, *b = &new->backend;
    const MigrationConfig *before = &old->migration, *after = &new->migration;
    if (is_migrating(old) != is_migrating(new) || !same_text(before->state_dir, after->state_dir) ||
        before->compare.concurrency != after->compare.concurrency)
        return true;
    return old->workers != new->workers || !same_text(a->url, b->url) ||
           !same_text(a->password, b->password) || !same_text(a->work_mem, b->work_mem) ||
           a->max_connections != b->max_connections || a->connect_timeout_ms != b->connect_timeout_ms;
}

static void reload(Supervisor *supervisor) {
    Error error = {0};
    Setup setup;
    if (!load_setup(supervisor->source, &setup, &error)) {
        log_error("keeping the old configuration: %s", error.message);
    } else if (needs_restart(supervisor->server.config, setup.config)) {
        log_error("keeping the old configuration: a change to `listen`, `workers`, `backend`, `state_dir` or "
                  "`compare.concurrency`, or adding or removing `clickhouse`, needs a restart");
        free_setup(&setup);
    } else {
        use_setup(supervisor, &setup);
        log_info("reloaded the configuration");
    }
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    if (!uv_is_closing(handle)) uv_close(handle, NULL);
}

/* Once the handlers are gone, a second SIGTERM ends the process at once. */
static void on_signal(uv_signal_t *handle, int number) {
    if (number == SIGHUP)
        reload(handle->loop->data);
    else
        uv_walk(handle->loop, close_handle, NULL);
}

/* ---- Start and end ---- */

void server_open(Server *server, const Config *config, const BackendDriver *driver, Originals originals) {
    enum { LOOKUP_THREADS = 8, THREADS_MAX = 256 };
    /* Connecting to the backend blocks a thread of libuv's, and must leave some for finding ClickHouse. */
    char threads[24];
    uint64_t count =
        config->backend.max_connections + 2 * config->migration.compare.concurrency + LOOKUP_THREADS;
    snprintf(threads, sizeof threads, "%lu", count < THREADS_MAX ? count : THREADS_MAX);
    if (is_migrating(config)) uv_os_setenv("UV_THREADPOOL_SIZE", threads);
    signal(SIGPIPE, SIG_IGN);

    server->config = config_retain(config);
    server->backend = &config->backend;
    server->eras = eras_new();
    server->opener_era = era_enter(server->eras);
    server->driver = driver;
    gethostname(server->display_name, sizeof server->display_name - 1);
    server->started_micros = time(NULL) * INT64_C(1000000);
    server->processes = processes_new();
    server->sessions = session_store_new();
    server->cache = cache_store_new();
    if (is_migrating(config)) origin_start(server);
    if (driver) {
        server->rewriter = rewriter_new(dialect_find(driver->dialect));
        server->cleaner = cleaner_start(driver, &config->backend);
        server->catalogs = catalog_store_start(driver, config, server->origin, originals);
    }
    if (server->origin) origin_keep_fresh(server->origin);
}

void server_close(Server *server) {
    if (server->migration) migration_stop(server->migration);
    if (server->origin) origin_stop(server->origin);
    session_store_free(server->sessions);
    if (server->driver) {
        catalog_store_stop(server->catalogs);
        cleaner_stop(server->cleaner);
        rewriter_free(server->rewriter);
    }
    if (server->origin) origin_free(server->origin);
    cache_store_free(server->cache);
    processes_free(server->processes);
    era_leave(server->opener_era);
    eras_free(server->eras);
    config_release(server->config);
}

static void start_workers(Supervisor *supervisor, const Config *config) {
    Server *server = &supervisor->server;
    uint64_t connections = config->backend.max_connections;
    /* Each worker has its own share of the pool, so many workers would make for small shares. */
    uint64_t count = config->workers ? config->workers : uv_available_parallelism();
    if (!config->workers && count > connections / 8) count = connections < 8 ? 1 : connections / 8;
    if (count > connections) count = connections;

    server->workers = arena_array(&supervisor->arena, Worker, count);
    server->worker_count = count;
    for (size_t i = 0; i < count; i++) worker_start(&server->workers[i], server, (connections + i) / count);
    if (server->driver)
        server->upkeep = upkeep_start(server->driver, &config->backend, server->rewriter, server->catalogs);
}

static void stop_workers(Server *server) {
    if (server->upkeep) upkeep_stop(server->upkeep);
    for (size_t i = 0; i < server->worker_count; i++)
        worker_drain(&server->workers[i], server_config(server)->limits.drain_timeout_ms);
    for (size_t i = 0; i < server->worker_count; i++) pthread_join(server->workers[i].loop.thread, NULL);
}

static void supervise(Supervisor *supervisor, const Config *config) {
    uv_loop_t *loop = &supervisor->loop;
    if (uv_loop_init(loop)) log_fatal("cannot make an event loop");
    loop->data = supervisor;
    for (size_t i = 0; i < COUNT_OF(signal_numbers); i++) {
        uv_signal_init(loop, &supervisor->signals[i]);
        uv_signal_start(&supervisor->signals[i], on_signal, signal_numbers[i]);
    }
    for (Listener *listener = supervisor->listeners; listener < supervisor->listeners + PORT_COUNT;
         listener++) {
        if (listener->fd < 0) continue;
        uv_poll_init(loop, &listener->poll, listener->fd);
        log_info("listening for %s on %s", ports[listener->port].name, config->listen[listener->port].text);
    }
    uv_timer_init(loop, &supervisor->ticker);
    uv_timer_start(&supervisor->ticker, on_tick, 0, TICK_MS);
    log_info("ready");
    sd_notify(0, "READY=1");
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
    signal(SIGHUP, SIG_IGN);

    for (Port port = 0; port < PORT_COUNT; port++)
        if (supervisor->listeners[port].fd >= 0) close(supervisor->listeners[port].fd);
    sd_notify(0, "STOPPING=1");
    log_info("draining");
}

static void raise_file_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit)) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

bool server_run(const ConfigSource *source, Error *error) {
    Setup setup;
    if (!load_setup(source, &setup, error)) return false;
    Supervisor supervisor = {.source = source, .tls = setup.tls};
    signal(SIGHUP, SIG_IGN);  /* until there is a handler */
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is a full disk like any other */
    raise_file_limit();
    bool ok = bind_listeners(&supervisor, setup.config, error);
    if (ok) {
        server_open(&supervisor.server, setup.config, setup.driver, ORIGINALS_BY_WRITES);
        ok = !is_migrating(setup.config) || migration_start(&supervisor.server, error);
        if (ok) {
            start_workers(&supervisor, setup.config);
            era_leave(supervisor.server.opener_era);
            supervisor.server.opener_era = NULL;
            supervise(&supervisor, setup.config);
            stop_workers(&supervisor.server);
        }
        server_close(&supervisor.server);
    }
    SSL_CTX_free(supervisor.tls);
    config_release(setup.config);
    arena_free(&supervisor.arena);
    return ok;
}
