// A program that runs beside a test. Each function fails the test if it cannot.
#ifndef TESTS_SUPPORT_CHILD_H
#define TESTS_SUPPORT_CHILD_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/// Zero is none.
typedef struct child {
    pid_t pid;
    int output;         ///< Its standard output and error; on a terminal, its input too.
    char said[1 << 16]; ///< The latest of what it has printed.
    size_t size, passed;
} child;

enum { PAUSE_MS = 2, MOST_WAITS = 30000 };

/// Pauses for a moment, and fails the test once it has waited far longer than `what` could take. Start `*waits` at 0.
void keep_waiting(unsigned *waits, const char *what);

/// Runs a command line, on a terminal or a pipe. It gets SIGTERM if this process dies.
void child_start(child *started, const char *line, bool on_terminal);

/// Waits until it prints `text`, later than the last text that was awaited.
void child_await(child *running, const char *text);

void child_type(child *running, const char *keys);
void child_resize_terminal(const child *running, unsigned short columns);
bool child_terminal_echoes(const child *running);

/// Sends a signal unless that is 0, and waits for its end. Returns its exit status, or -1 if a signal killed it.
int child_finish(child *running, int signal_number);

/// Ends it by any means, if it still runs, and closes `output`. It never fails.
void child_dispose(child *running);

#endif
