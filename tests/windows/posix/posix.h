// What the tests use of POSIX, for a Windows program under Wine. The build includes it at the top of each of them.
// Their shell is this system's own, in which `tonewright` starts tonewright.exe.
#ifndef TESTS_WINDOWS_POSIX_POSIX_H
#define TESTS_WINDOWS_POSIX_POSIX_H

#define tell tell_of_msvcrt // The programs have a function of that name.
#include <direct.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#undef tell

/// Returns the exit status itself.
int run_in_unix_shell(const char *script);
#define system run_in_unix_shell
#define WIFEXITED(status) ((status) >= 0)
#define WEXITSTATUS(status) (status)

/// Only that shell sees the variables.
int setenv(const char *name, const char *value, int replaces);
int unsetenv(const char *name);

/// Gives the path as that shell knows it, which Wine takes too.
char *get_unix_folder(char *folder, size_t size);
#define getcwd get_unix_folder

FILE *fopen_utf8(const char *path, const char *mode);
#define fopen fopen_utf8

int mkdir_utf8(const char *path, int mode);
#define mkdir mkdir_utf8

#define pipe(ends) _pipe(ends, 4096, 0)
#define truncate truncate64
char *stpcpy(char *to, const char *from);

#endif
