#include "os/clock.h"

#include "os/windows/system.h"

double tw_seconds_now(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

void tw_sleep(int milliseconds)
{
    Sleep((DWORD)milliseconds);
}
