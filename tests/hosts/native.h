// How hosts differ between systems. On Windows ours offer no timer, like most there, and the plugin's own must do.
#ifndef TESTS_HOSTS_NATIVE_H
#define TESTS_HOSTS_NATIVE_H

#include "plugin/common/hosted_player.h"
#include "plugin/window/window.h"

#if defined(_WIN32)
#include "window/messages.h"
#endif

enum { HOST_OFFERS_TIMER = !WINDOW_IS_HWND };

/// Lets the plugin's own timer run once.
static inline void run_system_timers(void)
{
#if defined(_WIN32)
    Sleep(TIMER_MS + 1);
    handle_messages();
#endif
}

#endif
