#include "cli/report/flow.h"

#include "base/numbers.h"

#include <math.h>

enum { MOST_STAGES_ACROSS = 3, MOST_CELLS = 6, BAR_FLOOR = 74, TAP_COLUMNS = 240 };

void flow_begin(tw_buffer *page, size_t stage_count)
{
    html(page, "<ol class='flow %s'>\n", stage_count <= MOST_STAGES_ACROSS ? "across" : "");
}

void flow_end(tw_buffer *page)
{
    html(page, "</ol>\n");
}

void flow_terminal(tw_buffer *page, const char *title, const char *detail)
{
    html(page, "<li class='terminal'><b>%s</b><span>%s</span></li>\n", title, detail);
}

static void begin_stage(tw_buffer *page, const flow_stage *stage)
{
    html(page, "<li class='stage' style='flex-grow:%zu'><b>%s</b><span>%s</span>", tw_max(stage->layer_count, 4),
         stage->title.text, stage->detail.text);
}

/// The last of a long run of rising dilations keeps its label when the others have no room.
static bool is_peak(const flow_stage *stage, size_t index, size_t count)
{
    const size_t climb = count / 12 + 1;
    bool peak = index >= climb && (index + 1 == count || stage->dilations[index + 1] < stage->dilations[index]);
    for (size_t i = 0; peak && i < climb; i++) {
        peak = stage->dilations[index - i - 1] <= stage->dilations[index - i];
    }
    return peak;
}

static void draw_dilations(tw_buffer *page, const flow_stage *stage, size_t count)
{
    size_t widest = 1024;
    for (size_t i = 0; i < count; i++) {
        widest = tw_max(widest, stage->dilations[i]);
    }
    const double pitch = 100 / (double)count;
    // Labels give way once they would run into each other: see page.css.
    html(page, "<svg class='layers room%zu' style='max-width:%zupx' role='img' aria-label='Dilation of each layer'>",
         tw_min((count + 5) / 6, 8), 46 * count);
    for (size_t i = 0; i < count; i++) {
        const size_t dilation = tw_max(stage->dilations[i], 1);
        const double height = 8 + (BAR_FLOOR - 10) * log((double)dilation) / log((double)widest);
        html(page, "<rect x='%.2f%%' y='%.1f' width='%.2f%%' height='%.1f' rx='2'>", pitch * ((double)i + 0.12),
             BAR_FLOOR - height, 0.76 * pitch, height);
        html(page, "<title>Layer %zu: dilation %zu</title></rect><text class='%s' x='%.2f%%' y='89'>%zu</text>", i + 1,
             dilation, is_peak(stage, i, count) ? "peak" : "", pitch * ((double)i + 0.5), dilation);
    }
    html(page, "</svg>");
}

static void draw_cells(tw_buffer *page, size_t count)
{
    enum { PITCH = 96 };
    const size_t drawn = tw_min(count, MOST_CELLS);
    html(page, "<svg class='cells' viewBox='0 0 %zu 84' style='max-width:%zupx' role='img' aria-label='%s'>",
         PITCH * drawn, PITCH * drawn, phrase_counted(count, "recurrent layer").text);
    for (size_t i = 0; i < drawn; i++) {
        const bool gap = count > drawn && i + 2 == drawn;
        html(page,
             "<g transform='translate(%zu)'><path d='M0 58H14m-5-4l5 4-5 4M82 58H96M64 38C64 4 32 4 32 37m-4-6l4 6 "
             "4-6'/><rect x='15' y='38' width='66' height='40' rx='8'/><text x='48' y='62'>%s</text></g>",
             PITCH * i, gap ? "…" : phrase_of("layer %zu", i + 1 == drawn ? count : i + 1).text);
    }
    html(page, "</svg>");
}

void flow_draw(tw_buffer *page, const flow_stage *stage)
{
    begin_stage(page, stage);
    if (stage->layer_count > 0 && stage->dilations[0] == 0) {
        draw_cells(page, stage->layer_count);
    } else if (stage->layer_count > 0) {
        draw_dilations(page, stage, tw_min(stage->layer_count, FLOW_MOST_LAYERS));
    }
    html(page, "</li>\n");
}

void flow_draw_taps(tw_buffer *page, const flow_stage *stage, const float *taps, size_t count)
{
    double peak = 1e-30;
    for (size_t i = 0; i < count; i++) {
        peak = fmax(peak, fabs((double)taps[i]));
    }
    const size_t columns = tw_min(count, TAP_COLUMNS);
    begin_stage(page, stage);
    html(page,
         "<svg class='taps' viewBox='0 -1.05 %zu 2.1' preserveAspectRatio='none' role='img' aria-label='Impulse "
         "response'><path class='zero' d='M0 0H%zu'/><path d='",
         columns, columns);
    for (size_t column = 0; column < columns; column++) {
        double lowest = 0;
        double highest = 0;
        for (size_t i = column * count / columns; i < (column + 1) * count / columns; i++) {
            lowest = fmin(lowest, (double)taps[i] / peak);
            highest = fmax(highest, (double)taps[i] / peak);
        }
        html(page, "M%zu.5 %.3fV%.3f", column, -highest, -lowest);
    }
    html(page, "'/></svg></li>\n");
}
