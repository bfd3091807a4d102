// The gear in each slot, and the lists of files.
#include "plugin/window/browser.h"
#include "plugin/window/painting.h"
#include "plugin/window/pictures.h"

#include <stdio.h>

void paint_gear(const painting *p)
{
    const gear_captions captions = captions_of_gear(p->from, p->widget->index);
    const box text = indented(p->box, 8, 8);
    const bool is_wide = text.width > 200;
    const bool has_two_notes = captions.gear.text[0] != '\0' && captions.details.text[0] != '\0';
    fill_box(p->on, p->box, RADIUS + 1, p->widget->hovered ? COLOUR_WELL_HOVER : COLOUR_WELL);
    draw_gear_picture(p->on, p->widget->index, (point){centre_of(p->box).x, p->box.y + 60},
                      captions.plays && !p->widget->dimmed);
    text_style name = bold(is_wide ? 19 : 14, captions.plays ? COLOUR_TEXT : COLOUR_MUTED, ALIGN_CENTRE);
    if (text_width(p->on, name, captions.name.text) > text.width) {
        name.size = is_wide ? 15 : NORMAL; // It will take two lines.
    }
    draw_paragraph(p->on, band(text, 112, 40), name, captions.name.text);
    const text_style note = style(SMALL, COLOUR_MUTED, ALIGN_CENTRE);
    draw_text(p->on, band(text, 154, 18), note, captions.gear.text);
    draw_text(p->on, band(text, has_two_notes ? 172 : 154, 18), note, captions.details.text);
}

void paint_rig(const painting *p)
{
    const char *path = p->from->snapshot.rig_path;
    if (p->widget->hovered) {
        fill_box(p->on, band(p->box, 2, p->box.height - 4), RADIUS, COLOUR_RAISED);
    }
    const float width = draw_text(p->on, indented(p->box, 28, 28),
                                  style(NORMAL, *path == '\0' ? COLOUR_MUTED : COLOUR_TEXT, ALIGN_CENTRE),
                                  *path == '\0' ? "Load a rig" : caption_of_file(path, FILES_RIGS).text);
    if (*path != '\0' && p->from->snapshot.edited) {
        const point centre = centre_of(p->box);
        fill_box(p->on, (box){centre.x - width / 2 - 14, centre.y - 3, 6, 6}, 3, COLOUR_ACCENT);
    }
}

void paint_path(const painting *p)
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

void paint_field(const painting *p)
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

void paint_row(const painting *p)
{
    const browser *files = &p->from->browser;
    const size_t row = (size_t)p->widget->index;
    const folder_entry *entry = browser_entry(files, row);
    const bool is_current = row == files->current && p->from->page == PAGE_CHOOSE;
    const bool is_loaded = p->widget->on;
    if (is_current || p->widget->hovered) {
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

void paint_scrollbar(const painting *p)
{
    fill_box(p->on, indented(scrollbar_thumb(&p->from->browser, p->box), 3, 3), 3,
             p->widget->hovered || p->from->drags_scrollbar ? COLOUR_MUTED : COLOUR_FAINT);
}
