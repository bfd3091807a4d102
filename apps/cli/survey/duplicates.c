// A copy of a network has the same print, but for rounding. One that was trained again at another size has nearly the
// same, and so has the next setting of a weak knob. What tells those two apart is that a capture has only one network
// of each size. So copies are joined first, and then the closest other sizes, as long as no group gets a size twice.
#include "cli/survey/duplicates.h"

#include "cli/console/fatal.h"

#include <math.h>
#include <stdlib.h>

static const double COPY_DB = 0.05;
static const double OTHER_SIZE_DB = 0.5;

/// A print that is no copy of an earlier one.
typedef struct network {
    const sound_print *print;
    size_t file;
} network;

typedef struct match {
    double distance;
    size_t a, b; ///< Networks.
} match;

typedef struct grouping {
    size_t *parents; ///< By file: a union-find forest.
    network *networks;
    size_t count;
} grouping;

static size_t root_of(const grouping *all, size_t file)
{
    while (all->parents[file] != file) {
        all->parents[file] = all->parents[all->parents[file]];
        file = all->parents[file];
    }
    return file;
}

static size_t group_of(const grouping *all, size_t index)
{
    return root_of(all, all->networks[index].file);
}

static void add_print(grouping *all, const sound_print *print, size_t file)
{
    for (size_t i = 0; i < all->count; i++) {
        if (print_distance(all->networks[i].print, print, COPY_DB) <= COPY_DB) {
            all->parents[root_of(all, file)] = group_of(all, i);
            if (all->networks[i].print->weight_count == print->weight_count) {
                return;
            }
        }
    }
    all->networks[all->count++] = (network){print, file};
}

static bool has_size(const grouping *all, size_t group, uint64_t weight_count)
{
    for (size_t i = 0; i < all->count; i++) {
        if (all->networks[i].print->weight_count == weight_count && group_of(all, i) == group) {
            return true;
        }
    }
    return false;
}

static bool can_join(const grouping *all, size_t a, size_t b)
{
    const size_t first = group_of(all, a);
    const size_t second = group_of(all, b);
    bool possible = first != second && all->networks[a].print->weight_count != all->networks[b].print->weight_count;
    for (size_t i = 0; possible && i < all->count; i++) {
        possible = group_of(all, i) != first || !has_size(all, second, all->networks[i].print->weight_count);
    }
    return possible;
}

/// Its `b` is `a` itself if there is none.
static match closest_other_size(const grouping *all, size_t a)
{
    match best = {OTHER_SIZE_DB, a, a};
    for (size_t b = 0; b < all->count; b++) {
        const double distance = print_distance(all->networks[a].print, all->networks[b].print, best.distance);
        if (distance < best.distance && can_join(all, a, b)) {
            best = (match){distance, a, b};
        }
    }
    return best;
}

/// Joins the closest pair again and again. A join can only spoil other matches, so a spoilt one is sought afresh.
static void join_other_sizes(const grouping *all)
{
    match *matches = must_have(calloc(all->count + 1, sizeof *matches));
    for (size_t i = 0; i < all->count; i++) {
        matches[i] = closest_other_size(all, i);
    }
    for (;;) {
        match *best = matches;
        for (match *each = matches; each < matches + all->count; each++) {
            best = each->distance < best->distance ? each : best;
        }
        if (best->a == best->b) {
            break;
        }
        if (can_join(all, best->a, best->b)) {
            all->parents[group_of(all, best->a)] = group_of(all, best->b);
        }
        *best = closest_other_size(all, best->a);
    }
    free(matches);
}

size_t number_groups(survey_entry *entries, size_t count)
{
    size_t *numbers = must_have(calloc(count + 1, sizeof *numbers));
    size_t groups = 0;
    for (survey_entry *entry = entries; entry < entries + count; entry++) {
        if (entry->group > 0 && numbers[entry->group] == 0) {
            numbers[entry->group] = ++groups;
        }
        entry->group = numbers[entry->group];
    }
    free(numbers);
    return groups;
}

void find_duplicates(survey_entry *entries, size_t count)
{
    grouping all = {.parents = must_have(calloc(count + 1, sizeof(size_t)))};
    size_t prints = count;
    for (size_t file = 0; file < count; file++) {
        all.parents[file] = file;
        prints += entries[file].other_size_count;
    }
    all.networks = must_have(calloc(prints + 1, sizeof *all.networks));
    for (size_t file = 0; file < count; file++) {
        add_print(&all, &entries[file].profile.print, file);
        for (size_t i = 0; i < entries[file].other_size_count; i++) {
            add_print(&all, &entries[file].other_sizes[i], file);
        }
    }
    join_other_sizes(&all);
    for (size_t file = 0; file < count; file++) {
        const size_t root = root_of(&all, file);
        if (root != file) {
            entries[file].group = entries[root].group = root + 1;
        }
    }
    number_groups(entries, count);
    free(all.networks);
    free(all.parents);
}
