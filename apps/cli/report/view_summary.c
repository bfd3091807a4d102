// The few figures that sum up a model's sound: as tiles for one model, and as a table for several.
#include "cli/report/chart.h"
#include "cli/report/model_text.h"
#include "cli/report/views.h"

#include <math.h>

static phrase drive_text(const report_source *source)
{
    return phrase_number(source->measurements.drive, 0, " dB");
}

static phrase brightness_text(const report_source *source)
{
    return phrase_number(source->measurements.brightness / 1000, 1, " kHz");
}

static phrase cpu_text(const report_source *source)
{
    return model_cost_text(&source->facts.size, tw_model_sample_rate(source->model));
}

static phrase breakup_text(const report_source *source)
{
    const measurements *results = &source->measurements;
    if (isnan(results->breakup)) {
        return phrase_of(isnan(results->driven_distortion) ? "–" : "Not reached");
    }
    return phrase_of("%s%s", results->breaks_up_at_once ? "Under " : "",
                     phrase_number(results->breakup, 0, " dBFS").text);
}

static phrase distortion_text(const report_source *source)
{
    const double percent = source->measurements.driven_distortion;
    return percent < 0.01 ? phrase_of("None") : phrase_number(percent, percent < 10 ? 2 : 0, "%");
}

static phrase volume_text(const report_source *source)
{
    const double change = source->measurements.clean_gain;
    return phrase_of("%s%s", change >= 0.05 ? "+" : "", phrase_number(change, 1, " dB").text);
}

typedef struct key_figure {
    const char *name;
    phrase (*text)(const report_source *source);
    const char *meaning;
} key_figure;

enum { FIGURES = 6 };

static const key_figure KEY_FIGURES[FIGURES] = {
    {"Drive", drive_text, DRIVE_MEANING},
    {"Brightness", brightness_text, BRIGHTNESS_MEANING},
    {"CPU cost", cpu_text, COST_MEANING},
    {"Breakup", breakup_text, "The input level from which it has over 5% distortion."},
    {"Distortion", distortion_text, "The harmonics that it adds when played hard."},
    {"Volume change", volume_text, "How much louder a soft note comes out than it went in."},
};

static void draw_tiles(tw_buffer *page, const report_source *source)
{
    html(page, "<dl class='headline'>");
    for (const key_figure *figure = KEY_FIGURES; figure < KEY_FIGURES + FIGURES; figure++) {
        html(page, "<div><dt>%s</dt><dd>%s</dd><dd class='meaning'>%s</dd></div>\n", figure->name,
             figure->text(source).text, figure->meaning);
    }
    html(page, "</dl>\n");
}

static void draw_table(tw_buffer *page, const source_list *models)
{
    phrase headings = {"Model"};
    for (size_t i = 0; i < FIGURES; i++) {
        phrase_append(&headings, "|>", KEY_FIGURES[i].name);
    }
    html_table(page, headings.text);
    for (size_t row = 0; row < models->count; row++) {
        const report_source *source = models->items[row];
        html(page, "<tr><th><span class='keyed'>");
        chart_draw_swatch(page, source->position);
        html(page, "<span>%s <small>%s</small></span></span></th>", source->label.text,
             model_gear_text(&source->facts.info).text);
        for (size_t i = 0; i < FIGURES; i++) {
            html(page, "<td class='n'>%s</td>", KEY_FIGURES[i].text(source).text);
        }
        html(page, "</tr>\n");
    }
    html_table_end(page);
    html(page, "<dl class='terms'>");
    for (size_t i = 0; i < FIGURES; i++) {
        html_term(page, KEY_FIGURES[i].name, KEY_FIGURES[i].meaning);
    }
    html(page, "</dl>\n");
}

void view_summary(tw_buffer *page, const source_list *measured)
{
    if (measured->items[0]->is_one_of_several) {
        draw_table(page, measured);
    } else {
        draw_tiles(page, measured->items[0]);
    }
}
