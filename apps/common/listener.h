// Telling a front end what is wrong with a file, in the form in which it hears from the library.
#ifndef TW_COMMON_LISTENER_H
#define TW_COMMON_LISTENER_H

#include <tonewright/common.h>

/// It hears errors as well as warnings.
typedef struct listener {
    tw_warning_fn hear;
    void *context;
} listener;

/// TW_OK makes it a warning. Returns whether it is one.
__attribute__((format(printf, 3, 4))) bool tell(listener to, tw_status status, const char *format, ...);

/// Tells the reason in `errno`, and returns false.
bool tell_cannot_open(listener to);

#endif
