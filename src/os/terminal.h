// Terminals: drawing on one, and reading single keys.
// Windows has only tw_is_terminal() and tw_terminal_columns(). The rest is for `live`.
#ifndef TW_OS_TERMINAL_H
#define TW_OS_TERMINAL_H

#include <stdbool.h>

bool tw_is_terminal(int descriptor);

/// Whether it is a terminal that this process may use. One that runs in the background may not.
bool tw_owns_terminal(int descriptor);

/// 0 if it is not known.
int tw_terminal_columns(int descriptor);

/// Has the terminal on standard input pass on each key at once, without showing it, and disables Ctrl-Z.
bool tw_terminal_enter_key_mode(void);

/// After that has succeeded, puts the terminal back as it was. A signal handler may call it.
void tw_terminal_leave_key_mode(void);

/// Returns whether a read of standard input would not wait. A signal ends the wait early.
bool tw_wait_for_input(int milliseconds);

/// Writes to standard error, unless that is a full pipe or a paused terminal. A signal handler may call it.
void tw_print_without_waiting(const char *text);

#endif
