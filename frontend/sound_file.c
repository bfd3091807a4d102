#include "sound_file.h"

#include <pthread.h>
#include <stdio.h>

SNDFILE *sound_file_open(int descriptor, int mode, SF_INFO *format, char reason[SOUND_FILE_REASON_SIZE])
{
    // libsndfile keeps the reason for a failed opening in one place for all threads.
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    SNDFILE *sound = sf_open_fd(descriptor, mode, format, SF_TRUE);
    if (sound == NULL) {
        snprintf(reason, SOUND_FILE_REASON_SIZE, "%s", sf_strerror(NULL));
    }
    pthread_mutex_unlock(&lock);
    return sound;
}
