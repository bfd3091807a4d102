#include "os/shared_library.h"

#include <dlfcn.h>
#include <string.h>

void *tw_library_open(const char *name)
{
    return dlopen(name, RTLD_NOW);
}

bool tw_library_find(void *library, const char *name, void *pointer)
{
    void *address = dlsym(library, name);
    memcpy(pointer, &address, sizeof address); // ISO C has no cast to a function pointer.
    return address != NULL;
}

const char *tw_library_error(void)
{
    return dlerror();
}
