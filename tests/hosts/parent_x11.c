#include "hosts/parent.h"

#include "support/test.h"
#include "window/screen.h"

static child server;

void open_screen(void)
{
    start_screen(&server, "");
}

void close_screen(void)
{
    stop_screen(&server);
}

uintptr_t make_parent(int width, int height)
{
    const Window parent =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, (unsigned)width, (unsigned)height, 0, 0, 0);
    XMapWindow(display, parent);
    XSync(display, False);
    return parent;
}

/// Returns None if there is none.
static Window child_of(Window parent)
{
    Window unused = None;
    Window *children = NULL;
    unsigned count = 0;
    assert_true(XQueryTree(display, parent, &unused, &unused, &children, &count));
    const Window first = count > 0 ? children[0] : None;
    XFree(children);
    return first;
}

bool has_child(uintptr_t parent)
{
    return child_of(parent) != None;
}

int width_of_child(uintptr_t parent)
{
    XWindowAttributes seen = {0};
    if (has_child(parent)) {
        XGetWindowAttributes(display, child_of(parent), &seen);
    }
    return seen.map_state == IsViewable ? seen.width : 0;
}

void scroll_in_child(uintptr_t parent, int x, int y)
{
    const Window target = child_of(parent);
    XEvent event = {.xbutton = {.type = ButtonPress, .window = target, .x = x, .y = y, .button = Button4}};
    XSendEvent(display, target, False, 0, &event);
    XSync(display, False);
}
