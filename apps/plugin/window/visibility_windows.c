#include "plugin/window/visibility.h"

#include <windows.h>

bool is_on_screen(PuglView *view)
{
    HWND own = (HWND)puglGetNativeView(view); // NOLINT(performance-no-int-to-ptr)
    return IsWindowVisible(own) && !IsIconic(GetAncestor(own, GA_ROOT));
}
