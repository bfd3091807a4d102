#include "cli/files/paths.h"

#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "os/descriptor.h"
#include "os/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool is_standard_stream(const char *name)
{
    return strcmp(name, "-") == 0;
}

bool is_folder(const char *path)
{
    return tw_path_info(path).is_folder;
}

bool path_exists(const char *path)
{
    return tw_link_info(path).exists;
}

const char *last_part_of(const char *path)
{
    return tw_path_last_part(path);
}

char *join_path(const char *folder, const char *name, const char *ending)
{
    const size_t length = strlen(folder);
    const bool needs_separator = length > 0 && !tw_is_separator(folder[length - 1]);
    const size_t size = length + strlen(name) + strlen(ending) + 2;
    char *path = must_have(malloc(size));
    snprintf(path, size, "%s%s%s%s", folder, needs_separator ? "/" : "", name, ending);
    return path;
}

static tw_file_info info_of(const char *name, int standard_stream)
{
    return is_standard_stream(name) ? tw_descriptor_info(standard_stream) : tw_path_info(name);
}

static bool are_one_file(tw_file_info a, tw_file_info b)
{
    return a.exists && b.exists && a.device == b.device && a.inode == b.inode;
}

bool is_same_file(const char *a, const char *b)
{
    return are_one_file(info_of(a, TW_STDOUT), info_of(b, TW_STDOUT));
}

bool output_differs_from(const char *name, const char *input)
{
    const tw_file_info written = info_of(name, TW_STDOUT);
    if (written.is_regular && are_one_file(written, info_of(input, TW_STDIN))) {
        say_error(name, "this is the same file as %s; choose another name for the output", input);
        return false;
    }
    return true;
}

char *resolve_path(const char *name)
{
    char path[TW_PATH_SIZE];
    if (tw_real_path(name, path)) {
        return must_have(strdup(path));
    }
    if (errno != ENOENT || strcmp(name, ".") == 0 || name[tw_root_length(name)] == '\0' ||
        !tw_follow_links(name, path)) {
        return must_have(strdup(name)); // Writing it will fail, and say why.
    }
    const char *last = last_part_of(path);
    size_t length = (size_t)(last - path);
    while (length > tw_root_length(path) && tw_is_separator(path[length - 1])) {
        length--;
    }
    char *parent = must_have(length > 0 ? strndup(path, length) : strdup("."));
    char *folder = resolve_path(parent);
    char *resolved = join_path(folder, last, "");
    free(folder);
    free(parent);
    return resolved;
}

bool make_folders_for(const char *path)
{
    char *folder = must_have(strdup(path));
    bool made = true;
    for (char *end = folder + tw_root_length(folder); made && *end != '\0'; end++) {
        const char kept = *end;
        *end = '\0';
        made = !tw_is_separator(kept) || is_folder(folder) || tw_make_folder(folder) || errno == EEXIST;
        if (!made) {
            say_error(folder, "cannot create the folder: %s", strerror(errno));
        }
        *end = kept;
    }
    free(folder);
    return made;
}
