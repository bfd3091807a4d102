// glob(), by the command's own expansion of wildcards.
#ifndef TESTS_WINDOWS_POSIX_GLOB_H
#define TESTS_WINDOWS_POSIX_GLOB_H

#include <stddef.h>

enum { GLOB_NOCHECK = 1, GLOB_NOMATCH = 3 };

typedef struct glob_t {
    size_t gl_pathc;
    char **gl_pathv;
} glob_t;

int glob(const char *pattern, int flags, void *on_error, glob_t *found);
void globfree(glob_t *found);

#endif
