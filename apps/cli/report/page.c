// The page of a few models or banks as a whole: its heading, which sections it has, and their order.
#include "base/numbers.h"
#include "cli/report/bank_marks.h"
#include "cli/report/frame.h"
#include "cli/report/model_text.h"
#include "cli/report/views.h"
#include "os/names.h"

static const unsigned char BYTE_MAP_SCRIPT[] = {
#include "byte_map.js.inc"
};
static const unsigned char CHART_SCRIPT[] = {
#include "chart.js.inc"
};

typedef enum need { NEEDS_MAP, NEEDS_MODEL, NEEDS_SOUND, NEEDS_BANK, NEEDS_TWO_BANKS, NEEDS_NEURAL_BANK } need;

typedef struct page_section {
    const char *id, *title;
    need needs;
    void (*draw)(tw_buffer *page, const source_list *sources);
    const char *introduction;
} page_section;

static const page_section SECTIONS[] = {
    {"sound", "Sound", NEEDS_SOUND, view_sound, "Measured by playing pure tones through the model, softly and hard."},
    {"about", "About", NEEDS_MODEL, view_model_facts, "What the file says of itself."},
    {"layers", "Layers", NEEDS_MODEL, view_layers, "The network that the guitar passes through."},
    {"differences", "Differences", NEEDS_TWO_BANKS, view_differences,
     "Compared by meaning: what has a name is matched by it, wherever it lies. In the sections below, ≠ marks what "
     "differs."},
    {"about", "About", NEEDS_BANK, view_bank_facts, "What the file says of itself."},
    {"bytes", "Byte map", NEEDS_MAP, view_map,
     "Every byte of the file, in order. Choose a box or a row to magnify it; the arrow keys work too."},
    {"budget", "Byte budget", NEEDS_BANK, view_budget,
     "Where the bytes go. A part is a whole chain record, with its framing."},
    {"voice", "Voice", NEEDS_NEURAL_BANK, view_voice,
     "The few numbers that make a bank one singer. Each cell is a float, and all strips share one scale."},
    {"blocks", "Network", NEEDS_NEURAL_BANK, view_blocks,
     "The blocks of the timbre model, in the order of the file. Each bar is a gated layer, and shows its dilation on a "
     "logarithmic scale."},
    {"records", "Records", NEEDS_NEURAL_BANK, view_tree,
     "Section 2, the readable one, as a tree. A size includes the children, and a number opens the "
     "record in the map."},
    {"phonemes", "Phonemes", NEEDS_NEURAL_BANK, view_phonemes,
     "Each language's symbols by class, with their names in the inventory that all languages share."},
    {"clipping", "Clipping", NEEDS_NEURAL_BANK, view_clipping,
     "How often the 16-bit weights reach the ends of their range."},
};

static bool meets(const report_source *source, need needs)
{
    switch (needs) {
    case NEEDS_MAP:
        return source->spans.root->first != NULL;
    case NEEDS_MODEL:
        return source->model != NULL;
    case NEEDS_SOUND:
        return source->measured;
    case NEEDS_NEURAL_BANK:
        return source->bank != NULL && !tw_bank_get_info(source->bank)->parametric;
    default:
        return source->bank != NULL;
    }
}

static source_list sources_that_meet(const source_list *all, need needs)
{
    source_list chosen = {0};
    for (size_t i = 0; i < all->count; i++) {
        if (meets(all->items[i], needs)) {
            chosen.items[chosen.count++] = all->items[i];
        }
    }
    chosen.count = needs == NEEDS_TWO_BANKS && chosen.count != 2 ? 0 : chosen.count;
    return chosen;
}

/// The last `parts` names of a path.
static const char *end_of_path(const char *path, size_t parts)
{
    const char *start = path + strlen(path);
    while (start > path && (!tw_is_separator(start[-1]) || --parts > 0)) {
        start--;
    }
    return start;
}

/// A page gets passed on, so it names only as many folders as it takes to tell the files apart.
static void label_source(const source_list *all, size_t index)
{
    report_source *source = all->items[index];
    size_t parts = 1;
    for (size_t i = 0; i < all->count; i++) {
        const char *other = all->items[i]->path;
        while (strcmp(source->path, other) != 0 &&
               strcmp(end_of_path(source->path, parts), end_of_path(other, parts)) == 0) {
            parts++;
        }
    }
    source->label = phrase_string(end_of_path(source->path, parts));
    source->position = index;
    source->is_one_of_several = all->count > 1;
}

static phrase title_of(const source_list *all)
{
    const report_source *first = all->items[0];
    if (all->count > 1) {
        return phrase_of("%zu %s compared", all->count, first->options.is_bank ? "voicebanks" : "amp models");
    }
    const phrase name =
        first->bank != NULL ? phrase_blob(tw_bank_value(first->bank, ".name")) : phrase_string(first->facts.info.name);
    return name.text[strspn(name.text, " ")] != '\0' ? name : first->label;
}

static void draw_gear(tw_buffer *page, const tw_model_info *info)
{
    enum { PARTS = 3 };
    const phrase parts[PARTS] = {model_gear_text(info), model_gear_type_text(info), model_tone_type_text(info)};
    html(page, "<p class='gear'>");
    for (size_t i = 0; i < PARTS; i++) {
        if (parts[i].text[0] != '\0') {
            html(page, "<span>%s</span>", parts[i].text);
        }
    }
    html(page, "</p>");
}

static void draw_header(tw_buffer *page, const source_list *all)
{
    const report_source *first = all->items[0];
    html(page, "<header><p class='eyebrow'>%s</p><h1>%s</h1>",
         first->options.is_bank ? "Voicebank report" : "Amp model report", title_of(all).text);
    if (all->count == 1 && first->model != NULL) {
        draw_gear(page, &first->facts.info);
    }
    html(page, "<p class='subtitle'>");
    for (size_t i = 0; i < all->count; i++) {
        if (strcmp(all->items[i]->label.text, title_of(all).text) != 0) {
            html(page, "<span>%s</span>", all->items[i]->label.text);
        }
    }
    if (all->count == 1 && first->measured) {
        html(page, "<span>%s</span>", first->facts.shape.text);
    }
    if (all->count == 1) {
        html(page, "<span>%s</span>", phrase_size(first->file.size).text);
    }
    html(page, "</p><nav>");
    for (const page_section *section = SECTIONS; section < SECTIONS + TW_COUNT_OF(SECTIONS); section++) {
        if (sources_that_meet(all, section->needs).count > 0) {
            html(page, "<a href='#%s'>%s</a>", section->id, section->title);
        }
    }
    html(page, "</nav></header>\n");
}

static void draw_finding(tw_buffer *page, const report_source *source, const tw_error *finding)
{
    const char *kind = finding->status != TW_OK ? "fault" : "warning";
    html(page, "<li class='%s'><b>%s</b><span>%s%s%s%s%s%s ", kind, kind,
         source->is_one_of_several ? source->label.text : "", source->is_one_of_several ? ": " : "", finding->path,
         finding->path[0] != '\0' ? ": " : "", finding->message,
         finding->code != 0 ? phrase_of(" [E%d]", finding->code).text : "");
    if (finding->offset >= 0 && meets(source, NEEDS_MAP)) {
        const size_t offset = (size_t)finding->offset;
        html(page, "<a href='#%s' data-at='%zu'>Show %s</a>", view_map_id(source).text, offset,
             offset == source->file.size ? "the cut" : phrase_of("byte %s", phrase_count(offset).text).text);
    }
    html(page, "</span></li>\n");
}

static void draw_findings(tw_buffer *page, const report_source *source)
{
    if (source->finding_count == 0) {
        return;
    }
    const size_t shown = tw_min(source->finding_count, SOURCE_MOST_FINDINGS);
    html(page, "<ul class='findings'>");
    for (size_t i = 0; i < shown; i++) {
        draw_finding(page, source, &source->findings[i]);
    }
    html(page, "</ul>");
    html_left_out(page, source->finding_count - shown, "finding");
    if (source->is_one_of_several && source->model == NULL && source->bank == NULL) {
        html(page, "<p class='note'>%s does not open, so it has only a byte map and is not compared.</p>",
             source->label.text);
    }
}

static void draw_page(tw_buffer *page, const source_list *all)
{
    frame_start(page, title_of(all).text, (tw_bytes){(const uint8_t *)"", 0});
    draw_header(page, all);
    html(page, "<main>");
    for (size_t i = 0; i < all->count; i++) {
        draw_findings(page, all->items[i]);
    }
    for (const page_section *section = SECTIONS; section < SECTIONS + TW_COUNT_OF(SECTIONS); section++) {
        const source_list chosen = sources_that_meet(all, section->needs);
        if (chosen.count > 0) {
            html(page, "\n<section id='%s'><h2>%s</h2><p class='intro'>%s</p>\n", section->id, section->title,
                 section->introduction);
            section->draw(page, &chosen);
            html(page, "</section>");
        }
    }
    html(page, "</main>\n");
    const tw_bytes scripts[] = {{BYTE_MAP_SCRIPT, sizeof BYTE_MAP_SCRIPT}, {CHART_SCRIPT, sizeof CHART_SCRIPT}};
    frame_end(page, scripts, TW_COUNT_OF(scripts));
}

tw_status report_write(report_source *const *sources, size_t count, tw_write_fn write, void *destination,
                       tw_error *error)
{
    if (count == 0 || count > (sources[0]->options.is_bank ? REPORT_MOST_BANKS : REPORT_MOST_MODELS)) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "a page cannot show %zu such files", count);
    }
    source_list all = {.count = count};
    memcpy(all.items, sources, count * sizeof(report_source *));
    for (size_t i = 0; i < count; i++) {
        label_source(&all, i);
    }
    if (sources_that_meet(&all, NEEDS_TWO_BANKS).count > 0) {
        bank_mark_differences(sources[0], sources[1]);
    }
    tw_buffer page = {0};
    draw_page(&page, &all);
    const tw_status status = tw_buffer_deliver(&page, write, destination, error);
    tw_buffer_free(&page);
    return status;
}
