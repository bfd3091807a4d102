// Line and bar charts as inline SVG. Positions are percentages, so a chart fits any width and its text keeps its size.
#ifndef TW_CLI_REPORT_CHART_H
#define TW_CLI_REPORT_CHART_H

#include "cli/report/html.h"
#include "cli/report/measure.h"
#include "cli/report/report.h"

typedef struct chart_axis {
    const char *title;
    const char *unit; ///< Follows a value that is read off, such as " dB".
    double low, high;
    double step; ///< Between ticks, or 0 for a logarithmic axis.
} chart_axis;

/// The styles from 0 up to REPORT_MOST_MODELS differ in colour and in dashes. These follow.
enum { CHART_STYLE_GUIDE = REPORT_MOST_MODELS, CHART_STYLE_TOUCH };

typedef struct chart_series {
    const char *label;
    const curve *points;
    size_t style;
} chart_series;

typedef struct chart {
    const char *title, *caption;
    const char *if_empty; ///< Shown where no point is in range.
    chart_axis x, y;
    bool as_bars, wide;
    chart_series series[REPORT_MOST_MODELS + 1];
    size_t count;
} chart;

void chart_add(chart *figure, const char *label, const curve *points, size_t style);

/// The range of some finite values. Start it as CHART_NO_EXTENT.
typedef struct chart_extent {
    double low, high;
} chart_extent;

#define CHART_NO_EXTENT ((chart_extent){HUGE_VAL, -HUGE_VAL})

void chart_extend(chart_extent *extent, const curve *points);

/// Sets a linear axis to round numbers that hold the top of `extent`, and from `least` to about `most` below that.
void chart_fit(chart_axis *axis, chart_extent extent, double least, double most);

/// From 0 at the axis's low end to 100 at its high end. What lies far outside is brought nearer, and clipped anyway.
double chart_percent_along(const chart_axis *axis, double value);

/// The lines and labels of both axes, inside an open <svg>.
void chart_draw_grid(tw_buffer *page, const chart_axis *x, const chart_axis *y);

void chart_draw(tw_buffer *page, const chart *figure);

/// A sample of a style's line, as the legends have it.
void chart_draw_swatch(tw_buffer *page, size_t style);

#endif
