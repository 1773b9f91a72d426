/* Which characters are the same letter in another case, by Unicode's simple case folding. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { CASE_FORMS_MAX = 8 };

/* The one form that stands for all of the letter's. */
uint32_t case_folded(uint32_t code_point);
/* Every form, the given one included. It returns how many there are. */
size_t case_forms(uint32_t code_point, uint32_t forms[CASE_FORMS_MAX]);
