#include "daemon/random.h"

#include <pthread.h>
#include <stdlib.h>

/* Fetched in bulk, because each fetch is a system call. */
static unsigned random_byte(void) {
    static _Thread_local unsigned char pool[2048];
    static _Thread_local size_t left;
    if (!left) arc4random_buf(pool, left = sizeof pool);
    return pool[--left];
}

void random_bytes(unsigned char *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) bytes[i] = (unsigned char)random_byte();
}

void random_uuid(char text[UUID_TEXT_SIZE]) {
    static const char pattern[UUID_TEXT_SIZE] = "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx";
    for (size_t i = 0; i < UUID_TEXT_SIZE; i++) {
        text[i] = pattern[i];
        if (pattern[i] == 'x') text[i] = "0123456789abcdef"[random_byte() % 16];
        if (pattern[i] == 'y') text[i] = "89ab"[random_byte() % 4];
    }
}

void random_letters(char *text, size_t count) {
    for (size_t i = 0; i < count; i++) text[i] = (char)('a' + random_byte() % 26);
}

static char process_name[UUID_TEXT_SIZE];

static void name_process(void) {
    random_uuid(process_name);
}

const char *random_process_name(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, name_process);
    return process_name;
}
