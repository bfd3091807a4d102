#include "os/path.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(PATH_MAX <= TW_PATH_SIZE, "realpath() may write PATH_MAX bytes");

static tw_file_info info_from(int result, const struct stat *facts)
{
    if (result != 0) {
        return (tw_file_info){0};
    }
    return (tw_file_info){.exists = true,
                          .is_regular = S_ISREG(facts->st_mode),
                          .is_folder = S_ISDIR(facts->st_mode),
                          .size = facts->st_size,
                          .device = (uint64_t)facts->st_dev,
                          .inode = facts->st_ino,
                          .permissions = facts->st_mode & 0777U};
}

tw_file_info tw_path_info(const char *path)
{
    struct stat facts;
    return info_from(stat(path, &facts), &facts);
}

tw_file_info tw_link_info(const char *path)
{
    struct stat facts;
    return info_from(lstat(path, &facts), &facts);
}

tw_file_info tw_descriptor_info(int descriptor)
{
    struct stat facts;
    return info_from(fstat(descriptor, &facts), &facts);
}

bool tw_can_write(const char *path)
{
    return access(path, W_OK) == 0;
}

bool tw_follow_links(const char *path, char target[TW_PATH_SIZE])
{
    int length = snprintf(target, TW_PATH_SIZE, "%s", path);
    char link[TW_PATH_SIZE];
    for (ssize_t size = 0; length < TW_PATH_SIZE && (size = readlink(target, link, sizeof link)) > 0;) {
        const char *slash = strrchr(target, '/');
        const int kept = slash != NULL && link[0] != '/' ? (int)(slash - target) + 1 : 0;
        length = kept + snprintf(target + kept, (size_t)(TW_PATH_SIZE - kept), "%.*s", (int)size, link);
    }
    errno = length == 0 ? ENOENT : ENAMETOOLONG;
    return length > 0 && length < TW_PATH_SIZE;
}

bool tw_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool tw_remove(const char *path)
{
    return unlink(path) == 0;
}

bool tw_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool tw_list_folder(const char *path, void (*visit)(void *context, const char *name), void *context)
{
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, NULL);
    for (int i = 0; i < count; i++) {
        visit(context, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return count >= 0;
}

int tw_compare_paths(const char *a, const char *b)
{
#if defined(__APPLE__)
    return strcasecmp(a, b);
#else
    return strcmp(a, b);
#endif
}
