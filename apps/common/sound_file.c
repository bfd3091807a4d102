#include "common/sound_file.h"

#include <pthread.h>
#include <stdio.h>

// libsndfile keeps the reason for a failed opening in one place for all threads.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

SNDFILE *sound_file_open_virtual(SF_VIRTUAL_IO *functions, void *context, SF_INFO *format)
{
    pthread_mutex_lock(&lock);
    SNDFILE *sound = sf_open_virtual(functions, SFM_READ, format, context);
    pthread_mutex_unlock(&lock);
    return sound;
}

SNDFILE *sound_file_open(int descriptor, int mode, SF_INFO *format, char reason[SOUND_FILE_REASON_SIZE])
{
    pthread_mutex_lock(&lock);
    SNDFILE *sound = sf_open_fd(descriptor, mode, format, SF_TRUE);
    if (sound == NULL) {
        snprintf(reason, SOUND_FILE_REASON_SIZE, "%s", sf_strerror(NULL));
    }
    pthread_mutex_unlock(&lock);
    return sound;
}
