// The part of child.h that needs no fork().
#include "support/child.h"
#include "support/test.h"

#include <time.h>

void keep_waiting(unsigned *waits, const char *what)
{
    if (++*waits > MOST_WAITS) {
        fail_msg("gave up waiting for %s", what);
    }
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_MS * 1000000L}, NULL);
}
