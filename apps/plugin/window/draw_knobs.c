// Knobs and their values.
#include "plugin/window/painting.h"
#include "plugin/window/values.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static float angle_at(double position)
{
    return nvgDegToRad(135 + 270 * (float)position);
}

static point along(point centre, float angle, float distance)
{
    return (point){centre.x + distance * cosf(angle), centre.y + distance * sinf(angle)};
}

static void stroke_arc(const canvas *on, point centre, float radius, float from, float to, colour paint)
{
    nvgBeginPath(on->graphics);
    nvgArc(on->graphics, centre.x, centre.y, radius, fminf(from, to), fmaxf(from, to) + 0.01F, NVG_CW);
    stroke_path(on, radius > 20 ? 3.5F : 2.5F, paint);
}

/// The lit arc starts where the knob does nothing: at 0, at the middle of a tone control, or where a cut is off.
static double neutral_position(const tw_parameter *parameter)
{
    const tw_range *range = &parameter->plugin_range;
    if (strcmp(parameter->unit, "/10") == 0 || strcmp(parameter->unit, "Hz") == 0) {
        return position_of_value(parameter, range->default_value);
    }
    return range->minimum == -range->maximum ? 0.5 : 0;
}

static void draw_dial(const painting *p, point centre, float radius)
{
    NVGcontext *graphics = p->on->graphics;
    const int index = p->widget->index;
    const tw_parameter *parameter = tw_parameter_at((size_t)index);
    const float angle = angle_at(position_of_value(parameter, p->from->values[index]));
    const float cap = radius * 0.74F;
    stroke_arc(p->on, centre, radius, angle_at(0), angle_at(1), COLOUR_BACKGROUND);
    stroke_arc(p->on, centre, radius, angle_at(neutral_position(parameter)), angle,
               p->widget->dimmed ? COLOUR_MUTED : COLOUR_ACCENT);

    fill_circle(p->on, (point){centre.x, centre.y + 1.5F}, cap + 0.5F, COLOUR_WELL);
    nvgBeginPath(graphics);
    nvgCircle(graphics, centre.x, centre.y, cap);
    const NVGcolor top =
        nvgLerpRGBA(nanovg_colour(COLOUR_HOVER), nanovg_colour(COLOUR_FAINT), p->widget->hovered ? 0.9F : 0.3F);
    nvgFillPaint(graphics,
                 nvgLinearGradient(graphics, 0, centre.y - cap, 0, centre.y + cap, top, nanovg_colour(COLOUR_RAISED)));
    nvgFill(graphics);
    stroke_line(p->on, along(centre, angle, cap * 0.35F), along(centre, angle, cap * 0.82F), radius > 20 ? 2.5F : 2,
                COLOUR_TEXT);
}

void paint_knob(const painting *p)
{
    draw_text(p->on, band(p->box, 0, 20), style(SMALL, COLOUR_MUTED, ALIGN_CENTRE), p->widget->label);
    draw_dial(p, (point){centre_of(p->box).x, p->box.y + 56}, 28);
    const int controller = panel_controller_of(p->from, p->widget->index);
    if (controller != PLAYER_NONE) {
        char text[16];
        snprintf(text, sizeof text, "CC %d", controller);
        draw_text(p->on, band(p->box, 78, 8), bold(9, COLOUR_ACCENT, ALIGN_CENTRE), text);
    }
}

void paint_small_knob(const painting *p)
{
    draw_dial(p, left_of(p->box, 19), 17);
    if (p->widget->label != NULL) {
        draw_text(p->on, indented(band(p->box, 2, 16), 48, 0), style(SMALL, COLOUR_MUTED, ALIGN_LEFT),
                  p->widget->label);
    }
}

void paint_value(const painting *p)
{
    const int index = p->widget->index;
    const alignment align = p->widget->look == LOOK_SMALL_VALUE ? ALIGN_LEFT : ALIGN_CENTRE;
    const box text = indented(p->box, 6, 6);
    const bool typing = index == p->from->typed_parameter;
    if (typing || p->widget->hovered) {
        fill_box(p->on, p->box, 4, COLOUR_WELL);
    }
    if (typing) {
        outline_box(p->on, p->box, 4, COLOUR_ACCENT);
        draw_typing(p->on, text, align, &p->from->typed);
    } else if (index == p->from->learning) {
        fill_box(p->on, p->box, 4, COLOUR_ACCENT_WASH);
        draw_text(p->on, text, style(NORMAL, COLOUR_ACCENT, align), "Learning");
    } else {
        draw_text(p->on, text, style(NORMAL, p->widget->on ? COLOUR_ACCENT : COLOUR_TEXT, align),
                  text_of_value(tw_parameter_at((size_t)index), p->from->values[index]).text);
    }
}
