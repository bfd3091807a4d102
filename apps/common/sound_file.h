// Opening a file with libsndfile, on any thread.
#ifndef TW_COMMON_SOUND_FILE_H
#define TW_COMMON_SOUND_FILE_H

#include <sndfile.h>

enum { SOUND_FILE_REASON_SIZE = 160 };

/// Takes ownership of `descriptor`, even if it returns NULL, and then fills `reason`. Given a name instead, libsndfile
/// would refuse a long one, and take any file that ends in .au for raw samples.
SNDFILE *sound_file_open(int descriptor, int mode, SF_INFO *format, char reason[SOUND_FILE_REASON_SIZE]);

/// Opens for reading, or returns NULL.
SNDFILE *sound_file_open_virtual(SF_VIRTUAL_IO *functions, void *context, SF_INFO *format);

#endif
