#include "cli/paths.h"

#include "cli/fatal.h"
#include "cli/messages.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool is_standard_stream(const char *name)
{
    return strcmp(name, "-") == 0;
}

bool is_folder(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool path_exists(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0;
}

const char *last_part_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

char *join_path(const char *folder, const char *name, const char *ending)
{
    const size_t length = strlen(folder);
    const size_t size = length + strlen(name) + strlen(ending) + 2;
    char *path = must_have(malloc(size));
    snprintf(path, size, "%s%s%s%s", folder, length == 0 || folder[length - 1] == '/' ? "" : "/", name, ending);
    return path;
}

static bool find(const char *name, int standard_stream, struct stat *facts)
{
    return (is_standard_stream(name) ? fstat(standard_stream, facts) : stat(name, facts)) == 0;
}

bool is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return find(a, STDOUT_FILENO, &first) && find(b, STDOUT_FILENO, &second) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool output_differs_from(const char *name, const char *input)
{
    struct stat written;
    struct stat source;
    if (find(name, STDOUT_FILENO, &written) && find(input, STDIN_FILENO, &source) && S_ISREG(written.st_mode) &&
        written.st_dev == source.st_dev && written.st_ino == source.st_ino) {
        say_error(name, "this is the same file as %s; choose another name for the output", input);
        return false;
    }
    return true;
}

bool follow_links(const char *name, char target[PATH_MAX])
{
    int length = snprintf(target, PATH_MAX, "%s", name);
    char link[PATH_MAX];
    for (ssize_t size = 0; length < PATH_MAX && (size = readlink(target, link, sizeof link)) > 0;) {
        const char *slash = strrchr(target, '/');
        const int kept = slash != NULL && link[0] != '/' ? (int)(slash - target) + 1 : 0;
        length = kept + snprintf(target + kept, (size_t)(PATH_MAX - kept), "%.*s", (int)size, link);
    }
    errno = length == 0 ? ENOENT : ENAMETOOLONG;
    return length > 0 && length < PATH_MAX;
}

char *resolve_path(const char *name)
{
    char path[PATH_MAX];
    if (realpath(name, path) != NULL) {
        return must_have(strdup(path));
    }
    if (errno != ENOENT || strcmp(name, ".") == 0 || !follow_links(name, path)) {
        return must_have(strdup(name)); // Writing it will fail, and say why.
    }
    char *last = must_have(strdup(path));
    char *folder = resolve_path(dirname(path));
    char *resolved = join_path(folder, basename(last), "");
    free(folder);
    free(last);
    return resolved;
}

bool make_folders_for(const char *path)
{
    char *folder = must_have(strdup(path));
    bool made = true;
    for (char *slash = folder; made && *slash != '\0' && (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        made = is_folder(folder) || mkdir(folder, 0777) == 0 || errno == EEXIST;
        if (!made) {
            say_error(folder, "cannot create the folder: %s", strerror(errno));
        }
        *slash = '/';
    }
    free(folder);
    return made;
}
