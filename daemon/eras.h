/* Frees what many threads read without a lock, such as the configuration, once it has been replaced.
 *
 * A thread enters the present era before it reads any such thing, and leaves when it has no pointer to one
 * left. Retiring a thing begins a new era; the thing is freed when all the earlier ones are empty. */
#pragma once

typedef struct Eras Eras;
typedef struct Era Era;

Eras *eras_new(void);
void eras_free(Eras *eras); /* once everyone has left */

Era *era_enter(Eras *eras);
void era_leave(Era *era); /* takes NULL */

/* Nothing may lead to `thing` any more. `release` runs on any thread, and must take no lock. */
void eras_retire(Eras *eras, void (*release)(void *thing), void *thing);
