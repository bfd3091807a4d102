// What each system supplies for file.c to read whole files with. The libraries hold this part of descriptor.h too.
// A function that fails returns false, NULL or a negative number, and leaves the reason in `errno`.
#ifndef TW_OS_READING_H
#define TW_OS_READING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Some systems refuse to read or write 2 GiB in one call.
enum { TW_MOST_BYTES_AT_ONCE = 1 << 30 };

int tw_open_to_read(const char *path);
bool tw_close(int descriptor);

/// Returns the bytes read, which are 0 at the end.
int64_t tw_read(int descriptor, void *data, size_t size);

/// What shows that a file has changed.
typedef struct tw_file_stamp {
    bool is_regular;
    uint64_t size;
    uint64_t written; ///< When, in the system's own unit.
} tw_file_stamp;

bool tw_stamp_of(int descriptor, tw_file_stamp *stamp);

/// The view outlives the descriptor.
void *tw_map(int descriptor, size_t size);
void tw_unmap(void *view, size_t size);

/// Like strerror(), for any thread.
void tw_describe_errno(int number, char *text, size_t size);

#endif
