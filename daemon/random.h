/* Unpredictable names for queries and responses. */
#pragma once

#include <stddef.h>

enum { UUID_TEXT_SIZE = 37 };

void random_bytes(unsigned char *bytes, size_t count);
void random_uuid(char text[UUID_TEXT_SIZE]);
void random_letters(char *text, size_t count); /* lower case, and not terminated */
const char *random_process_name(void);         /* a UUID that stays the same in one process */
