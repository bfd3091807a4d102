#include "cli/report/chart.h"

#include "base/numbers.h"

#include <math.h>

void chart_add(chart *figure, const char *label, const curve *points, size_t style)
{
    figure->series[figure->count++] = (chart_series){label, points, style};
}

void chart_extend(chart_extent *extent, const curve *points)
{
    for (size_t i = 0; i < points->count; i++) {
        if (isfinite(points->y[i])) {
            *extent = (chart_extent){fmin(extent->low, points->y[i]), fmax(extent->high, points->y[i])};
        }
    }
}

void chart_fit(chart_axis *axis, chart_extent extent, double least, double most)
{
    static const double steps[] = {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000};
    if (extent.low > extent.high) {
        extent = (chart_extent){0, 0};
    }
    const double spare = fmax(least - (extent.high - extent.low), 0) / 2;
    const double high = extent.high + fmax(spare, least / 50);
    const double low = fmax(extent.low - spare, high - most);
    size_t choice = 0;
    while (choice + 1 < TW_COUNT_OF(steps) && (high - low) / steps[choice] > 8) {
        choice++;
    }
    axis->step = steps[choice];
    axis->low = floor(low / axis->step) * axis->step;
    axis->high = ceil(high / axis->step) * axis->step;
}

double chart_percent_along(const chart_axis *axis, double value)
{
    const double along = axis->step > 0 ? (value - axis->low) / (axis->high - axis->low)
                                        : log(value / axis->low) / log(axis->high / axis->low);
    return 100 * fmin(fmax(along, -10), 10);
}

static phrase tick_label(double value, bool abridged)
{
    const double magnitude = fabs(value) < 1e-9 ? 0 : fabs(value);
    const char *sign = value < 0 && magnitude > 0 ? "−" : "";
    return abridged && magnitude >= 1000 ? phrase_of("%s%gk", sign, magnitude / 1000)
                                         : phrase_of("%s%g", sign, magnitude);
}

static void draw_tick(tw_buffer *page, const chart_axis *axis, bool upright, double value, const char *rank)
{
    const double at = chart_percent_along(axis, value);
    if (at < -0.01 || at > 100.01) {
        return;
    }
    if (upright) {
        html(page, "<line x2='100%%' y1='%.2f%%' y2='%.2f%%'/><text class='y' x='-7' y='%.2f%%'>%s</text>", 100 - at,
             100 - at, 100 - at, tick_label(value, false).text);
    } else {
        html(page,
             "<line y2='100%%' x1='%.2f%%' x2='%.2f%%'/><text class='x %s' x='%.2f%%' y='100%%' dy='17'>%s</text>", at,
             at, rank, at, tick_label(value, true).text);
    }
}

static void draw_ticks(tw_buffer *page, const chart_axis *axis, bool upright)
{
    if (axis->step > 0) {
        for (long i = lround(axis->low / axis->step) - 1; i <= lround(axis->high / axis->step); i++) {
            draw_tick(page, axis, upright, (double)i * axis->step, "");
        }
        return;
    }
    for (long power = lround(floor(log10(axis->low))); power <= lround(log10(axis->high)); power++) {
        const double decade = pow(10, (double)power);
        draw_tick(page, axis, upright, decade, "");
        if (!upright) {
            draw_tick(page, axis, upright, 2 * decade, "minor");
            draw_tick(page, axis, upright, 5 * decade, "minor");
        }
    }
}

void chart_draw_grid(tw_buffer *page, const chart_axis *x, const chart_axis *y)
{
    html(page, "<g class='grid'>");
    draw_ticks(page, x, false);
    draw_ticks(page, y, true);
    html(page, "</g>\n");
}

static void draw_line(tw_buffer *page, const chart *figure, const chart_series *series)
{
    html(page, "<path class='line s%zu' d='", series->style);
    const curve *points = series->points;
    for (size_t i = 0; i < points->count; i++) {
        if (isfinite(points->y[i])) {
            html(page, "%s%.2f %.2f", i > 0 && isfinite(points->y[i - 1]) ? "L" : "M",
                 chart_percent_along(&figure->x, points->x[i]), 100 - chart_percent_along(&figure->y, points->y[i]));
        }
    }
    html(page, "'/>\n");
}

static void draw_bars(tw_buffer *page, const chart *figure, size_t index)
{
    const chart_series *series = &figure->series[index];
    const double group = 0.72 * 100 * figure->x.step / (figure->x.high - figure->x.low);
    const double width = group / (double)figure->count;
    for (size_t i = 0; i < series->points->count; i++) {
        const double height = chart_percent_along(&figure->y, series->points->y[i]);
        if (isfinite(series->points->y[i]) && height > 0) {
            html(page, "<rect class='bar s%zu' x='%.2f' y='%.2f' width='%.2f' height='%.2f'/>", series->style,
                 chart_percent_along(&figure->x, series->points->x[i]) - group / 2 + width * (double)index,
                 100 - height, 0.9 * width, height);
        }
    }
}

static double highest_of(const chart_series *series)
{
    chart_extent extent = CHART_NO_EXTENT;
    chart_extend(&extent, series->points);
    return extent.high;
}

static bool shows_anything(const chart *figure)
{
    bool shows = false;
    for (const chart_series *series = figure->series; series < figure->series + figure->count; series++) {
        shows = shows || (series->style != CHART_STYLE_GUIDE && highest_of(series) >= figure->y.low);
    }
    return shows;
}

void chart_draw_swatch(tw_buffer *page, size_t style)
{
    html(page, "<svg class='swatch' aria-hidden='true'><path class='line s%zu' d='M1 6H25'/></svg>", style);
}

/// Each entry carries its numbers, for chart.js to read off.
static void draw_legend(tw_buffer *page, const chart *figure)
{
    html(page, "<ul class='legend'>");
    for (const chart_series *series = figure->series; series < figure->series + figure->count; series++) {
        html(page, "<li data-points='");
        for (size_t i = 0; i < series->points->count; i++) {
            html(page, "%s",
                 phrase_of("%s%.5g,%.5g", i > 0 ? " " : "", series->points->x[i], series->points->y[i]).text);
        }
        html(page, "'>");
        if (figure->as_bars) {
            html(page, "<i class='chip s%zu'></i>", series->style);
        } else {
            chart_draw_swatch(page, series->style);
        }
        const bool below = isfinite(highest_of(series)) && highest_of(series) < figure->y.low;
        html(page, "<span>%s%s</span></li>", series->label, below ? " (below the chart)" : "");
    }
    html(page, "</ul>");
}

void chart_draw(tw_buffer *page, const chart *figure)
{
    html(page, "<figure class='chart %s'><figcaption><h3>%s</h3><p>%s</p></figcaption>", figure->wide ? "wide" : "",
         figure->title, figure->caption);
    html(page, "<div class='plot'><p class='y-title'>%s</p>", figure->y.title);
    html(page,
         "<svg tabindex='0' role='img' aria-label='%s. Arrow keys read off values.' data-low='%.2f' data-high='%.2f' "
         "data-step='%.2f' data-x-unit='%s' data-y-unit='%s'>",
         figure->title, figure->x.low, figure->x.high, figure->x.step, figure->x.unit, figure->y.unit);
    chart_draw_grid(page, &figure->x, &figure->y);
    html(page, "<svg viewBox='0 0 100 100' preserveAspectRatio='none'>");
    for (size_t i = 0; i < figure->count; i++) {
        if (figure->as_bars) {
            draw_bars(page, figure, i);
        } else {
            draw_line(page, figure, &figure->series[i]);
        }
    }
    html(page, "</svg>");
    if (!shows_anything(figure)) {
        html(page, "<text class='empty' x='50%%' y='42%%'>%s</text>", figure->if_empty);
    }
    html(page, "<line class='cursor' y2='100%%'/></svg><p class='x-title'>%s</p></div>", figure->x.title);
    draw_legend(page, figure);
    html(page, "</figure>\n");
}
