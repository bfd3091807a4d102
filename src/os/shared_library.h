// Opening a shared library at run time, for `live`. It does not exist on Windows.
#ifndef TW_OS_SHARED_LIBRARY_H
#define TW_OS_SHARED_LIBRARY_H

#include <stdbool.h>

/// Returns NULL if it fails. It stays open until the process ends.
void *tw_library_open(const char *name);

/// Stores the address of the function `name` in the function pointer at `pointer`.
bool tw_library_find(void *library, const char *name, void *pointer);

/// Why the last of those two calls failed.
const char *tw_library_error(void);

#endif
