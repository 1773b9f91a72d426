/* Who may connect, and what they may touch. */
#pragma once

#include "conf/config.h"
#include "rewrite/plan.h"

/* NULL with AUTHENTICATION_FAILED, which does not say what was wrong. An empty name means `default`. */
const User *user_log_in(const Config *config, const char *name, Str password, const struct in6_addr *peer,
                        Error *error);
bool password_matches(const PasswordHash *hash, Str password); /* in constant time */

bool user_is_restricted(const User *user); /* to reading, or to some databases */
MUST_CHECK bool user_may_run(const User *user, const Plan *plan, Error *error);
