#include "plugin/window/visibility.h"

#include <X11/Xlib.h>

bool is_on_screen(PuglView *view)
{
    XWindowAttributes attributes;
    return XGetWindowAttributes(puglGetNativeWorld(puglGetWorld(view)), puglGetNativeView(view), &attributes) &&
           attributes.map_state == IsViewable;
}
