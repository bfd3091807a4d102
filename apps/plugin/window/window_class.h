// The name of the class that pugl gives our windows.
#ifndef TW_PLUGIN_WINDOW_WINDOW_CLASS_H
#define TW_PLUGIN_WINDOW_WINDOW_CLASS_H

#if defined(_WIN32)
const char *window_class(void);
#else
static inline const char *window_class(void)
{
    return "Tonewright";
}
#endif

#endif
