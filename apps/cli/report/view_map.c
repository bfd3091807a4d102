// A span tree as data for byte_map.js, which lays out the boxes once it knows the width of the window.
#include "cli/report/views.h"

#include "base/numbers.h"
#include "json/build.h"

static void write_json(tw_buffer *page, json_object *value, bool failed)
{
    const char *text = failed ? NULL : tw_json_text(value);
    page->failed = page->failed || text == NULL;
    html_content(page, text != NULL ? text : "");
    json_object_put(value);
}

/// [name, meaning] for each term.
static void write_glossary(tw_buffer *page)
{
    bool failed = false;
    json_object *terms = json_object_new_array();
    for (size_t i = 0; i < glossary_size; i++) {
        json_object *entry = tw_json_push(&failed, terms, json_object_new_array());
        tw_json_push(&failed, entry, json_object_new_string(glossary[i].name));
        tw_json_push(&failed, entry, json_object_new_string(glossary[i].meaning));
    }
    html(page, "<div id='glossary' hidden>");
    write_json(page, terms, failed);
    html(page, "</div>\n");
}

/// [name or 0 for its term's, term, size, kind, marks, parts, run count, value]. Offsets follow from the sizes.
static void push_box(bool *failed, json_object *level, const report_source *source, const span_node *node)
{
    json_object *box = tw_json_push(failed, level, json_object_new_array());
    tw_json_push(failed, box,
                 node->name == node->term->name ? json_object_new_int(0)
                                                : json_object_new_string(phrase_string(node->name).text));
    const uint64_t numbers[] = {
        (uint64_t)(node->term - glossary), node->size, node->kind, node->marks, node->part_count, node->run_count};
    for (size_t i = 0; i < TW_COUNT_OF(numbers); i++) {
        tw_json_push(failed, box, json_object_new_uint64(numbers[i]));
    }
    phrase value = phrase_string(node->note);
    if (node->note == NULL && node->first == NULL && node->run_count == 0) {
        const tw_bytes file = source->file;
        value = glossary_value(node->term, node->kind, tw_bytes_slice(file, (size_t)node->offset, (size_t)node->size));
    }
    if (value.text[0] != '\0') {
        tw_json_push(failed, box, json_object_new_string(value.text));
    }
}

/// A list of levels, each [number of the box that it magnifies, box, box, ...]. Boxes are numbered as they are
/// written. Going breadth first means that when room runs out, only the finest detail is lost.
static void write_levels(tw_buffer *page, const report_source *source, size_t room)
{
    const size_t stop = page->size + room;
    tw_buffer queue = {0};
    tw_buffer_bytes(&queue, &source->spans.root, sizeof(span_node *));
    html(page, "<div class='levels' hidden>[");
    for (size_t number = 0; number < queue.size / sizeof(span_node *) && !page->failed; number++) {
        const span_node *node = ((span_node *const *)(void *)queue.data)[number];
        if (node->first == NULL || (page->size > stop && (node->marks & MARK_FAULT) == 0)) {
            continue;
        }
        bool failed = false;
        json_object *level = json_object_new_array();
        tw_json_push(&failed, level, json_object_new_uint64(number));
        for (const span_node *part = node->first; part != NULL; part = part->next) {
            push_box(&failed, level, source, part);
            tw_buffer_bytes(&queue, &part, sizeof(span_node *));
        }
        html(page, "%s\n", number > 0 ? "," : "");
        write_json(page, level, failed);
    }
    html(page, "]</div>");
    page->failed = page->failed || queue.failed;
    tw_buffer_free(&queue);
}

void view_map(tw_buffer *page, const source_list *mapped)
{
    write_glossary(page);
    html(page, "<noscript><p class='note'>The map needs JavaScript. The rest of the page does not.</p></noscript>");
    for (size_t i = 0; i < mapped->count; i++) {
        const report_source *source = mapped->items[i];
        html(page, "<div class='map' id='%s' data-name='%s' data-size='%zu'", view_map_id(source).text,
             phrase_of("%s%s", source->packaged ? "voice.nofs in " : "", source->label.text).text, source->file.size);
        if (source->missing > 0) {
            html(page, " data-missing='%.0f' data-at-least='%s'", (double)source->missing,
                 source->may_miss_more ? "true" : "false");
        }
        html(page, ">");
        write_levels(page, source, ROOM_FOR_MAPS / mapped->count);
        html(page, "</div>\n");
    }
}
