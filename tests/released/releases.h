// Finding the files of every release. README.md says what a release's folder holds.
#ifndef TESTS_RELEASED_RELEASES_H
#define TESTS_RELEASED_RELEASES_H

#include "reference/each_file.h"

#include <json.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

/// Enters the folder that holds `path`, which is from the folder of the releases, and returns the file's name.
static inline const char *enter_folder_of(const char *path)
{
    const char *name = strrchr(path, '/') + 1;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/%.*s", RELEASED, (int)(name - path), path);
    assert_int_equal(chdir(folder), 0);
    return name;
}

/// Like test_each_file(), with a pattern from the folder of the releases.
static inline int test_each_released(const char *pattern, CMUnitTestFunction test)
{
    if (chdir(RELEASED) != 0) {
        perror(RELEASED);
        return 1;
    }
    return test_each_file(pattern, test);
}

/// The caller releases the result.
static inline json_object *read_json(const char *path)
{
    json_object *root = json_object_from_file(path);
    if (root == NULL) {
        fail_msg("%s", json_util_get_last_err());
    }
    return root;
}

/// Reads a line that is not blank or a comment, and drops its newline. Returns false at the end.
static inline bool read_entry(FILE *file, char *line, int capacity)
{
    while (fgets(line, capacity, file) != NULL) {
        assert_non_null(strchr(line, '\n'));
        line[strcspn(line, "\n")] = '\0';
        if (line[0] != '\0' && line[0] != '#') {
            return true;
        }
    }
    return false;
}

#endif
