// The loop of messages that every program with windows has on Windows.
#ifndef TESTS_WINDOW_MESSAGES_H
#define TESTS_WINDOW_MESSAGES_H

#include <windows.h>

/// Returns once none is waiting, or several timers have run: slow drawing could keep the next one always due.
static inline void handle_messages(void)
{
    MSG message = {0};
    for (int ticks = 0; ticks < 8 && PeekMessageW(&message, NULL, 0, 0, PM_REMOVE);
         ticks += message.message == WM_TIMER) {
        TranslateMessage(&message);
        DispatchMessageW(&message);
    }
}

#endif
