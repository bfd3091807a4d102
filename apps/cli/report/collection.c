// The page of a collection: a map of drive against brightness, and a table. Both are whole without the script, which
// sorts, filters and ties the two together.
#include "cli/report/chart.h"
#include "cli/report/frame.h"
#include "cli/report/model_text.h"
#include "cli/survey/survey.h"
#include "os/names.h"

#include <math.h>

static const unsigned char STYLE[] = {
#include "collection.css.inc"
};
static const unsigned char SCRIPT[] = {
#include "collection.js.inc"
};

enum { MOST_FAULTS = 100, CLEAN_BELOW_DB = 3, HIGH_GAIN_ABOVE_DB = 30 };

typedef struct collection {
    const survey *all;
    size_t folder_length; ///< Of the start that every path has. A page gets passed on, so that is left out.
    size_t groups;
} collection;

static size_t shared_folder_length(const file_list *files)
{
    size_t length = strlen(files->paths[0]);
    for (size_t i = 1; i < files->count; i++) {
        while (strncmp(files->paths[0], files->paths[i], length) != 0) {
            length--;
        }
    }
    while (length > 0 && !tw_is_separator(files->paths[0][length - 1])) {
        length--;
    }
    return length;
}

static phrase title_of(const collection *shown)
{
    const phrase folder = phrase_of("%.*s", (int)shown->folder_length, shown->all->files.paths[0]);
    size_t end = strlen(folder.text);
    end -= end > 0;
    size_t start = end;
    while (start > 0 && !tw_is_separator(folder.text[start - 1])) {
        start--;
    }
    const bool named = shown->folder_length < sizeof folder.text && strspn(folder.text + start, ".") < end - start;
    return named ? phrase_text((tw_bytes){(const uint8_t *)folder.text + start, end - start}) : phrase_of("Amp models");
}

static void draw_header(tw_buffer *page, const collection *shown)
{
    const survey *all = shown->all;
    size_t cabinets = 0;
    for (size_t i = 0; i < all->measured; i++) {
        cabinets += all->entries[i].profile.has_cabinet;
    }
    html(page, "<header><p class='eyebrow'>Collection report</p><h1>%s</h1><p class='subtitle'><span>%s</span>",
         title_of(shown).text, phrase_counted(all->measured, "model").text);
    if (cabinets > 0) {
        html(page, "<span>%s likely with a cabinet</span>", phrase_count(cabinets).text);
    }
    if (shown->groups > 0) {
        html(page, "<span>%s of duplicates</span>", phrase_counted(shown->groups, "group").text);
    }
    if (all->failed > 0) {
        html(page, "<span><a href='#faults'>%s not measured</a></span>", phrase_counted(all->failed, "file").text);
    }
    html(page, "</p></header>\n");
}

static bool has_place(const model_profile *profile)
{
    return isfinite(profile->drive) && isfinite(profile->brightness);
}

/// The axes start at 0 and have a usual length, so that a few similar models are not spread out as if they differed.
static void fit_axes(const survey *all, chart_axis *x, chart_axis *y)
{
    chart_extent drive = {0, 48};
    chart_extent brightness = {0, 2900};
    for (const survey_entry *entry = all->entries; entry < all->entries + all->measured; entry++) {
        if (has_place(&entry->profile)) {
            drive.high = fmax(drive.high, entry->profile.drive + 1);
            brightness.high = fmax(brightness.high, entry->profile.brightness + 50);
        }
    }
    chart_fit(x, drive, 0, HUGE_VAL);
    chart_fit(y, brightness, 0, HUGE_VAL);
}

static void draw_zones(tw_buffer *page, const chart_axis *x)
{
    const double clean = chart_percent_along(x, CLEAN_BELOW_DB);
    const double high = chart_percent_along(x, HIGH_GAIN_ABOVE_DB);
    html(page,
         "<g class='zones'><rect x='%.2f%%' width='%.2f%%' height='100%%'/><text y='-7'>Clean</text>"
         "<text class='x' x='%.2f%%' y='-7'>Crunch</text><text class='x' x='%.2f%%' y='-7'>High gain"
         "</text></g>",
         clean, high - clean, (clean + high) / 2, (high + 100) / 2);
}

static void draw_map(tw_buffer *page, const survey *all)
{
    enum { CROWD = 600 };
    chart_axis x = {0};
    chart_axis y = {0};
    fit_axes(all, &x, &y);
    html(page,
         "<section id='map'><figure class='atlas %s'><figcaption><h3>Drive and brightness</h3><p>Each mark is a model. "
         "Point at one to read it, and choose it to find its row.</p></figcaption><div class='plot'>"
         "<p class='y-title'>Brightness (Hz)</p><svg role='img' aria-label='The drive and brightness of each model "
         "in the table below'>",
         all->measured > CROWD ? "crowded" : "");
    draw_zones(page, &x);
    chart_draw_grid(page, &x, &y);
    size_t placed = 0;
    for (size_t i = 0; i < all->measured; i++) {
        const model_profile *profile = &all->entries[i].profile;
        if (has_place(profile)) {
            html(page, "<circle class='mark%s' data-row='%zu' cx='%.2f%%' cy='%.2f%%' r='4'/>\n",
                 profile->has_cabinet ? " cabinet" : "", i, chart_percent_along(&x, profile->drive),
                 100 - chart_percent_along(&y, profile->brightness));
            placed++;
        }
    }
    html(page,
         "<circle class='ring' r='9'/></svg><p class='x-title'>Drive (dB)</p></div><ul class='legend'>"
         "<li><svg class='sample'><circle class='mark' cx='6' cy='6' r='4'/></svg>No cabinet heard</li>"
         "<li><svg class='sample'><circle class='mark cabinet' cx='6' cy='6' r='4'/></svg>Likely with a cabinet</li>");
    if (placed < all->measured) {
        html(page, "<li>Not on the map, being silent or overflowing: %s</li>",
             phrase_count(all->measured - placed).text);
    }
    html(page, "</ul></figure></section>\n");
}

static void draw_cell(tw_buffer *page, double value, phrase text)
{
    html(page, "<td data-value='%.4f'>%s</td>", value, text.text);
}

static void draw_row(tw_buffer *page, const collection *shown, const survey_entry *entry)
{
    const model_profile *profile = &entry->profile;
    html(page, "<tr><th>%s", entry->path + shown->folder_length);
    if (entry->name != NULL) {
        html(page, " <small>%s</small>", phrase_string(entry->name).text);
    }
    html(page, "</th>");
    draw_cell(page, profile->drive, phrase_number(profile->drive, 1, " dB"));
    draw_cell(page, profile->brightness, phrase_number(profile->brightness / 1000, 2, " kHz"));
    draw_cell(page, profile->loudness, phrase_number(profile->loudness, 1, " LUFS"));
    draw_cell(page, profile->has_cabinet, phrase_of(profile->has_cabinet ? "Likely" : "No"));
    draw_cell(page, profile->cpu_cost, cost_text(profile->cpu_cost));
    if (shown->groups > 0) {
        draw_cell(page, entry->group > 0 ? (double)entry->group : (double)NAN,
                  entry->group > 0 ? phrase_of("Group %zu", entry->group) : phrase_of("–"));
    }
    html(page, "</tr>\n");
}

static void draw_table(tw_buffer *page, const collection *shown)
{
    static const char *const columns[][2] = {
        {"Model", NULL},
        {"Drive", DRIVE_MEANING},
        {"Brightness", BRIGHTNESS_MEANING},
        {"Loudness", "What comes out for a built-in guitar at −20 LUFS."},
        {"Cabinet", "A guess, from whether the treble falls as steeply as a guitar speaker’s."},
        {"CPU cost", COST_MEANING},
        {"Duplicates", "The files of a group sound like one capture, in other sizes, formats or levels."}};
    const size_t count = sizeof columns / sizeof columns[0] - (shown->groups == 0);
    html(page, "<section id='models'><div class='tools' hidden><input type='search' aria-label='Filter by name' "
               "placeholder='Filter by name'><output></output></div><div class='scroll'><table><thead><tr>");
    for (size_t i = 0; i < count; i++) {
        html(page, "<th><button type='button'>%s</button></th>", columns[i][0]);
    }
    html(page, "</tr></thead><tbody>\n");
    for (size_t i = 0; i < shown->all->measured; i++) {
        draw_row(page, shown, &shown->all->entries[i]);
    }
    html_table_end(page);
    html(page, "<dl class='terms'>");
    for (size_t i = 1; i < count; i++) {
        html_term(page, columns[i][0], columns[i][1]);
    }
    html(page, "</dl></section>\n");
}

static void draw_faults(tw_buffer *page, const collection *shown)
{
    const survey_entry *failed = shown->all->entries + shown->all->measured;
    const size_t listed = shown->all->failed < MOST_FAULTS ? shown->all->failed : MOST_FAULTS;
    html(page, "<section id='faults'><h2>Not measured</h2><ul class='findings'>");
    for (size_t i = 0; i < listed; i++) {
        html(page, "<li class='fault'><b>fault</b><span>%s: %s</span></li>\n", failed[i].path + shown->folder_length,
             failed[i].fault);
    }
    html(page, "</ul>");
    html_left_out(page, shown->all->failed - listed, "file");
    html(page, "</section>");
}

tw_status report_write_collection(const survey *all, tw_write_fn write, void *destination, tw_error *error)
{
    if (all->measured == 0) {
        return TW_FAIL(error, TW_ERR_INVALID, "no model could be measured, so there is no page to write");
    }
    collection shown = {all, shared_folder_length(&all->files), 0};
    for (size_t i = 0; i < all->measured; i++) {
        shown.groups = all->entries[i].group > shown.groups ? all->entries[i].group : shown.groups;
    }
    tw_buffer page = {0};
    frame_start(&page, title_of(&shown).text, (tw_bytes){STYLE, sizeof STYLE});
    draw_header(&page, &shown);
    html(&page, "<main>");
    draw_map(&page, all);
    draw_table(&page, &shown);
    if (all->failed > 0) {
        draw_faults(&page, &shown);
    }
    html(&page, "</main>\n");
    frame_end(&page, &(tw_bytes){SCRIPT, sizeof SCRIPT}, 1);
    const tw_status status = tw_buffer_deliver(&page, write, destination, error);
    tw_buffer_free(&page);
    return status;
}
