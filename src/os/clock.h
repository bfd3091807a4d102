// Measuring time, and waiting.
#ifndef TW_OS_CLOCK_H
#define TW_OS_CLOCK_H

/// Seconds from some fixed moment. It never goes back.
double tw_seconds_now(void);

/// A signal may end it early. A signal handler may call it.
void tw_sleep(int milliseconds);

#endif
