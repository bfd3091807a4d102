#include "windows/posix/posix.h"

#include "os/path.h"
#include "os/windows/system.h"
#include "os/windows/wildcards.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>

/// As on POSIX, no file is opened as text.
__attribute__((constructor)) static void open_files_as_binary(void)
{
    _fmode = _O_BINARY;
}

static void find_in_wine(const char *library, const char *name, void *function)
{
    const FARPROC address = GetProcAddress(GetModuleHandleA(library), name);
    if (address == NULL) {
        fprintf(stderr, "These tests need Wine, and its %s().\n", name);
        abort();
    }
    memcpy(function, &address, sizeof address);
}

char *get_unix_folder(char *folder, size_t size)
{
    char *(*to_unix)(const wchar_t *path) = NULL;
    find_in_wine("kernel32", "wine_get_unix_file_name", &to_unix);
    char *found = to_unix(L".");
    const char *drive = strstr(found, "/dosdevices/z:/");
    snprintf(folder, size, "%s", drive != NULL ? drive + strlen("/dosdevices/z:") : found);
    HeapFree(GetProcessHeap(), 0, found);
    return folder;
}

/// Each is NAME=VALUE.
static tw_argument_list variables;

int unsetenv(const char *name)
{
    for (size_t i = 0; i < variables.count; i++) {
        if (strncmp(variables.items[i], name, strlen(name)) == 0 && variables.items[i][strlen(name)] == '=') {
            free(variables.items[i]);
            variables.items[i] = variables.items[--variables.count];
        }
    }
    return 0;
}

int setenv(const char *name, const char *value, int replaces)
{
    (void)replaces;
    if (strcmp(name, "HOME") == 0) {
        return SetEnvironmentVariableA("USERPROFILE", value) ? 0 : -1;
    }
    char variable[TW_PATH_SIZE];
    snprintf(variable, sizeof variable, "%s=%s", name, value);
    unsetenv(name);
    tw_add_argument(&variables, variable);
    return variables.failed ? -1 : 0;
}

int run_in_unix_shell(const char *script)
{
    LONG(WINAPI * spawn)(const char *const *arguments, int waits) = NULL;
    find_in_wine("ntdll", "__wine_unix_spawnvp", &spawn);
    char folder[TW_PATH_SIZE];
    const char *arguments[64] = {"env", "-C", get_unix_folder(folder, sizeof folder)};
    size_t count = 3;
    for (size_t i = 0; i < variables.count && count < 60; i++) {
        arguments[count++] = variables.items[i];
    }
    arguments[count++] = "sh";
    arguments[count++] = "-c";
    arguments[count] = script;
    return spawn(arguments, true);
}

FILE *fopen_utf8(const char *path, const char *mode)
{
    wchar_t wide_path[TW_PATH_SIZE];
    wchar_t wide_mode[8];
    MultiByteToWideChar(CP_UTF8, 0, mode, -1, wide_mode, 8);
    return tw_wide_path(path, wide_path) ? _wfopen(wide_path, wide_mode) : NULL;
}

int mkdir_utf8(const char *path, int mode)
{
    (void)mode;
    return tw_make_folder(path) ? 0 : -1;
}

char *stpcpy(char *to, const char *from)
{
    const size_t length = strlen(from);
    return (char *)memmove(to, from, length + 1) + length;
}

int glob(const char *pattern, int flags, void *on_error, glob_t *found)
{
    (void)on_error;
    tw_argument_list list = {0};
    tw_add_expanded(&list, pattern);
    *found = (glob_t){list.count, list.items};
    if ((flags & GLOB_NOCHECK) == 0 && !tw_path_info(list.items[0]).exists) {
        globfree(found);
        return GLOB_NOMATCH;
    }
    return 0;
}

void globfree(glob_t *found)
{
    for (size_t i = 0; i < found->gl_pathc; i++) {
        free(found->gl_pathv[i]);
    }
    free(found->gl_pathv);
    *found = (glob_t){0};
}

void *dlopen(const char *path, int flags)
{
    (void)flags;
    return LoadLibraryA(path);
}

void *dlsym(void *library, const char *name)
{
    const FARPROC function = GetProcAddress(library, name);
    void *address = NULL;
    memcpy(&address, &function, sizeof address);
    return address;
}

int dlclose(void *library)
{
    return FreeLibrary(library) ? 0 : -1;
}
