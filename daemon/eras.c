#include "daemon/eras.h"

#include <pthread.h>
#include <stdlib.h>

#include "core/buffer.h"

struct Era {
    Eras *eras;
    size_t visitors;
    /* These three are set when the era ends. */
    Era *next;
    void (*release)(void *thing);
    void *thing;
};

struct Eras {
    pthread_mutex_t lock;
    Era *oldest, *present;
};

static Era *era_new(Eras *eras) {
    Era *era = must_realloc(NULL, sizeof *era);
    *era = (Era){eras};
    return era;
}

Eras *eras_new(void) {
    Eras *eras = must_realloc(NULL, sizeof *eras);
    Era *first = era_new(eras);
    *eras = (Eras){PTHREAD_MUTEX_INITIALIZER, first, first};
    return eras;
}

void eras_free(Eras *eras) {
    free(eras->present);
    free(eras);
}

static void free_empty_eras(Eras *eras) {
    while (eras->oldest->next && !eras->oldest->visitors) {
        Era *era = eras->oldest;
        eras->oldest = era->next;
        era->release(era->thing);
        free(era);
    }
}

Era *era_enter(Eras *eras) {
    pthread_mutex_lock(&eras->lock);
    Era *era = eras->present;
    era->visitors++;
    pthread_mutex_unlock(&eras->lock);
    return era;
}

void era_leave(Era *era) {
    if (!era) return;
    Eras *eras = era->eras;
    pthread_mutex_lock(&eras->lock);
    era->visitors--;
    free_empty_eras(eras);
    pthread_mutex_unlock(&eras->lock);
}

void eras_retire(Eras *eras, void (*release)(void *thing), void *thing) {
    pthread_mutex_lock(&eras->lock);
    Era *ending = eras->present;
    ending->release = release;
    ending->thing = thing;
    eras->present = ending->next = era_new(eras);
    free_empty_eras(eras);
    pthread_mutex_unlock(&eras->lock);
}
