// Points and rectangles, in pixels at a scale of 1.
#ifndef TW_PLUGIN_WINDOW_BOX_H
#define TW_PLUGIN_WINDOW_BOX_H

#include <stdbool.h>

typedef struct point {
    float x, y;
} point;

typedef struct box {
    float x, y, width, height;
} box;

static inline box inset(box area, float x, float y)
{
    return (box){area.x + x, area.y + y, area.width - 2 * x, area.height - 2 * y};
}

static inline box centred(box area, float width, float height)
{
    return inset(area, (area.width - width) / 2, (area.height - height) / 2);
}

static inline box indented(box area, float left, float right)
{
    return (box){area.x + left, area.y, area.width - left - right, area.height};
}

static inline box band(box area, float top, float height)
{
    return (box){area.x, area.y + top, area.width, height};
}

static inline point centre_of(box area)
{
    return (point){area.x + area.width / 2, area.y + area.height / 2};
}

static inline point left_of(box area, float x)
{
    return (point){area.x + x, centre_of(area).y};
}

static inline bool box_holds(box area, point where)
{
    return where.x >= area.x && where.x < area.x + area.width && where.y >= area.y && where.y < area.y + area.height;
}

static inline bool boxes_overlap(box a, box b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

// Cutting a box off one side of an area, and a gap after it.

static inline box cut_left(box *area, float width, float gap)
{
    const box part = {area->x, area->y, width, area->height};
    area->x += width + gap;
    area->width -= width + gap;
    return part;
}

static inline box cut_right(box *area, float width, float gap)
{
    area->width -= width + gap;
    return (box){area->x + area->width + gap, area->y, width, area->height};
}

static inline box cut_top(box *area, float height, float gap)
{
    const box part = {area->x, area->y, area->width, height};
    area->y += height + gap;
    area->height -= height + gap;
    return part;
}

static inline box cut_bottom(box *area, float height, float gap)
{
    area->height -= height + gap;
    return (box){area->x, area->y + area->height + gap, area->width, height};
}

#endif
