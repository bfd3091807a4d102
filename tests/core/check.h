// Assertions for the programs that use the core alone, and so have no test framework.
#ifndef TESTS_CORE_CHECK_H
#define TESTS_CORE_CHECK_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/// Which turn of a loop is being checked, for the message.
static size_t case_number;

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)

static inline void check(bool holds, const char *condition, const char *file, int line)
{
    if (!holds) {
        printf("%s:%d: case %zu: %s\n", file, line, case_number, condition);
        exit(EXIT_FAILURE);
    }
}

#endif
