// What a plugin's window needs of the desktop around it.
#ifndef TW_OS_DESKTOP_H
#define TW_OS_DESKTOP_H

#include "os/file.h"

/// `name` is "" for the home folder, or "Desktop", "Documents", "Downloads" or "Music". The folder may not exist.
bool tw_user_folder(const char *name, char path[TW_PATH_SIZE]);

/// Calls `visit` with each drive's name, such as "C:", without touching the drive. Only Windows has any.
void tw_list_drives(void (*visit)(void *context, const char *name), void *context);

/// A timer that this thread's loop of events runs, whoever wrote that loop. It must not move while it runs.
typedef struct tw_event_timer {
    void (*tick)(void *context);
    void *context;
    void *native; ///< NULL unless it runs.
} tw_event_timer;

/// Fails on systems where each program has a loop of its own kind, which are all but Windows.
bool tw_event_timer_start(tw_event_timer *timer, unsigned milliseconds);

/// Does nothing if it is not running.
void tw_event_timer_stop(tw_event_timer *timer);

#endif
