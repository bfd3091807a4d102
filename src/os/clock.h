// Time, for measuring and drawing.
#ifndef TW_CLI_CLOCK_H
#define TW_CLI_CLOCK_H

/// Seconds from some fixed moment.
double seconds_now(void);

#endif
