#include "daemon/place.h"

Place place_of(Str text, Position position) {
    size_t offset = position ? position - 1 : 0, start = 0;
    if (offset > text.len) offset = text.len;
    Place place = {.line = 1, .column = 1};
    for (size_t i = 0; i < offset; i++) {
        place.column += (text.ptr[i] & 0xc0) != 0x80;
        if (text.ptr[i] != '\n') continue;
        place.line++;
        place.column = 1;
        start = i + 1;
    }
    size_t end = offset;
    while (end < text.len && text.ptr[end] != '\n' && text.ptr[end] != '\r') end++;
    place.line_text = (Str){text.ptr + start, end - start};
    place.offset_in_line = offset - start;
    return place;
}
