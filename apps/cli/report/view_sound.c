// The measurements as charts: one model's in detail, or several models' overlaid.
#include "cli/report/chart.h"
#include "cli/report/views.h"

#include <math.h>

static const char *const TOUCHES[MEASURE_TOUCHES] = {"soft", "medium", "hard"};
static const char NOTHING[] = "Nothing to measure";
static const chart_axis INPUT_LEVEL = {"Input level, dBFS", " dBFS", -60, 0, 10};

static phrase level_text(size_t touch)
{
    return phrase_number(measure_touch_levels[touch], 0, " dBFS");
}

static phrase touch_label(size_t touch)
{
    return phrase_of("%s, %s", TOUCHES[touch], level_text(touch).text);
}

/// Adds one curve from each model. `first` points to the first model's, and so selects which curve.
static chart_extent overlay(chart *figure, const source_list *models, const curve *first)
{
    const ptrdiff_t place = (const char *)first - (const char *)&models->items[0]->measurements;
    chart_extent extent = CHART_NO_EXTENT;
    for (size_t i = 0; i < models->count; i++) {
        const report_source *source = models->items[i];
        const curve *points = (const curve *)((const char *)&source->measurements + place);
        chart_add(figure, source->is_one_of_several ? source->label.text : "this model", points, source->position);
        chart_extend(&extent, points);
    }
    return extent;
}

static const chart RESPONSE = {.title = "Frequency response",
                               .if_empty = NOTHING,
                               .x = {"Frequency, Hz", " Hz", 20, 20000, 0},
                               .y = {.title = "Volume change, dB", .unit = " dB"},
                               .wide = true};

static void draw_response(tw_buffer *page, const measurements *results)
{
    chart figure = RESPONSE;
    figure.caption = "How loud each pitch comes out, from bass on the left to treble on the right. The further the "
                     "curves lie apart, the more the amp compresses as you dig in.";
    chart_extent extent = CHART_NO_EXTENT;
    phrase labels[MEASURE_TOUCHES];
    for (size_t touch = 0; touch < MEASURE_TOUCHES; touch++) {
        labels[touch] = touch_label(touch);
        chart_add(&figure, labels[touch].text, &results->response[touch], CHART_STYLE_TOUCH + touch);
        chart_extend(&extent, &results->response[touch]);
    }
    chart_fit(&figure.y, extent, 12, 70);
    chart_draw(page, &figure);
}

static void draw_matched_responses(tw_buffer *page, const source_list *models)
{
    static const char *const captions[MEASURE_TOUCHES] = {
        "Bass on the left and treble on the right, with a light touch. Levels are matched, so only the tone differs.",
        "The same with a firmer touch, matched in level again.",
        "The same when digging in. In a driven amp, the shape now comes mostly from what follows the clipping."};
    chart_extent extent = CHART_NO_EXTENT;
    for (size_t i = 0; i < models->count * MEASURE_TOUCHES; i++) {
        chart_extend(&extent, &models->items[i / MEASURE_TOUCHES]->measurements.matched[i % MEASURE_TOUCHES]);
    }
    for (size_t touch = 0; touch < MEASURE_TOUCHES; touch++) {
        const phrase title = phrase_of("%s: %s", RESPONSE.title, touch_label(touch).text);
        chart figure = RESPONSE;
        figure.title = title.text;
        figure.caption = captions[touch];
        figure.y.title = "Against its own average, dB";
        figure.wide = touch == MEASURE_SOFT;
        chart_fit(&figure.y, extent, 12, 45);
        overlay(&figure, models, &models->items[0]->measurements.matched[touch]);
        chart_draw(page, &figure);
    }
}

static void draw_output(tw_buffer *page, const source_list *models)
{
    const measurements *first = &models->items[0]->measurements;
    const bool matched = models->items[0]->is_one_of_several;
    const phrase caption = phrase_of("A clean amp follows a straight line. Where the curve bends over, playing harder "
                                     "adds dirt and sustain instead of volume.%s",
                                     matched ? " The curves are matched at the hard touch." : "");
    chart figure = {.title = "Output level",
                    .caption = caption.text,
                    .if_empty = NOTHING,
                    .x = INPUT_LEVEL,
                    .y = {.title = matched ? "Against its own hard note, dB" : "Output level, dBFS",
                          .unit = matched ? " dB" : " dBFS"}};
    chart_fit(&figure.y, overlay(&figure, models, matched ? &first->compression : &first->output), 30, 100);
    curve straight = first->output;
    for (size_t i = 0; i < straight.count; i++) {
        straight.y[i] = straight.x[i] - (matched ? measure_touch_levels[MEASURE_HARD] : 0);
    }
    chart_add(&figure, matched ? "no compression" : "same as the input", &straight, CHART_STYLE_GUIDE);
    chart_draw(page, &figure);
}

static void draw_distortion(tw_buffer *page, const source_list *models)
{
    chart figure = {.title = "Distortion",
                    .caption = "The harmonics that the amp adds, against the note itself. Under 1% sounds clean, about "
                               "5% is the edge of breakup, and over 20% is full drive.",
                    .if_empty = "None above 0.01%",
                    .x = INPUT_LEVEL,
                    .y = {"Total harmonic distortion, %", "%", 0.01, 100, 0}};
    const chart_extent extent = overlay(&figure, models, &models->items[0]->measurements.distortion);
    if (extent.low > extent.high) {
        figure.if_empty = NOTHING;
    } else {
        figure.y.low = extent.low >= 0.1 ? 0.1 : 0.01;
        figure.y.high = extent.high > 100 ? 1000 : 100;
    }
    chart_draw(page, &figure);
}

static void draw_harmonics(tw_buffer *page, const source_list *models)
{
    const phrase caption = phrase_of("What one pure note turns into when played hard (%s). Odd harmonics add bite and "
                                     "edge, and even ones warmth.",
                                     level_text(MEASURE_HARD).text);
    chart figure = {.title = "Harmonics",
                    .caption = caption.text,
                    .if_empty = NOTHING,
                    .x = {"Harmonic (1 is the note itself)", "", 0.4, MEASURE_HARMONICS + 0.6, 1},
                    .y = {"Level against the note, dB", " dB", -80, 0, 20},
                    .as_bars = true,
                    .wide = models->items[0]->is_one_of_several};
    const chart_extent extent = overlay(&figure, models, &models->items[0]->measurements.harmonics);
    figure.y.high = fmin(20 * ceil(fmax(extent.high, 0) / 20), 80);
    chart_draw(page, &figure);
}

static void draw_waves(tw_buffer *page, const source_list *models)
{
    const report_source *first = models->items[0];
    const chart blank = {.if_empty = NOTHING,
                         .x = {"Cycles of the input", " cycles", 0, 2, 0.5},
                         .y = {"Output, scaled to its own peak", "", -1.15, 1.15, 0.5}};
    const phrase soft = touch_label(MEASURE_SOFT); // Not "clean": a high-gain amp distorts even this.
    const phrase hard = touch_label(MEASURE_HARD);
    chart figure = blank;
    if (!first->is_one_of_several) {
        figure.title = "Waveform";
        figure.caption = "The same note, soft and hard. Flat tops and sharp corners are clipping, and a lopsided wave "
                         "has even harmonics.";
        chart_add(&figure, soft.text, &first->measurements.clean, CHART_STYLE_TOUCH + MEASURE_SOFT);
        chart_add(&figure, hard.text, &first->measurements.driven, CHART_STYLE_TOUCH + MEASURE_HARD);
        chart_draw(page, &figure);
        return;
    }
    const phrase titles[] = {phrase_of("Waveform: %s", soft.text), phrase_of("Waveform: %s", hard.text)};
    figure.title = titles[0].text;
    figure.caption = "A soft note stays a smooth sine in a clean amp. Each amp shifts it in time, and some invert it.";
    overlay(&figure, models, &first->measurements.clean);
    chart_draw(page, &figure);
    figure = blank;
    figure.title = titles[1].text;
    figure.caption = "Flat tops and sharp corners are clipping, and a lopsided wave has even harmonics.";
    overlay(&figure, models, &first->measurements.driven);
    chart_draw(page, &figure);
}

void view_sound(tw_buffer *page, const source_list *measured)
{
    view_summary(page, measured);
    html(page,
         "<p class='note key'>All but the brightness and the frequency response is measured on one note, the A at "
         "about %zu Hz. Levels are in dBFS, "
         "where 0 is a sine that just reaches full scale.</p>\n",
         (size_t)MEASURE_NOTE_HZ);
    html(page, "<div class='charts'>\n");
    if (measured->items[0]->is_one_of_several) {
        draw_matched_responses(page, measured);
    } else {
        draw_response(page, &measured->items[0]->measurements);
    }
    draw_output(page, measured);
    draw_distortion(page, measured);
    draw_harmonics(page, measured);
    draw_waves(page, measured);
    html(page, "</div>\n<p class='note'>Point at a chart, or use the arrow keys in it, to read off values.");
    for (size_t i = 0; i < measured->count; i++) {
        const report_source *source = measured->items[i];
        if (tw_model_input_channels(source->model) > 1 || tw_model_output_channels(source->model) > 1) {
            html(page, " Every input of %s got the tone, and its first output was measured.", source->label.text);
        }
    }
    html(page, "</p>\n");
}
