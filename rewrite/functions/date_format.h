/* Formats of dates and times. MySQL's and Joda's notations are both read into these pieces. */
#pragma once

#include "rewrite/functions/calendar.h"

/* A field has the letter that MySQL gives it. Those that MySQL lacks are K and k for the hour from 0 to 11
 * and from 1 to 24, Z for the zone's name, and E for the era. */
typedef struct {
    char field;     /* 0 for text */
    unsigned width; /* the digits to fill with zeros, or the digits of a fraction */
    bool pads_with_space;
    Str text;
} TimePiece;

typedef VEC(TimePiece) TimeFormat;

/* `scale` is what %f prints by some settings. */
TimeFormat read_mysql_format(Compiler *c, Str format, unsigned scale);
TimeFormat read_joda_format(Compiler *c, Str format);

/* A dialect may print a run of pieces in one call: it spells __formatWall, whose second argument it reads
 * with read_mysql_format. These are all the fields that can be in it, each at its usual width. */
#define PLAIN_TIME_FIELDS "YymdHIiSjbMaWpGV"
