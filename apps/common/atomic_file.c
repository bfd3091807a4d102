#include "common/atomic_file.h"

#include "os/descriptor.h"
#include "os/process.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static atomic_file *existing; // Guarded by the signal lock.

void atomic_files_abandon(void)
{
    tw_signal_lock();
    for (const atomic_file *each = existing; each != NULL; each = each->next) {
        tw_remove(each->temporary);
    }
}

/// The name is short, so that it fits wherever the target's does.
static int create(atomic_file *file)
{
    static unsigned serial;
    const int folder_length = (int)(tw_path_last_part(file->target) - file->target);
    int descriptor = -1;
    do {
        if (snprintf(file->temporary, sizeof file->temporary, "%.*s.tonewright-%ld-%u", folder_length, file->target,
                     tw_process_id(), serial++) >= TW_PATH_SIZE) {
            errno = ENAMETOOLONG;
            return -1;
        }
        descriptor = tw_create_new(file->temporary);
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor;
}

int atomic_file_open(atomic_file *file, const char *name)
{
    file->target[0] = '\0';
    const tw_file_info earlier = tw_path_info(name);
    if (earlier.exists && !earlier.is_regular) {
        return tw_open_to_write(name);
    }
    // Links that form a loop give another error than ENOENT.
    const bool writable = earlier.exists ? tw_can_write(name) : errno == ENOENT;
    // /dev/stdout can lead to a file that has been removed, and so has no name to replace.
    if (!writable || !tw_follow_links(name, file->target) || (earlier.exists && !tw_link_info(file->target).exists)) {
        return -1;
    }
    tw_signal_lock();
    const int descriptor = create(file);
    if (descriptor >= 0) {
        file->next = existing;
        existing = file;
    }
    tw_signal_unlock();
    if (earlier.exists && descriptor >= 0) {
        tw_set_permissions(descriptor, earlier.permissions);
    }
    return descriptor;
}

/// Renaming replaces whatever it finds, so an empty file claims the name first.
static bool claim_backup_name(const char *target, char backup[TW_PATH_SIZE])
{
    for (unsigned number = 1;; number++) {
        if (snprintf(backup, TW_PATH_SIZE, number == 1 ? "%s~" : "%s~%u", target, number) >= TW_PATH_SIZE) {
            errno = ENAMETOOLONG;
            return false;
        }
        const int descriptor = tw_create_new(backup);
        if (descriptor >= 0) {
            tw_close(descriptor);
            return true;
        }
        if (errno != EEXIST) {
            return false;
        }
    }
}

/// A hard link would avoid the moment in which the target is missing, but FAT memory cards have no links.
static bool rename_with_backup(const atomic_file *file, char backup[TW_PATH_SIZE])
{
    if (!claim_backup_name(file->target, backup)) {
        return false;
    }
    const bool moved = tw_rename(file->target, backup);
    if (moved && tw_rename(file->temporary, file->target)) {
        return true;
    }
    const int reason = errno;
    if (moved) {
        tw_rename(backup, file->target);
    } else {
        tw_remove(backup);
    }
    errno = reason;
    return false;
}

bool atomic_file_commit(const atomic_file *file, char backup[TW_PATH_SIZE])
{
    tw_signal_lock(); // A signal must not end the program between the two renamings.
    const bool renamed = backup != NULL ? rename_with_backup(file, backup) : tw_rename(file->temporary, file->target);
    tw_signal_unlock();
    return renamed;
}

void atomic_file_end(atomic_file *file, bool committed)
{
    if (!committed) {
        tw_remove(file->temporary);
    }
    tw_signal_lock();
    atomic_file **link = &existing;
    while (*link != file) {
        link = &(*link)->next;
    }
    *link = file->next;
    tw_signal_unlock();
}
