// Comparing text without the locale, under which "DIRECT" need not be the capitals of "direct".
#ifndef TW_BASE_TEXT_H
#define TW_BASE_TEXT_H

#include <stdbool.h>

static inline bool tw_ascii_equal_ignoring_case(const char *text, const char *lower_case)
{
    for (; *lower_case != '\0'; text++, lower_case++) {
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *lower_case) {
            return false;
        }
    }
    return *text == '\0';
}

#endif
