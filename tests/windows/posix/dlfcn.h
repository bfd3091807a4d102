// Loading a plugin.
#ifndef TESTS_WINDOWS_POSIX_DLFCN_H
#define TESTS_WINDOWS_POSIX_DLFCN_H

enum { RTLD_NOW };

void *dlopen(const char *path, int flags);
void *dlsym(void *library, const char *name);
int dlclose(void *library);

#endif
