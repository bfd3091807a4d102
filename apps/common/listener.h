// Reporting a file's problems to the command or the plugin, in the same form as the library's warnings.
#ifndef TW_COMMON_LISTENER_H
#define TW_COMMON_LISTENER_H

#include "base/error.h"

#include <tonewright/common.h>

/// Its callback gets errors as well as warnings.
typedef struct listener {
    tw_warning_fn hear;
    void *context;
} listener;

/// Reports a problem: a warning if the status is TW_OK, and otherwise an error. Returns true for a warning.
TW_PRINTF(3) bool tell(listener to, tw_status status, const char *format, ...);

/// Reports the reason in `errno`, and returns false.
bool tell_cannot_open(listener to);

#endif
