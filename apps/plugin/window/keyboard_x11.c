#include "plugin/window/keyboard.h"

#include <X11/Xlib.h>

static Display *display_of(const keyboard *self)
{
    return puglGetNativeWorld(puglGetWorld(self->view));
}

static Window focus_of(Display *display)
{
    Window focus = None;
    int revert = 0;
    XGetInputFocus(display, &focus, &revert);
    return focus;
}

void keyboard_start(keyboard *self)
{
    (void)self;
}

void keyboard_borrow(keyboard *self)
{
    const Window focus = focus_of(display_of(self));
    if (focus != puglGetNativeView(self->view)) {
        self->lender = focus;
        self->is_borrowed = puglGrabFocus(self->view) == PUGL_SUCCESS;
    }
}

/// Whether `wanted` can be seen, and is an ancestor of `start` or a child of one, as a toolkit's focus window is.
/// It is searched for and not asked, because X11 ends a program that names a window which has gone.
static bool is_shown_around(Display *display, Window start, Window wanted)
{
    bool found = false;
    for (Window at = start; at != None && !found;) {
        Window root = None;
        Window *children = NULL;
        unsigned count = 0;
        if (!XQueryTree(display, at, &root, &at, &children, &count)) {
            return false;
        }
        for (unsigned i = 0; i < count; i++) {
            found |= children[i] == wanted;
        }
        XFree(children);
    }
    XWindowAttributes attributes;
    return found && XGetWindowAttributes(display, wanted, &attributes) && attributes.map_state == IsViewable;
}

void keyboard_give_back(keyboard *self)
{
    if (!self->is_borrowed) {
        return;
    }
    self->is_borrowed = false;
    Display *display = display_of(self);
    const Window own = puglGetNativeView(self->view);
    if (focus_of(display) == own) {
        const Window next = is_shown_around(display, own, self->lender) ? self->lender : PointerRoot;
        XSetInputFocus(display, next, RevertToParent, CurrentTime);
        XSync(display, False);
    }
}

void keyboard_pass_on(const keyboard *self, const PuglKeyEvent *key)
{
    static const struct {
        PuglMods pugl;
        unsigned x11;
    } modifiers[] = {{PUGL_MOD_SHIFT, ShiftMask},
                     {PUGL_MOD_CTRL, ControlMask},
                     {PUGL_MOD_ALT, Mod1Mask},
                     {PUGL_MOD_SUPER, Mod4Mask}};
    Display *display = display_of(self);
    const Window parent = puglGetParentWindow(self->view);
    const bool pressed = key->type == PUGL_KEY_PRESS;
    XEvent event = {.xkey = {.type = pressed ? KeyPress : KeyRelease,
                             .window = parent,
                             .root = DefaultRootWindow(display),
                             .time = (Time)(key->time * 1000),
                             .keycode = key->keycode,
                             .same_screen = True}};
    for (size_t i = 0; i < sizeof modifiers / sizeof *modifiers; i++) {
        event.xkey.state |= (key->state & modifiers[i].pugl) != 0 ? modifiers[i].x11 : 0;
    }
    if (parent != None) {
        XSendEvent(display, parent, True, pressed ? KeyPressMask : KeyReleaseMask, &event);
        XFlush(display);
    }
}
