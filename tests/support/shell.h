// Running the command as a user does: from a shell, in an empty folder.
#ifndef TESTS_SUPPORT_SHELL_H
#define TESTS_SUPPORT_SHELL_H

#include "support/bank_writer.h"

#include <json.h>
#include <stdbool.h>
#include <stddef.h>

/// Standard output and standard error of the last line that was run.
extern char printed[8192];
extern char complaints[8192];

/// Empties and enters a folder that belongs to the test program `name`.
void enter_empty_folder(const char *name);

/// Runs a shell line, and checks its exit status and a part of its standard error, which NULL requires to be empty.
void run(const char *line, int status, const char *complaint);

#if defined(_WIN32)
enum { ON_WINDOWS = true };
#else
enum { ON_WINDOWS = false };
#endif

/// Ends a test whose subject Windows lacks, or Wine hides.
void skip_on_windows(const char *reason);

void save_bytes(const char *path, const void *bytes, size_t size);
void save_bank(const char *path, bank_recipe recipe);

/// Saves JSON that is written with ' for ".
void save_quoted(const char *path, const char *quoted);

/// Checks the text of the value at each JSON pointer: `expected` is pairs of the two.
void assert_json_has(json_object *root, const char *const expected[][2], size_t count);

#endif
