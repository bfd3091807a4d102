// The native window and its OpenGL context, through pugl. It passes events to the panel, and draws that on demand.
#include "plugin/window/window.h"

#include "os/clock.h"
#include "plugin/window/draw.h"
#include "plugin/window/input.h"

#include <math.h>
#include <pugl/gl.h>
#include <pugl/pugl.h>
#include <stdlib.h>

#include <nanovg_gl.h> // After OpenGL's header, which pugl's includes.

struct window {
    PuglWorld *world; ///< Its own, so that windows share nothing.
    PuglView *view;
    canvas canvas;
    GLuint kept_frame; ///< It goes with the context.
    panel *panel;
    bool closed;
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

/// OpenGL forgets a frame once it is shown, so each whole one is kept as a texture.
static void keep_frame(window *self, PuglRect frame)
{
    if (self->kept_frame == 0) {
        glGenTextures(1, &self->kept_frame);
    }
    glBindTexture(GL_TEXTURE_2D, self->kept_frame);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 0, 0, frame.width, frame.height, 0);
}

static void draw_kept_frame(const window *self)
{
    static const GLint corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    glDisable(GL_BLEND);
    glEnable(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, self->kept_frame);
    glBegin(GL_QUADS);
    for (size_t i = 0; i < 4; i++) {
        glTexCoord2iv(corners[i]);
        glVertex2i(2 * corners[i][0] - 1, 2 * corners[i][1] - 1);
    }
    glEnd();
    glDisable(GL_TEXTURE_2D);
}

/// A host may give the window any size. The panel fills as much of that as it can.
static void draw(window *self)
{
    panel *shown = self->panel;
    canvas *on = &self->canvas;
    const PuglRect frame = puglGetFrame(self->view);
    const bool whole = shown->needs_drawing || shown->menu_parameter != PLAYER_NONE;
    shown->needs_drawing = shown->meters_moved = false;
    on->scale = fmaxf(0.5F, fminf((float)frame.width / WINDOW_WIDTH, (float)frame.height / WINDOW_HEIGHT));
    glViewport(0, 0, frame.width, frame.height);
    nvgBeginFrame(on->graphics, frame.width, frame.height, 1);
    nvgScale(on->graphics, on->scale, on->scale);
    if (whole) {
        const NVGcolor background = nanovg_colour(COLOUR_BACKGROUND);
        glClearColor(background.r, background.g, background.b, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        draw_panel(on, shown);
        nvgEndFrame(on->graphics);
        keep_frame(self, frame);
    } else {
        draw_kept_frame(self);
        draw_meters(on, shown);
        nvgEndFrame(on->graphics);
    }
}

static void press_key(panel *to, uint32_t key)
{
    static const uint32_t keys[] = {[KEY_ENTER] = '\r', [KEY_ESCAPE] = PUGL_KEY_ESCAPE, [KEY_BACKSPACE] = PUGL_KEY_BACKSPACE,
        [KEY_LEFT] = PUGL_KEY_LEFT, [KEY_UP] = PUGL_KEY_UP, [KEY_DOWN] = PUGL_KEY_DOWN, [KEY_PAGE_UP] = PUGL_KEY_PAGE_UP,
        [KEY_PAGE_DOWN] = PUGL_KEY_PAGE_DOWN, [KEY_HOME] = PUGL_KEY_HOME, [KEY_END] = PUGL_KEY_END};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i] == key) {
            input_press_key(to, (input_key)i);
        }
    }
}

static point on_panel(const window *self, double x, double y)
{
    return (point){(float)x / self->canvas.scale, (float)y / self->canvas.scale};
}

static void press_button(window *self, const PuglButtonEvent *event)
{
    if (event->button == 0) {
        input_press(self->panel, on_panel(self, event->x, event->y), event->time);
    } else if (event->button == 1) {
        input_right_click(self->panel, on_panel(self, event->x, event->y));
    }
    // At other times the keys stay with the host, whose space bar should still start and stop playing.
    if (panel_wants_keys(self->panel)) {
        puglGrabFocus(self->view);
    }
}

static PuglStatus on_event(PuglView *view, const PuglEvent *event)
{
    window *self = puglGetHandle(view);
    switch (event->type) {
    case PUGL_UPDATE:
        return self->panel->needs_drawing || self->panel->meters_moved ? puglPostRedisplay(view) : PUGL_SUCCESS;
    case PUGL_CONFIGURE:
        self->panel->needs_drawing = true;
        break;
    case PUGL_EXPOSE:
        draw(self);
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
        input_move(self->panel, on_panel(self, event->motion.x, event->motion.y), (event->motion.state & PUGL_MOD_SHIFT) != 0);
        break;
    case PUGL_POINTER_OUT:
        if (!self->panel->gesture.dragging && !self->panel->drags_scrollbar) {
            input_move(self->panel, (point){-1, -1}, false);
        }
        break;
    case PUGL_SCROLL:
        input_scroll(self->panel, on_panel(self, event->scroll.x, event->scroll.y), event->scroll.dy,
                     (event->scroll.state & PUGL_MOD_SHIFT) != 0);
        break;
    case PUGL_KEY_PRESS:
        press_key(self->panel, event->key.key);
        break;
    case PUGL_TEXT:
        input_type(self->panel, event->text.string);
        break;
    default:
        break;
    }
    return PUGL_SUCCESS;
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
    puglSetClassName(self->world, "Tonewright");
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
    self->canvas.scale = (float)allowed_scale(options->scale, view);

    if (puglRealize(view) == PUGL_SUCCESS && puglEnterContext(view) == PUGL_SUCCESS) {
        self->canvas.graphics = nvgCreateGL2(NVG_ANTIALIAS | NVG_STENCIL_STROKES);
        self->canvas.fonts = self->canvas.graphics != NULL ? fonts_open(self->canvas.graphics) : NULL;
        puglLeaveContext(view);
    }
    if (self->canvas.graphics == NULL) {
        return "the window needs OpenGL 2, which this display does not offer";
    }
    return self->canvas.fonts == NULL ? "the window needs a font: install Inter (fonts-inter on Debian and Ubuntu)" : NULL;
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
    fonts_close(self->canvas.fonts);
    if (self->canvas.graphics != NULL) {
        puglEnterContext(self->view);
        nvgDeleteGL2(self->canvas.graphics);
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
    panel_refresh(self->panel, tw_seconds_now());
    puglUpdate(self->world, 0);
    return !self->closed;
}

void window_set_visible(window *self, bool visible)
{
    self->closed = false;
    if (visible) {
        puglShow(self->view);
    } else {
        puglHide(self->view);
        panel_show_page(self->panel, PAGE_CHAIN); // A hidden tuner would leave the output muted.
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
