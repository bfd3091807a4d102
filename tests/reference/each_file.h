// Running one test for each file, so that a failure names its file and hides no other.
#ifndef TESTS_REFERENCE_EACH_FILE_H
#define TESTS_REFERENCE_EACH_FILE_H

#include "support/test.h"

#include <glob.h>
#include <stdio.h>

/// Gives `test` the path of each file that matches, as its state. Returns how many failed, or 1 if none matches.
static inline int test_each_file(const char *pattern, CMUnitTestFunction test)
{
    glob_t files;
    if (glob(pattern, 0, NULL, &files) != 0) {
        fprintf(stderr, "No file matches %s\n", pattern);
        return 1;
    }
    int failures = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        char *path = files.gl_pathv[i];
        const struct CMUnitTest tests[] = {{.name = path, .test_func = test, .initial_state = path}};
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    globfree(&files);
    return failures;
}

#endif
