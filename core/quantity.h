#pragma once

/* What follows a readable number, for each power of 1000: an initializer. */
#define QUANTITY_UNITS \
    { \
        "", " thousand", " million", " billion", " trillion", " quadrillion", " quintillion", " sextillion", \
            " septillion", " octillion", " nonillion", " decillion", " undecillion", " duodecillion", \
            " tredecillion", " quattuordecillion", " quindecillion", " sexdecillion", " septendecillion", \
            " octodecillion", " novemdecillion", " vigintillion" \
    }
