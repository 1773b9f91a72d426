#pragma once

#include "rewrite/functions/function.h"

/* What every backend spells alike. A dialect lists it after its own tables. */
extern const Spelling standard_spellings[];
