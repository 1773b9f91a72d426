#include "rewrite/patterns/letter_case.h"

#include <unicase.h>

#include "core/str.h"

enum { DOTTED_CAPITAL_I = 0x130, DOTLESS_I = 0x131 };

uint32_t case_folded(uint32_t code_point) {
    if (code_point == DOTTED_CAPITAL_I || code_point == DOTLESS_I) return code_point;
    return uc_tolower(uc_toupper(code_point));
}

static size_t add_form(uint32_t *forms, size_t count, uint32_t form) {
    for (size_t i = 0; i < count; i++)
        if (forms[i] == form) return count;
    if (case_folded(form) != forms[0]) return count;
    forms[count] = form;
    return count + 1;
}

size_t case_forms(uint32_t code_point, uint32_t forms[CASE_FORMS_MAX]) {
    /* Forms that no mapping leads to, such as the long s, the final sigma and the Kelvin sign. */
    static const uint32_t others[] = {0xB5,   0x17F,  0x345,  0x3C2,  0x3D0,  0x3D1,  0x3D5,  0x3D6,  0x3F0,
                                      0x3F1,  0x3F4,  0x3F5,  0x1C80, 0x1C81, 0x1C82, 0x1C83, 0x1C84, 0x1C85,
                                      0x1C86, 0x1C87, 0x1C88, 0x1E9B, 0x1E9E, 0x1FBE, 0x2126, 0x212A, 0x212B};
    forms[0] = case_folded(code_point);
    size_t count = add_form(forms, 1, uc_toupper(forms[0]));
    count = add_form(forms, count, uc_totitle(forms[0]));
    for (size_t i = 0; i < COUNT_OF(others); i++) count = add_form(forms, count, others[i]);
    return count;
}
