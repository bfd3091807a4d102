// Open files, pipes and devices, as the descriptors that libsndfile takes too. Paths are UTF-8.
// A function that fails returns false or a negative number, and leaves the reason in `errno`.
#ifndef TW_OS_DESCRIPTOR_H
#define TW_OS_DESCRIPTOR_H

#include "os/reading.h"

enum { TW_STDIN, TW_STDOUT, TW_STDERR };

/// For a pipe or a device, which must exist.
int tw_open_to_write(const char *path);

/// Creates a file to write. It fails with EEXIST if the name is taken.
int tw_create_new(const char *path);

int tw_duplicate(int descriptor);

/// Like tw_read(), but the position stays.
int64_t tw_read_at(int descriptor, void *data, size_t size, int64_t offset);

bool tw_write_all(int descriptor, const void *data, size_t size);

/// Overwrites bytes that the file already has.
bool tw_write_at(int descriptor, const void *data, size_t size, int64_t offset);

/// Negative for a pipe.
int64_t tw_position(int descriptor);

/// Whether every write goes to the end, as after a shell's >>.
bool tw_is_appending(int descriptor);

/// Lets the system start putting what has been written on the disk, so that tw_flush() has less to wait for.
void tw_start_flush(int descriptor);

/// Waits until it is on the disk, where the file system can tell.
bool tw_flush(int descriptor);

/// Sets the permissions that a tw_file_info holds. It does nothing on a file system that has none.
void tw_set_permissions(int descriptor, unsigned permissions);

/// Keeps a file from being opened in the place of a closed standard stream, and so having messages written into it.
/// Using such a stream still fails.
void tw_reserve_standard_streams(void);

#endif
