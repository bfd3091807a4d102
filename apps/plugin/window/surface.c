#include "plugin/window/surface.h"

#include "plugin/window/draw.h"

#include <math.h>
#include <pugl/gl.h>
#include <stdlib.h>

#include <nanovg_gl.h> // After OpenGL's header, which pugl's includes.

/// From cmake/PluginToolkits.cmake. It lasts for the frame.
void nanovg_oversample_text(NVGcontext *graphics, float factor);

struct surface {
    canvas canvas;
    GLuint kept_frame; ///< OpenGL forgets a frame once it is shown, so this texture holds it. It goes with the context.
    layout layouts[2];
    size_t drawn; ///< Which of those is on the screen.
};

/// In the screen's pixels, from the top left.
typedef struct pixels {
    int x, y, width, height;
} pixels;

surface *surface_open(const char **why)
{
    surface *self = calloc(1, sizeof *self);
    if (self == NULL) {
        *why = "there is not enough memory for the window";
        return NULL;
    }
    canvas *on = &self->canvas;
    const char *version = (const char *)glGetString(GL_VERSION); // Without a driver, Windows offers 1.1.
    on->graphics = version != NULL && strtol(version, NULL, 10) >= 2 ? nvgCreateGL2(NVG_ANTIALIAS) : NULL;
    on->fonts = on->graphics != NULL ? fonts_open(on->graphics) : NULL;
    if (on->fonts == NULL) {
        *why = on->graphics == NULL ? NO_OPENGL
                                    : "the window needs a font: install Inter (fonts-inter on Debian and Ubuntu)";
        surface_close(self);
        return NULL;
    }
    glGenTextures(1, &self->kept_frame);
    glBindTexture(GL_TEXTURE_2D, self->kept_frame);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return self;
}

void surface_close(surface *self)
{
    fonts_close(self->canvas.fonts);
    if (self->canvas.graphics != NULL) {
        nvgDeleteGL2(self->canvas.graphics);
    }
    free(self);
}

static size_t find_changes(surface *self, const panel *shown, box areas[MAX_CHANGES])
{
    layout *next = &self->layouts[1 - self->drawn];
    lay_out(shown, next);
    return changed_areas(&self->layouts[self->drawn], next, areas);
}

bool surface_is_stale(surface *self, const panel *shown)
{
    box areas[MAX_CHANGES];
    return shown->needs_drawing || find_changes(self, shown, areas) > 0;
}

float scale_to_fit(window_size size)
{
    return fmaxf(0.5F, fminf((float)size.width / WINDOW_WIDTH, (float)size.height / WINDOW_HEIGHT));
}

static void draw_kept_frame(const surface *self, window_size size)
{
    static const GLint corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    glViewport(0, 0, (int)size.width, (int)size.height);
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

static pixels pixels_around(box area, float scale, window_size size)
{
    area = inset(area, -OVERHANG, -OVERHANG);
    const int left = (int)fmaxf(0, floorf(area.x * scale));
    const int top = (int)fmaxf(0, floorf(area.y * scale));
    const int right = (int)fminf((float)size.width, ceilf((area.x + area.width) * scale));
    const int bottom = (int)fminf((float)size.height, ceilf((area.y + area.height) * scale));
    return (pixels){left, top, right - left, bottom - top};
}

/// Paints it on the back buffer, and copies it to the kept frame.
static void repaint(const surface *self, const panel *shown, pixels part, window_size size)
{
    const canvas *on = &self->canvas;
    const NVGcolor background = nanovg_colour(COLOUR_BACKGROUND);
    const int from_bottom = (int)size.height - part.y - part.height;
    const box area = {(float)part.x, (float)part.y, (float)part.width, (float)part.height};
    if (part.width <= 0 || part.height <= 0) {
        return;
    }
    glViewport(part.x, from_bottom, part.width, part.height);
    glScissor(part.x, from_bottom, part.width, part.height);
    glEnable(GL_SCISSOR_TEST);
    glClearColor(background.r, background.g, background.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);

    nvgBeginFrame(on->graphics, area.width, area.height, 1);
    // NanoVG puts each letter on a whole pixel, which spaces small type unevenly. This makes that half a pixel.
    nanovg_oversample_text(on->graphics, on->scale < 2 ? 2 : 1);
    nvgTranslate(on->graphics, -area.x, -area.y);
    nvgScale(on->graphics, on->scale, on->scale);
    draw_widgets(on, shown, &self->layouts[self->drawn],
                 (box){area.x / on->scale, area.y / on->scale, area.width / on->scale, area.height / on->scale});
    nvgEndFrame(on->graphics);

    glBindTexture(GL_TEXTURE_2D, self->kept_frame);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, part.x, from_bottom, part.x, from_bottom, part.width, part.height);
}

void surface_draw(surface *self, panel *shown, window_size size)
{
    box areas[MAX_CHANGES];
    const size_t count = find_changes(self, shown, areas);
    self->drawn = 1 - self->drawn;
    self->canvas.scale = scale_to_fit(size);
    if (shown->needs_drawing) {
        const pixels all = {0, 0, (int)size.width, (int)size.height};
        glBindTexture(GL_TEXTURE_2D, self->kept_frame);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, all.width, all.height, 0, GL_RGB, GL_UNSIGNED_BYTE, NULL);
        repaint(self, shown, all, size);
        shown->needs_drawing = false;
        return;
    }
    draw_kept_frame(self, size);
    for (size_t i = 0; i < count; i++) {
        repaint(self, shown, pixels_around(areas[i], self->canvas.scale, size), size);
    }
}
