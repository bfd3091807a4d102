// On Windows a class holds the code that handles its windows, and all of a process's plugins share one list of classes.
// So each loaded copy of ours needs a name of its own, and must not leave its class behind, as pugl does.
#include "plugin/window/window_class.h"

#include <stdio.h>
#include <windows.h>

extern IMAGE_DOS_HEADER __ImageBase; // NOLINT(bugprone-reserved-identifier,cert-dcl*): the linker's name for this file.

static char name[40];

__attribute__((constructor)) static void choose_name(void)
{
    snprintf(name, sizeof name, "Tonewright %p", (void *)&__ImageBase);
}

__attribute__((destructor)) static void unregister(void)
{
    UnregisterClassA(name, (HINSTANCE)&__ImageBase);
}

const char *window_class(void)
{
    return name;
}
