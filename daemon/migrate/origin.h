/* What chshift knows of the ClickHouse that it stands in front of: which servers answer, their version, time
 * zone and tables, and each user's settings. A thread keeps this fresh, and a file in state_dir keeps it for
 * a start while ClickHouse is down. */
#pragma once

#include "daemon/migrate/ask.h"
#include "daemon/migrate/lineage.h"

typedef struct Origin Origin;

/* Sets server->origin, and returns after a first attempt to read ClickHouse. */
void origin_start(Server *server);
void origin_keep_fresh(Origin *origin); /* starts the thread, once the server has its catalogs */
void origin_stop(Origin *origin);
void origin_free(Origin *origin);

/* Servers in order of preference: those that answer, and then the others. NULL after the last. */
const Endpoint *origin_endpoint(Origin *origin, const Config *config, Port protocol, size_t attempt);
bool origin_is_up(Origin *origin);

typedef struct {
    const char *version, *timezone; /* NULL until ClickHouse has been read */
    unsigned revision;
} Identity;

Identity origin_identity(Origin *origin);

MUST_CHECK bool origin_was_read(Origin *origin, Error *error); /* just now, and not from the file */
void origin_request_refresh(Origin *origin, bool is_urgent);   /* otherwise at most every few seconds */
bool origin_is_outdated(Origin *origin);       /* a reading that was asked for urgently has not ended */
const Lineage *origin_lineage(Origin *origin); /* lasts while the caller is in its era */
void origin_add_tables(Origin *origin, const Config *config, Catalog *catalog, Originals originals);

/* Whether a setting of a profile or a log is to be left out. `config` may be NULL. */
bool is_ignored_setting(const Config *config, const char *setting);

/* A user as the backend serves them: the settings of their profile on ClickHouse, under their own keys. */
typedef struct {
    User user;
    Error refusal; /* why the backend cannot answer as ClickHouse would for them */
    bool is_known; /* ClickHouse has told it. Otherwise it has only the user's own keys */
    Arena arena;
} Profile;

/* The ask's login must have been checked. The first call for a user returns NULL: ask again soon, or stop
 * waiting with `at_once`. A profile lasts while the caller is in its era. */
const Profile *origin_profile(Origin *origin, const Config *config, const Ask *ask, bool at_once);
/* For a login that has not been checked: NULL unless ClickHouse has told the profile before. */
const Profile *origin_known_profile(Origin *origin, const Config *config, const char *user);
/* ClickHouse has just taken this login, so a profile that is not known is asked for anew. */
void origin_learn_profile(Origin *origin, const Ask *ask);
