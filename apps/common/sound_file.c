#include "common/sound_file.h"

#include "os/thread.h"

#include <stdio.h>

// libsndfile keeps the reason for a failed opening in one place for all threads, hence the lock.

SNDFILE *sound_file_open_virtual(SF_VIRTUAL_IO *functions, void *context, SF_INFO *format)
{
    tw_global_lock();
    SNDFILE *sndfile = sf_open_virtual(functions, SFM_READ, format, context);
    tw_global_unlock();
    return sndfile;
}

SNDFILE *sound_file_open(int descriptor, int mode, SF_INFO *format, char reason[SOUND_FILE_REASON_SIZE])
{
    tw_global_lock();
    SNDFILE *sndfile = sf_open_fd(descriptor, mode, format, SF_TRUE);
    if (sndfile == NULL) {
        snprintf(reason, SOUND_FILE_REASON_SIZE, "%s", sf_strerror(NULL));
    }
    tw_global_unlock();
    return sndfile;
}
