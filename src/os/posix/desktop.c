#include "os/desktop.h"

#include <stdio.h>
#include <stdlib.h>

bool tw_user_folder(const char *name, char path[TW_PATH_SIZE])
{
    const char *home = getenv("HOME");
    return snprintf(path, TW_PATH_SIZE, "%s/%s", home != NULL && home[0] == '/' ? home : "", name) < TW_PATH_SIZE;
}

void tw_list_drives(void (*visit)(void *context, const char *name), void *context)
{
    (void)visit, (void)context;
}

bool tw_event_timer_start(tw_event_timer *timer, unsigned milliseconds)
{
    (void)timer, (void)milliseconds;
    return false;
}

void tw_event_timer_stop(tw_event_timer *timer)
{
    (void)timer;
}
