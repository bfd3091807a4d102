#include "plugin/window/draw.h"

#include "plugin/window/browser.h"
#include "plugin/window/captions.h"
#include "plugin/window/pictures.h"
#include "plugin/window/values.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CARD_RADIUS 10.0F
#define RADIUS 6.0F
#define SMALL 12.0F // Sizes of type.
#define NORMAL 13.0F

/// One widget, and all that painting it needs.
typedef struct painting {
    const canvas *on;
    const panel *from;
    const widget *under_pointer;
    const widget *widget;
    box box;
    bool hovered;
} painting;

static box indented(box area, float left, float right)
{
    return (box){area.x + left, area.y, area.width - left - right, area.height};
}

static box band(box area, float top, float height)
{
    return (box){area.x, area.y + top, area.width, height};
}

static point left_of(box area, float x)
{
    return (point){area.x + x, centre_of(area).y};
}

static text_style style(float size, colour paint, alignment align)
{
    return (text_style){.size = size, .colour = paint, .align = align};
}

static text_style bold(float size, colour paint, alignment align)
{
    return (text_style){.size = size, .colour = paint, .align = align, .bold = true};
}

static void draw_heading(const canvas *on, box area, colour paint, const char *title)
{
    char capitals[32] = "";
    for (size_t i = 0; title[i] != '\0' && i + 1 < sizeof capitals; i++) {
        capitals[i] = (char)(title[i] >= 'a' ? title[i] - 'a' + 'A' : title[i]);
    }
    nvgTextLetterSpacing(on->graphics, 1);
    draw_text(on, area, bold(11, paint, ALIGN_LEFT), capitals);
    nvgTextLetterSpacing(on->graphics, 0);
}

// Backgrounds and text

static void paint_logo(const painting *p)
{
    draw_logo(p->on, (box){p->box.x, p->box.y + 2, 28, 28});
    draw_text(p->on, indented(p->box, 38, 0), bold(17, COLOUR_TEXT, ALIGN_LEFT), p->widget->label);
}

static void paint_card(const painting *p)
{
    fill_box(p->on, p->box, p->box.height > 40 ? CARD_RADIUS : RADIUS, COLOUR_CARD);
    if (p->widget->label != NULL) {
        draw_heading(p->on, indented(band(p->box, 0, 40), 14, 0), COLOUR_TEXT, p->widget->label);
    }
}

static void paint_well(const painting *p)
{
    fill_box(p->on, p->box, RADIUS + 1, COLOUR_WELL);
    if (p->widget->label != NULL) {
        draw_text(p->on, p->box, style(NORMAL, COLOUR_MUTED, ALIGN_CENTRE), p->widget->label);
    }
}

static void paint_rule(const painting *p)
{
    fill_box(p->on, band(p->box, 0, 1), 0, COLOUR_RAISED);
}

static void paint_title(const painting *p)
{
    draw_text(p->on, p->box, bold(17, COLOUR_TEXT, ALIGN_LEFT), p->widget->label);
}

static void paint_text(const painting *p)
{
    draw_text(p->on, p->box, p->widget->on ? style(NORMAL, COLOUR_ACCENT, ALIGN_RIGHT) : bold(14, COLOUR_TEXT, ALIGN_LEFT),
              p->widget->label);
}

static void paint_note(const painting *p)
{
    draw_text(p->on, p->box, style(SMALL, COLOUR_MUTED, ALIGN_LEFT), p->widget->label);
}

static void paint_menu(const painting *p)
{
    NVGcontext *graphics = p->on->graphics;
    const box area = p->box;
    nvgBeginPath(graphics);
    nvgRect(graphics, area.x - 32, area.y - 32, area.width + 64, area.height + 64);
    nvgFillPaint(graphics, nvgBoxGradient(graphics, area.x, area.y + 4, area.width, area.height, CARD_RADIUS, 24,
                                          nvgRGBA(0, 0, 0, 170), nvgRGBA(0, 0, 0, 0)));
    nvgFill(graphics);
    fill_box(p->on, area, CARD_RADIUS, COLOUR_RAISED);
    outline_box(p->on, area, CARD_RADIUS, COLOUR_HOVER);
    draw_text(p->on, indented(band(area, 4, 30), 16, 16), style(SMALL, COLOUR_MUTED, ALIGN_LEFT), p->widget->label);
}

// Buttons

static void draw_button_face(const painting *p, colour paint)
{
    const char *label = p->widget->label != NULL ? p->widget->label : "";
    const text_style type = style(NORMAL, paint, ALIGN_LEFT);
    const float gap = *label == '\0' ? 0 : 7;
    const float icon_width = p->widget->icon == ICON_NONE ? 0 : 14 + gap;
    const float left = roundf((p->box.width - icon_width - text_width(p->on, type, label)) / 2);
    draw_icon(p->on, p->widget->icon, left_of(p->box, left + 7), paint);
    draw_text(p->on, indented(p->box, left + icon_width, 0), type, label);
}

static void paint_button(const painting *p)
{
    const colour idle = p->hovered ? COLOUR_HOVER : COLOUR_RAISED;
    fill_box(p->on, p->box, RADIUS, p->widget->on ? COLOUR_ACCENT_WASH : idle);
    draw_button_face(p, p->widget->on ? COLOUR_ACCENT : COLOUR_TEXT);
}

static void paint_flat_button(const painting *p)
{
    colour face = p->widget->action == ACTION_NONE ? COLOUR_HOVER : COLOUR_MUTED;
    if (p->widget->on || p->hovered) {
        fill_box(p->on, p->box, RADIUS, p->widget->on ? COLOUR_ACCENT_WASH : COLOUR_RAISED);
        face = p->widget->on ? COLOUR_ACCENT : COLOUR_TEXT;
    }
    draw_button_face(p, face);
}

static void paint_main_button(const painting *p)
{
    const bool enabled = p->widget->action != ACTION_NONE;
    const colour lit = p->hovered ? COLOUR_ACCENT_HOVER : COLOUR_ACCENT;
    fill_box(p->on, p->box, RADIUS, enabled ? lit : COLOUR_RAISED);
    draw_text(p->on, p->box, bold(NORMAL, enabled ? COLOUR_BACKGROUND : COLOUR_FAINT, ALIGN_CENTRE), p->widget->label);
}

static void paint_list_item(const painting *p)
{
    if (p->widget->on || p->hovered) {
        fill_box(p->on, p->box, RADIUS, p->hovered ? COLOUR_HOVER : COLOUR_RAISED);
    }
    draw_icon(p->on, p->widget->icon, left_of(p->box, 16), COLOUR_MUTED);
    draw_text(p->on, indented(p->box, p->widget->icon == ICON_NONE ? 12 : 34, 4), style(NORMAL, COLOUR_TEXT, ALIGN_LEFT), p->widget->label);
}

static void paint_switch(const painting *p)
{
    const bool on = p->widget->on;
    const box track = {p->box.x + 3, centre_of(p->box).y - 8, 28, 16};
    const colour tracks[2][2] = {{COLOUR_HOVER, COLOUR_FAINT}, {COLOUR_ACCENT, COLOUR_ACCENT_HOVER}};
    fill_box(p->on, track, 8, tracks[on][p->hovered]);
    fill_circle(p->on, left_of(track, on ? 20 : 8), 5.5F, on ? COLOUR_BACKGROUND : COLOUR_MUTED);
    if (p->widget->label != NULL) {
        draw_text(p->on, indented(p->box, 40, 0), style(NORMAL, COLOUR_TEXT, ALIGN_LEFT), p->widget->label);
    }
}

// Knobs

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
    const NVGcolor top = nvgLerpRGBA(nanovg_colour(COLOUR_HOVER), nanovg_colour(COLOUR_FAINT), p->hovered ? 0.9F : 0.3F);
    nvgFillPaint(graphics, nvgLinearGradient(graphics, 0, centre.y - cap, 0, centre.y + cap, top, nanovg_colour(COLOUR_RAISED)));
    nvgFill(graphics);
    stroke_line(p->on, along(centre, angle, cap * 0.35F), along(centre, angle, cap * 0.82F), radius > 20 ? 2.5F : 2,
                COLOUR_TEXT);
}

static void paint_knob(const painting *p)
{
    draw_text(p->on, band(p->box, 0, 20), style(SMALL, COLOUR_MUTED, ALIGN_CENTRE), p->widget->label);
    draw_dial(p, (point){centre_of(p->box).x, p->box.y + 56}, 28);
}

static void paint_small_knob(const painting *p)
{
    draw_dial(p, left_of(p->box, 19), 17);
    if (p->widget->label != NULL) {
        draw_text(p->on, indented(band(p->box, 2, 16), 48, 0), style(SMALL, COLOUR_MUTED, ALIGN_LEFT), p->widget->label);
    }
}

static void draw_typing(const canvas *on, box area, alignment align, const text_field *field)
{
    text_style type = style(NORMAL, COLOUR_TEXT, align);
    type.keeps_end = true;
    const float width = fminf(text_width(on, type, field->text), area.width);
    const box text = {area.x + (area.width - width) * (float)align / 2, centre_of(area).y - 8, width, 16};
    if (field->selected && width > 0) {
        fill_box(on, indented(text, -2, -2), 2, COLOUR_ACCENT);
        type.colour = COLOUR_BACKGROUND;
        draw_text(on, area, type, field->text);
    } else {
        const float spare = width - draw_text(on, area, type, field->text);
        fill_box(on, (box){text.x + width - spare + 1, text.y, 1, text.height}, 0, COLOUR_ACCENT);
    }
}

static void paint_value(const painting *p)
{
    const int index = p->widget->index;
    const alignment align = p->widget->look == LOOK_SMALL_VALUE ? ALIGN_LEFT : ALIGN_CENTRE;
    const box text = indented(p->box, 6, 6);
    const bool typing = index == p->from->typed_parameter;
    if (typing || p->hovered) {
        fill_box(p->on, p->box, 4, COLOUR_WELL);
    }
    if (typing) {
        outline_box(p->on, p->box, 4, COLOUR_ACCENT);
        draw_typing(p->on, text, align, &p->from->typed);
    } else if (index == p->from->learning) {
        fill_box(p->on, p->box, 4, COLOUR_ACCENT_WASH);
        draw_text(p->on, text, style(NORMAL, COLOUR_ACCENT, align), "MIDI?");
    } else {
        draw_text(p->on, text, style(NORMAL, index == p->from->gesture.parameter ? COLOUR_ACCENT : COLOUR_TEXT, align),
                  text_of_value(tw_parameter_at((size_t)index), p->from->values[index]).text);
    }
}

// Files

static void paint_gear(const painting *p)
{
    const gear_captions captions = captions_of_gear(p->from, p->widget->index);
    const box text = indented(p->box, 8, 8);
    const bool is_wide = text.width > 200;
    const bool has_two_notes = captions.gear.text[0] != '\0' && captions.details.text[0] != '\0';
    fill_box(p->on, p->box, RADIUS + 1, p->hovered ? COLOUR_WELL_HOVER : COLOUR_WELL);
    draw_gear_picture(p->on, p->widget->index, (point){centre_of(p->box).x, p->box.y + 60},
                      captions.plays && !p->widget->dimmed);
    draw_paragraph(p->on, band(text, 106, 48),
                   bold(is_wide ? 19 : 14, captions.plays ? COLOUR_TEXT : COLOUR_MUTED, ALIGN_CENTRE), captions.name.text);
    const text_style note = style(SMALL, COLOUR_MUTED, ALIGN_CENTRE);
    draw_text(p->on, band(text, 156, 18), note, captions.gear.text);
    draw_text(p->on, band(text, has_two_notes ? 174 : 156, 18), note, captions.details.text);
}

static void paint_rig(const painting *p)
{
    const char *path = p->from->snapshot.rig_path;
    if (p->hovered) {
        fill_box(p->on, band(p->box, 2, p->box.height - 4), RADIUS, COLOUR_RAISED);
    }
    draw_text(p->on, indented(p->box, 28, 28), style(NORMAL, *path == '\0' ? COLOUR_MUTED : COLOUR_TEXT, ALIGN_CENTRE),
              *path == '\0' ? "Load a rig" : caption_of_file(path, FILES_RIGS).text);
}

static void paint_path(const painting *p)
{
    const folder *list = &p->from->browser.list;
    char count[64];
    if (list->match_count == list->count) {
        snprintf(count, sizeof count, "%zu %s", list->count, list->count == 1 ? "item" : "items");
    } else {
        snprintf(count, sizeof count, "%zu of %zu", list->match_count, list->count);
    }
    const float used = draw_text(p->on, indented(p->box, 0, 4), style(SMALL, COLOUR_MUTED, ALIGN_RIGHT), count);
    text_style type = style(NORMAL, COLOUR_MUTED, ALIGN_LEFT);
    type.keeps_end = true;
    draw_text(p->on, indented(p->box, 4, used + 24), type, caption_of(list->path).text);
}

static void paint_field(const painting *p)
{
    const text_field *field = &p->from->browser.field;
    const box text = indented(p->box, p->widget->icon == ICON_NONE ? 12 : 36, 12);
    fill_box(p->on, p->box, RADIUS, COLOUR_WELL);
    outline_box(p->on, p->box, RADIUS, COLOUR_FAINT);
    draw_icon(p->on, p->widget->icon, left_of(p->box, 20), COLOUR_MUTED);
    if (field->text[0] == '\0') {
        draw_text(p->on, indented(text, 5, 0), style(NORMAL, COLOUR_MUTED, ALIGN_LEFT), p->widget->label);
    }
    draw_typing(p->on, text, ALIGN_LEFT, field);
}

static void paint_row(const painting *p)
{
    const browser *files = &p->from->browser;
    const size_t row = (size_t)p->widget->index;
    const folder_entry *entry = browser_entry(files, row);
    const bool is_current = row == files->current && p->from->page == PAGE_CHOOSE;
    const bool is_loaded = p->widget->on;
    if (is_current || p->hovered) {
        fill_box(p->on, p->box, 4, is_current ? COLOUR_RAISED : COLOUR_CARD);
    }
    if (is_loaded) {
        draw_icon(p->on, ICON_TICK, left_of(p->box, 16), COLOUR_ACCENT);
    } else {
        draw_icon(p->on, entry->is_folder ? ICON_FOLDER : ICON_FILE, left_of(p->box, 16),
                  entry->is_folder ? COLOUR_MUTED : COLOUR_FAINT);
    }
    draw_text(p->on, indented(p->box, 34, 8), style(NORMAL, is_loaded ? COLOUR_ACCENT : COLOUR_TEXT, ALIGN_LEFT),
              caption_of(entry->name).text);
}

static void paint_scrollbar(const painting *p)
{
    fill_box(p->on, indented(scrollbar_thumb(&p->from->browser, p->box), 3, 3), 3,
             p->hovered || p->from->drags_scrollbar ? COLOUR_MUTED : COLOUR_FAINT);
}

// What is measured

static void paint_meter(const painting *p)
{
    const meter *shown = p->widget->index == 0 ? &p->from->input : &p->from->output;
    const box heading = band(p->box, 6, 16);
    const box bar = band(p->box, 28, 10);
    draw_heading(p->on, heading, COLOUR_MUTED, p->widget->label);
    if (shown->clipped) {
        draw_text(p->on, heading, bold(SMALL, COLOUR_ALARM, ALIGN_RIGHT), "Clipping");
    }
    for (int i = 0; i < METER_SEGMENTS; i++) {
        fill_box(p->on, (box){bar.x + 5 * (float)i, bar.y, 3, bar.height}, 0,
                 i < meter_segments(shown) ? COLOUR_ACCENT : COLOUR_RAISED);
    }
    fill_box(p->on, indented(bar, 5 * METER_SEGMENTS + 4, 0), 2, shown->clipped ? COLOUR_ALARM : COLOUR_RAISED);
}

static void paint_cpu(const painting *p)
{
    char text[32];
    snprintf(text, sizeof text, "CPU %d%%", p->from->cpu_percent);
    draw_text(p->on, p->box, style(SMALL, p->from->cpu_percent >= 90 ? COLOUR_ALARM : COLOUR_MUTED, ALIGN_RIGHT), text);
}

static void paint_message(const painting *p)
{
    const char *error = panel_error(p->from);
    if (*error == '\0') {
        draw_paragraph(p->on, p->box, style(SMALL, p->from->learning != PLAYER_NONE ? COLOUR_ACCENT : COLOUR_MUTED, ALIGN_CENTRE),
                       status_caption(p->from, p->under_pointer).text);
        return;
    }
    fill_box(p->on, p->box, RADIUS + 1, COLOUR_ALARM_WASH);
    draw_icon(p->on, ICON_WARNING, left_of(p->box, 22), COLOUR_ALARM);
    draw_paragraph(p->on, indented(p->box, 42, 40), style(SMALL, COLOUR_TEXT, ALIGN_LEFT), error);
}

static void draw_tuner_scale(const canvas *on, point centre, const player_tuning *tuning, colour paint)
{
    const float pixels_per_cent = 7;
    for (int cents = -50; cents <= 50; cents += 2) {
        const float height = cents % 10 == 0 ? 28 : 12;
        fill_box(on, (box){centre.x + (float)cents * pixels_per_cent - 1, centre.y - height / 2, 2, height}, 1, COLOUR_HOVER);
    }
    fill_box(on, (box){centre.x - 1, centre.y - 36, 2, 72}, 1, COLOUR_MUTED);
    const box ends = {centre.x - 50 * pixels_per_cent, centre.y + 22, 100 * pixels_per_cent, 20};
    draw_text(on, ends, style(SMALL, COLOUR_MUTED, ALIGN_LEFT), "Flat");
    draw_text(on, ends, style(SMALL, COLOUR_MUTED, ALIGN_RIGHT), "Sharp");
    if (tuning->frequency > 0) {
        fill_box(on, (box){centre.x + tuning->cents * pixels_per_cent - 4, centre.y - 30, 8, 60}, 4, paint);
    }
}

static void paint_tuner(const painting *p)
{
    static const char *const notes[] = {"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"};
    const player_tuning *tuning = &p->from->tuning;
    const long cents = lroundf(tuning->cents);
    const colour paint = fabsf(tuning->cents) < 2.5F ? COLOUR_ACCENT : COLOUR_TEXT;
    const box note = band(p->box, 32, 128);
    const box reading = band(p->box, 296, 24);
    draw_tuner_scale(p->on, centre_of(band(p->box, 196, 72)), tuning, paint);
    draw_text(p->on, band(p->box, 324, 20), style(SMALL, COLOUR_MUTED, ALIGN_CENTRE), "The output is muted. A is 440 Hz.");
    if (tuning->frequency <= 0 || tuning->note < 0) {
        fill_box(p->on, (box){centre_of(note).x - 28, centre_of(note).y - 5, 56, 10}, 5, COLOUR_HOVER);
        draw_text(p->on, reading, style(17, COLOUR_TEXT, ALIGN_CENTRE), "Play one string");
        return;
    }
    char text[64];
    const float width = draw_text(p->on, note, bold(104, paint, ALIGN_CENTRE), notes[tuning->note % 12]);
    snprintf(text, sizeof text, "%d", tuning->note / 12 - 1);
    draw_text(p->on, (box){centre_of(note).x + width / 2 + 4, note.y + 76, 60, 32}, style(28, COLOUR_MUTED, ALIGN_LEFT), text);
    const long tenths = lroundf(10 * tuning->frequency);
    snprintf(text, sizeof text, "%ld cents %s \xC2\xB7 %ld.%ld Hz", labs(cents), cents < 0 ? "flat" : "sharp", tenths / 10, tenths % 10);
    if (paint == COLOUR_ACCENT) {
        snprintf(text, sizeof text, "In tune \xC2\xB7 %ld.%ld Hz", tenths / 10, tenths % 10);
    }
    draw_text(p->on, reading, style(17, paint, ALIGN_CENTRE), text);
}

void draw_panel(const canvas *on, const panel *from)
{
    static void (*const painters[])(const painting *) = {
        [LOOK_LOGO] = paint_logo, [LOOK_CARD] = paint_card, [LOOK_WELL] = paint_well, [LOOK_RULE] = paint_rule,
        [LOOK_TITLE] = paint_title, [LOOK_TEXT] = paint_text, [LOOK_NOTE] = paint_note, [LOOK_BUTTON] = paint_button,
        [LOOK_FLAT_BUTTON] = paint_flat_button, [LOOK_MAIN_BUTTON] = paint_main_button, [LOOK_LIST_ITEM] = paint_list_item,
        [LOOK_SWITCH] = paint_switch, [LOOK_KNOB] = paint_knob, [LOOK_SMALL_KNOB] = paint_small_knob,
        [LOOK_VALUE] = paint_value, [LOOK_SMALL_VALUE] = paint_value, [LOOK_GEAR] = paint_gear, [LOOK_RIG] = paint_rig, [LOOK_PATH] = paint_path,
        [LOOK_FIELD] = paint_field, [LOOK_ROW] = paint_row, [LOOK_SCROLLBAR] = paint_scrollbar, [LOOK_METER] = paint_meter,
        [LOOK_CPU] = paint_cpu, [LOOK_MESSAGE] = paint_message, [LOOK_TUNER] = paint_tuner, [LOOK_MENU] = paint_menu};
    layout shown;
    lay_out(from, &shown);
    const widget *under_pointer = widget_at(&shown, from->gesture.dragging ? from->last_click.where : from->pointer);
    for (const widget *each = shown.widgets; each != shown.widgets + shown.count; each++) {
        const bool is_typed = each->action == ACTION_TYPE && each->index == from->typed_parameter;
        nvgGlobalAlpha(on->graphics, each->dimmed && each->look != LOOK_GEAR && !is_typed ? 0.45F : 1);
        painters[each->look](&(painting){on, from, under_pointer, each, each->box, each == under_pointer});
    }
}

void draw_meters(const canvas *on, const panel *from)
{
    layout shown;
    lay_out(from, &shown);
    for (const widget *each = shown.widgets; each != shown.widgets + shown.count; each++) {
        if (each->look == LOOK_METER) {
            fill_box(on, indented(each->box, -2, -2), 0, COLOUR_BACKGROUND);
            paint_meter(&(painting){on, from, NULL, each, each->box, false});
        }
    }
}
