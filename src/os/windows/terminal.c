// Only `live` needs the rest of terminal.h.
#include "os/terminal.h"

#include "os/windows/system.h"

/// The C library's _isatty() would take NUL for one.
bool tw_is_terminal(int descriptor)
{
    DWORD mode = 0;
    return GetConsoleMode(tw_handle_of(descriptor), &mode);
}

int tw_terminal_columns(int descriptor)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(tw_handle_of(descriptor), &screen)
               ? screen.srWindow.Right - screen.srWindow.Left + 1
               : 0;
}
