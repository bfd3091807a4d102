// Backgrounds, text and buttons, and which painter each look has.
#include "plugin/window/draw.h"

#include "plugin/window/painting.h"
#include "plugin/window/pictures.h"

#include <math.h>

void draw_heading(const canvas *on, box area, colour paint, const char *title)
{
    char capitals[32] = "";
    for (size_t i = 0; title[i] != '\0' && i + 1 < sizeof capitals; i++) {
        capitals[i] = (char)(title[i] >= 'a' ? title[i] - 'a' + 'A' : title[i]);
    }
    nvgTextLetterSpacing(on->graphics, 1);
    draw_text(on, area, bold(11, paint, ALIGN_LEFT), capitals);
    nvgTextLetterSpacing(on->graphics, 0);
}

void draw_typing(const canvas *on, box area, alignment align, const text_field *field)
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
        draw_heading(p->on, indented(band(p->box, 0, 40), 14, 0), p->widget->dimmed ? COLOUR_MUTED : COLOUR_TEXT,
                     p->widget->label);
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
    draw_text(p->on, p->box, bold(14, COLOUR_TEXT, ALIGN_LEFT), p->widget->label);
}

static void paint_question(const painting *p)
{
    draw_text(p->on, p->box, style(NORMAL, COLOUR_ACCENT, ALIGN_RIGHT), p->widget->label);
}

static void paint_status(const painting *p)
{
    draw_paragraph(p->on, p->box, style(SMALL, p->widget->on ? COLOUR_ACCENT : COLOUR_MUTED, ALIGN_CENTRE),
                   p->widget->label);
}

static void paint_error(const painting *p)
{
    fill_box(p->on, p->box, RADIUS + 1, COLOUR_ALARM_WASH);
    draw_icon(p->on, ICON_WARNING, left_of(p->box, 22), COLOUR_ALARM);
    draw_paragraph(p->on, indented(p->box, 42, 40), style(SMALL, COLOUR_TEXT, ALIGN_LEFT), p->widget->label);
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
    const colour idle = p->widget->hovered ? COLOUR_HOVER : COLOUR_RAISED;
    fill_box(p->on, p->box, RADIUS, p->widget->on ? COLOUR_ACCENT_WASH : idle);
    draw_button_face(p, p->widget->on ? COLOUR_ACCENT : COLOUR_TEXT);
}

static void paint_flat_button(const painting *p)
{
    colour face = p->widget->action == ACTION_NONE ? COLOUR_HOVER : COLOUR_MUTED;
    if (p->widget->on || p->widget->hovered) {
        fill_box(p->on, p->box, RADIUS, p->widget->on ? COLOUR_ACCENT_WASH : COLOUR_RAISED);
        face = p->widget->on ? COLOUR_ACCENT : COLOUR_TEXT;
    }
    draw_button_face(p, face);
}

static void paint_main_button(const painting *p)
{
    const bool enabled = p->widget->action != ACTION_NONE;
    const colour lit = p->widget->hovered ? COLOUR_ACCENT_HOVER : COLOUR_ACCENT;
    fill_box(p->on, p->box, RADIUS, enabled ? lit : COLOUR_RAISED);
    draw_text(p->on, p->box, bold(NORMAL, enabled ? COLOUR_BACKGROUND : COLOUR_FAINT, ALIGN_CENTRE), p->widget->label);
}

static void paint_list_item(const painting *p)
{
    if (p->widget->on || p->widget->hovered) {
        fill_box(p->on, p->box, RADIUS, p->widget->hovered ? COLOUR_HOVER : COLOUR_RAISED);
    }
    draw_icon(p->on, p->widget->icon, left_of(p->box, 16), COLOUR_MUTED);
    draw_text(p->on, indented(p->box, p->widget->icon == ICON_NONE ? 12 : 34, 4),
              style(NORMAL, COLOUR_TEXT, ALIGN_LEFT), p->widget->label);
}

static void paint_switch(const painting *p)
{
    const bool on = p->widget->on;
    const box track = {p->box.x + 3, centre_of(p->box).y - 8, 28, 16};
    const colour tracks[2][2] = {{COLOUR_HOVER, COLOUR_FAINT}, {COLOUR_ACCENT, COLOUR_ACCENT_HOVER}};
    fill_box(p->on, track, 8, tracks[on][p->widget->hovered]);
    fill_circle(p->on, left_of(track, on ? 20 : 8), 5.5F, on ? COLOUR_BACKGROUND : COLOUR_MUTED);
    if (p->widget->label != NULL) {
        draw_text(p->on, indented(p->box, 40, 0), style(NORMAL, COLOUR_TEXT, ALIGN_LEFT), p->widget->label);
    }
}

void draw_widgets(const canvas *on, const panel *from, const layout *shown, box area)
{
    static void (*const painters[])(const painting *) = {[LOOK_LOGO] = paint_logo,
                                                         [LOOK_CARD] = paint_card,
                                                         [LOOK_WELL] = paint_well,
                                                         [LOOK_RULE] = paint_rule,
                                                         [LOOK_TITLE] = paint_title,
                                                         [LOOK_TEXT] = paint_text,
                                                         [LOOK_NOTE] = paint_note,
                                                         [LOOK_BUTTON] = paint_button,
                                                         [LOOK_FLAT_BUTTON] = paint_flat_button,
                                                         [LOOK_MAIN_BUTTON] = paint_main_button,
                                                         [LOOK_LIST_ITEM] = paint_list_item,
                                                         [LOOK_SWITCH] = paint_switch,
                                                         [LOOK_KNOB] = paint_knob,
                                                         [LOOK_SMALL_KNOB] = paint_small_knob,
                                                         [LOOK_VALUE] = paint_value,
                                                         [LOOK_SMALL_VALUE] = paint_value,
                                                         [LOOK_GEAR] = paint_gear,
                                                         [LOOK_RIG] = paint_rig,
                                                         [LOOK_PATH] = paint_path,
                                                         [LOOK_FIELD] = paint_field,
                                                         [LOOK_ROW] = paint_row,
                                                         [LOOK_SCROLLBAR] = paint_scrollbar,
                                                         [LOOK_METER] = paint_meter,
                                                         [LOOK_CPU] = paint_cpu,
                                                         [LOOK_STATUS] = paint_status,
                                                         [LOOK_ERROR] = paint_error,
                                                         [LOOK_QUESTION] = paint_question,
                                                         [LOOK_TUNER] = paint_tuner,
                                                         [LOOK_MENU] = paint_menu};
    for (const widget *each = shown->widgets; each != shown->widgets + shown->count; each++) {
        // A menu's shadow lies outside its box.
        if (boxes_overlap(inset(each->box, -OVERHANG, -OVERHANG), area) || each->look == LOOK_MENU) {
            const bool is_typed = each->action == ACTION_TYPE && each->index == from->typed_parameter;
            const bool has_own_dimming = each->look == LOOK_GEAR || each->look == LOOK_CARD;
            nvgGlobalAlpha(on->graphics, each->dimmed && !has_own_dimming && !is_typed ? 0.45F : 1);
            painters[each->look](&(painting){on, from, each, each->box});
        }
    }
}
