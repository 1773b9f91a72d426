/* Deeply nested SQL needs more stack than a caller's thread may have, so the library brings its own.
 * A thread for each call would cost more than the rewriting. */
#pragma once

#include "core/error.h"

/* As many stacks as there have been calls at once. Threads share it. */
typedef struct Stacks Stacks;

Stacks *stacks_new(void);
void stacks_free(Stacks *stacks);
/* Runs `body` on this thread. Sets the error instead if the system gives no stack. */
void stacks_run(Stacks *stacks, void (*body)(void *), void *argument, Error *error);
