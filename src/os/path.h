// Files and folders by name. Paths are UTF-8. A function that fails returns false, and leaves the reason in `errno`.
#ifndef TW_OS_PATH_H
#define TW_OS_PATH_H

#include "os/file.h"
#include "os/names.h"

#include <stdbool.h>
#include <stdint.h>

/// All zero if the file cannot be looked at, and `errno` then says why.
typedef struct tw_file_info {
    bool exists, is_regular, is_folder;
    int64_t size;
    uint64_t device, inode; ///< Together they identify the file, under any name.
    unsigned permissions;
} tw_file_info;

tw_file_info tw_path_info(const char *path);

/// The same, but a link is described itself, and not followed.
tw_file_info tw_link_info(const char *path);

tw_file_info tw_descriptor_info(int descriptor);

bool tw_can_write(const char *path);

/// Finds the file that writing to `path` would replace or create, by following links even to a file that does not
/// exist yet (on Windows it must). The links must not form a loop.
bool tw_follow_links(const char *path, char target[TW_PATH_SIZE]);

/// It replaces a file that is at `to`, in one step.
bool tw_rename(const char *from, const char *to);

/// A signal handler may call it.
bool tw_remove(const char *path);

bool tw_make_folder(const char *path);

/// Calls `visit` with each name in the folder, in no order. "." and ".." may be among them.
bool tw_list_folder(const char *path, void (*visit)(void *context, const char *name), void *context);

/// Like strcmp(), but it ignores case on the systems whose disks usually do.
int tw_compare_paths(const char *a, const char *b);

#endif
