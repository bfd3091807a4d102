#include "bank/names.h"

#include <stdlib.h>

static int by_text(const tw_name *a, const tw_name *b)
{
    return a->kind != b->kind ? (a->kind > b->kind) - (a->kind < b->kind) : tw_blob_compare(a->text, b->text);
}

static int by_text_then_position(const void *first, const void *second)
{
    const tw_name *a = first;
    const tw_name *b = second;
    const int order = by_text(a, b);
    return order != 0 ? order : (a->position > b->position) - (a->position < b->position);
}

void tw_names_sort(tw_names names)
{
    if (names.count > 0) {
        qsort(names.items, names.count, sizeof(tw_name), by_text_then_position);
    }
}

static size_t count_before(tw_names names, tw_name name)
{
    size_t low = 0;
    for (size_t high = names.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (by_text_then_position(&names.items[middle], &name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static size_t find_nth(tw_names names, tw_name first, size_t nth)
{
    const size_t at = count_before(names, first) + nth;
    return at < names.count && by_text(&names.items[at], &first) == 0 ? names.items[at].position : TW_NO_POSITION;
}

size_t tw_names_find(tw_names names, unsigned kind, tw_blob text)
{
    return find_nth(names, (tw_name){kind, text, 0}, 0);
}

size_t tw_names_match(tw_names own, tw_name name, tw_names other)
{
    const tw_name first = {name.kind, name.text, 0};
    return find_nth(other, first, count_before(own, name) - count_before(own, first));
}
