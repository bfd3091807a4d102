#include "rig_file/paths.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool tw_path_is_from_another_system(const char *path)
{
    const bool is_on_windows = (tw_starts_with_drive(path) && path[2] == '/') || strncmp(path, "//", 2) == 0;
    return TW_HAS_DRIVES ? *path == '/' && !is_on_windows : is_on_windows;
}

/// Gives "" if there is no such file.
static tw_status find_real_path(const char *path, char real[TW_PATH_SIZE], tw_error *error)
{
    if (tw_real_path(path, real)) {
        return TW_OK;
    }
    *real = '\0';
    return errno == ENOMEM ? TW_FAIL_MEMORY(error) : TW_OK;
}

tw_status tw_path_folder_of(const char *path, char folder[TW_PATH_SIZE], tw_error *error)
{
    TW_TRY(find_real_path(path, folder, error));
    folder[tw_path_last_part(folder) - folder] = '\0';
    return TW_OK;
}

static tw_status fail_too_long(tw_error *error)
{
    return TW_FAIL(error, TW_ERR_LIMIT, "the path is longer than the limit of %d bytes", TW_PATH_SIZE - 1);
}

tw_status tw_path_join(const char *folder, const char *rest, char joined[TW_PATH_SIZE], tw_error *error)
{
    folder = tw_root_length(rest) > 0 ? "" : folder;
    while (*folder != '\0' && strncmp(rest, "./", 2) == 0) {
        rest += 1 + strspn(rest + 1, "/");
    }
    const char *slash = *folder != '\0' && !tw_is_separator(folder[strlen(folder) - 1]) ? "/" : "";
    if (snprintf(joined, TW_PATH_SIZE, "%s%s%s", folder, slash, rest) >= TW_PATH_SIZE) {
        return fail_too_long(error);
    }
    tw_use_slashes(joined);
    return TW_OK;
}

/// Gives an absolute path that ends with a slash.
static tw_status find_folder(const char *folder, char found[TW_PATH_SIZE], tw_error *error)
{
    char real[TW_PATH_SIZE];
    TW_TRY(find_real_path(folder, real, error));
    return *real != '\0' ? tw_path_join(real, "", found, error) : tw_fail_with_errno("find the folder of", error);
}

/// The file's own name is kept, even if it is a link. A folder that does not exist is left as it is.
static tw_status resolve_folders(char path[TW_PATH_SIZE], tw_error *error)
{
    char name[TW_PATH_SIZE];
    char folder[TW_PATH_SIZE];
    char real[TW_PATH_SIZE];
    snprintf(name, sizeof name, "%s", tw_path_last_part(path));
    snprintf(folder, sizeof folder, "%.*s", (int)(strlen(path) - strlen(name)), path);
    TW_TRY(find_real_path(folder, real, error));
    return *real != '\0' ? tw_path_join(real, name, path, error) : TW_OK;
}

/// Both are absolute, and `folder` ends with a slash.
static tw_status climb_and_descend(const char *folder, const char *path, char named[TW_PATH_SIZE], tw_error *error)
{
    size_t common = 0;
    for (size_t i = 0; folder[i] != '\0' && folder[i] == path[i]; i++) {
        common = folder[i] == '/' ? i + 1 : common;
    }
    if (common < tw_root_length(folder)) { // No relative path leads to another drive.
        return tw_path_join("", path, named, error);
    }
    size_t used = 0;
    for (const char *rest = folder + common; *rest != '\0' && used < TW_PATH_SIZE; rest++) {
        used += *rest == '/' ? (size_t)snprintf(named + used, TW_PATH_SIZE - used, "../") : 0;
    }
    if (used + strlen(path + common) >= TW_PATH_SIZE) {
        return fail_too_long(error);
    }
    snprintf(named + used, TW_PATH_SIZE - used, "%s", path + common);
    return TW_OK;
}

tw_status tw_path_from(const char *folder, const char *path, char named[TW_PATH_SIZE], tw_error *error)
{
    char start[TW_PATH_SIZE] = "";
    if (tw_root_length(path) == 0) {
        TW_TRY(find_folder(".", start, error));
    }
    if (folder == NULL) {
        return tw_path_join(start, path, named, error);
    }
    char absolute[TW_PATH_SIZE];
    TW_TRY(tw_path_join(start, path, absolute, error));
    TW_TRY(find_folder(folder, start, error));
    // A link inside the rig's folder moves with it, so it is not followed.
    if (strncmp(absolute, start, strlen(start)) != 0 || strstr(absolute, "/../") != NULL) {
        TW_TRY(resolve_folders(absolute, error));
    }
    return climb_and_descend(start, absolute, named, error);
}
