#include "os/clock.h"

#include <poll.h>
#include <time.h>

double tw_seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void tw_sleep(int milliseconds)
{
    poll(NULL, 0, milliseconds);
}
