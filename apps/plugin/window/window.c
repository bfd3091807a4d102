// The native window and its OpenGL context, through pugl. It passes events to the panel, and draws that on demand.
#include "plugin/window/window.h"

#include "os/clock.h"
#include "plugin/window/input.h"
#include "plugin/window/keyboard.h"
#include "plugin/window/surface.h"
#include "plugin/window/visibility.h"
#include "plugin/window/window_class.h"

#include <math.h>
#include <pugl/gl.h>
#include <pugl/pugl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct window {
    PuglWorld *world; ///< Its own, so that windows share nothing.
    PuglView *view;
    surface *surface;
    keyboard keyboard;
    panel *panel;
    bool is_seen, closed;
};

static double allowed_scale(double scale, const PuglView *view)
{
    if (!(scale > 0)) {
        scale = view != NULL ? puglGetScaleFactor(view) : 1;
    }
    return fmax(0.5, fmin(scale, 4));
}

static window_size scaled_size(double scale)
{
    return (window_size){(unsigned)lround(WINDOW_WIDTH * scale), (unsigned)lround(WINDOW_HEIGHT * scale)};
}

window_size window_size_at(double scale)
{
    PuglWorld *world = scale > 0 ? NULL : puglNewWorld(PUGL_MODULE, 0);
    PuglView *view = world != NULL ? puglNewView(world) : NULL;
    const window_size size = scaled_size(allowed_scale(scale, view));
    if (view != NULL) {
        puglFreeView(view);
    }
    if (world != NULL) {
        puglFreeWorld(world);
    }
    return size;
}

void window_set_scale(window *self, double scale)
{
    const window_size size = scaled_size(allowed_scale(scale, self->view));
    puglSetSizeHint(self->view, PUGL_DEFAULT_SIZE, (PuglSpan)size.width, (PuglSpan)size.height);
    puglSetSize(self->view, size.width, size.height);
}

static window_size size_of(const window *self)
{
    const PuglRect frame = puglGetFrame(self->view);
    return (window_size){frame.width, frame.height};
}

static void press_key(panel *to, uint32_t key)
{
    static const uint32_t keys[] = {[KEY_ENTER] = '\r',
                                    [KEY_ESCAPE] = PUGL_KEY_ESCAPE,
                                    [KEY_BACKSPACE] = PUGL_KEY_BACKSPACE,
                                    [KEY_LEFT] = PUGL_KEY_LEFT,
                                    [KEY_UP] = PUGL_KEY_UP,
                                    [KEY_DOWN] = PUGL_KEY_DOWN,
                                    [KEY_PAGE_UP] = PUGL_KEY_PAGE_UP,
                                    [KEY_PAGE_DOWN] = PUGL_KEY_PAGE_DOWN,
                                    [KEY_HOME] = PUGL_KEY_HOME,
                                    [KEY_END] = PUGL_KEY_END};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i] == key) {
            input_press_key(to, (input_key)i);
        }
    }
}

static void handle_key(window *self, const PuglKeyEvent *event)
{
    if (!panel_wants_keys(self->panel) && event->key != PUGL_KEY_ESCAPE) {
        keyboard_pass_on(&self->keyboard, event);
    } else if (event->type == PUGL_KEY_PRESS && event->key == 'v' && (event->state & PUGL_MOD_CTRL) != 0) {
        puglPaste(self->view);
    } else if (event->type == PUGL_KEY_PRESS) {
        press_key(self->panel, event->key);
    }
}

static void accept_text(window *self, const PuglDataOfferEvent *offer)
{
    for (uint32_t i = 0; i < puglGetNumClipboardTypes(self->view); i++) {
        if (strcmp(puglGetClipboardType(self->view, i), "text/plain") == 0) {
            puglAcceptOffer(self->view, offer, i);
            return;
        }
    }
}

static void paste_first_line(window *self, uint32_t type)
{
    size_t size = 0;
    const char *text = puglGetClipboard(self->view, type, &size);
    char line[TW_PATH_SIZE];
    if (text != NULL) {
        snprintf(line, sizeof line, "%.*s", (int)(size < sizeof line ? size : sizeof line), text);
        line[strcspn(line, "\r\n")] = '\0';
        // Explorer's "Copy as path" puts quotes around it.
        char *last_quote = line[0] == '"' ? strrchr(line + 1, '"') : NULL;
        if (last_quote != NULL) {
            *last_quote = '\0';
        }
        input_type(self->panel, last_quote != NULL ? line + 1 : line);
    }
}

static point on_panel(const window *self, double x, double y)
{
    const float scale = scale_to_fit(size_of(self));
    return (point){(float)x / scale, (float)y / scale};
}

static void press_button(window *self, const PuglButtonEvent *event)
{
    if (event->button == 0) {
        input_press(self->panel, on_panel(self, event->x, event->y), event->time);
    } else if (event->button == 1) {
        input_right_click(self->panel, on_panel(self, event->x, event->y));
    }
    if (panel_wants_keys(self->panel)) {
        keyboard_borrow(&self->keyboard);
    }
}

/// A drag goes on outside the window.
static void cross_edge(window *self, const PuglCrossingEvent *event)
{
    if (!self->panel->gesture.dragging && !self->panel->drags_scrollbar) {
        input_move(self->panel, event->type == PUGL_POINTER_IN ? on_panel(self, event->x, event->y) : (point){-1, -1},
                   false);
    }
}

static PuglStatus on_event(PuglView *view, const PuglEvent *event)
{
    window *self = puglGetHandle(view);
    switch (event->type) {
    case PUGL_UPDATE:
        return self->is_seen && surface_is_stale(self->surface, self->panel) ? puglPostRedisplay(view) : PUGL_SUCCESS;
    case PUGL_CONFIGURE:
        self->panel->needs_drawing = true;
        break;
    case PUGL_EXPOSE:
        surface_draw(self->surface, self->panel, size_of(self));
        break;
    case PUGL_CLOSE:
        self->closed = true;
        break;
    case PUGL_BUTTON_PRESS:
        press_button(self, &event->button);
        break;
    case PUGL_BUTTON_RELEASE:
    case PUGL_UNMAP:
        input_release(self->panel);
        break;
    case PUGL_MOTION:
        input_move(self->panel, on_panel(self, event->motion.x, event->motion.y),
                   (event->motion.state & PUGL_MOD_SHIFT) != 0);
        break;
    case PUGL_POINTER_IN:
    case PUGL_POINTER_OUT:
        cross_edge(self, &event->crossing);
        break;
    case PUGL_SCROLL:
        input_scroll(self->panel, on_panel(self, event->scroll.x, event->scroll.y), event->scroll.dy,
                     (event->scroll.state & PUGL_MOD_SHIFT) != 0);
        break;
    case PUGL_KEY_PRESS:
    case PUGL_KEY_RELEASE:
        handle_key(self, &event->key);
        break;
    case PUGL_DATA_OFFER:
        accept_text(self, &event->offer);
        break;
    case PUGL_DATA:
        paste_first_line(self, event->data.typeIndex);
        break;
    case PUGL_TEXT:
        input_type(self->panel, event->text.string);
        break;
    default:
        break;
    }
    return PUGL_SUCCESS;
}

static void type_text(void *into, const char *text)
{
    input_type(into, text);
}

/// Returns why it failed, or NULL.
static const char *open_view(window *self, const window_options *options)
{
    self->world = puglNewWorld(PUGL_MODULE, 0);
    self->view = self->world != NULL ? puglNewView(self->world) : NULL;
    if (self->view == NULL) {
        return "the window needs an X11 display, and cannot open one";
    }
    PuglView *view = self->view;
    puglSetClassName(self->world, window_class());
    puglSetWindowTitle(view, "Tonewright");
    puglSetHandle(view, self);
    puglSetEventFunc(view, on_event);
    puglSetBackend(view, puglGlBackend());
    puglSetViewHint(view, PUGL_USE_COMPAT_PROFILE, PUGL_TRUE);
    puglSetViewHint(view, PUGL_ALPHA_BITS, 0);
    puglSetViewHint(view, PUGL_STENCIL_BITS, 8);
    puglSetViewHint(view, PUGL_SWAP_INTERVAL, 0); // The host's own windows would wait for the screen with ours.
    puglSetParentWindow(view, options->parent);
    window_set_scale(self, options->scale);
    self->keyboard = (keyboard){.view = view, .type = type_text, .context = self->panel};

    const char *why = NO_OPENGL;
    if (puglRealize(view) == PUGL_SUCCESS && puglEnterContext(view) == PUGL_SUCCESS) {
        keyboard_start(&self->keyboard);
        self->surface = surface_open(&why);
        puglLeaveContext(view);
    }
    return self->surface == NULL ? why : NULL;
}

window *window_open(const window_options *options, const char **why)
{
    window *self = calloc(1, sizeof *self);
    if (self != NULL) {
        self->panel = panel_create(options);
    }
    *why = self == NULL || self->panel == NULL ? "there is not enough memory for the window" : open_view(self, options);
    if (*why != NULL) {
        window_close(self);
        return NULL;
    }
    window_set_visible(self, true);
    return self;
}

void window_close(window *self)
{
    if (self == NULL) {
        return;
    }
    if (self->surface != NULL) {
        keyboard_give_back(&self->keyboard);
        puglEnterContext(self->view);
        surface_close(self->surface);
        puglLeaveContext(self->view);
    }
    if (self->view != NULL) {
        puglFreeView(self->view);
    }
    if (self->world != NULL) {
        puglFreeWorld(self->world);
    }
    panel_free(self->panel);
    free(self);
}

bool window_idle(window *self)
{
    self->is_seen = is_on_screen(self->view);
    if (!self->is_seen) {
        panel_leave_unattended(self->panel);
    }
    panel_refresh(self->panel, tw_seconds_now());
    puglUpdate(self->world, 0);
    if (!panel_wants_keys(self->panel)) {
        keyboard_give_back(&self->keyboard);
    }
    return !self->closed;
}

void window_set_visible(window *self, bool visible)
{
    self->closed = false;
    if (visible) {
        puglShow(self->view);
    } else {
        keyboard_give_back(&self->keyboard);
        puglHide(self->view);
        panel_leave_unattended(self->panel); // The host may stop calling window_idle().
    }
}

uintptr_t window_native(const window *self)
{
    return puglGetNativeView(self->view);
}

const panel *window_panel(const window *self)
{
    return self->panel;
}
