// Regrouping a span tree so that every level has few enough boxes to draw.
#include "base/numbers.h"
#include "cli/report/span_tree.h"

static const char DIGITS[] = "0123456789";

/// Detaches the parts of `node`, and returns the first.
static span_node *take_parts(span_node *node)
{
    span_node *first = node->first;
    node->first = node->last = NULL;
    node->part_count = 0;
    return first;
}

static span_node *take_first(span_node **list)
{
    span_node *first = *list;
    *list = first->next;
    return first;
}

/// Moves `count` spans from the front of `*list` into `group`, which grows to hold them.
static void move_parts(span_node **list, size_t count, span_node *group)
{
    for (size_t i = 0; i < count && *list != NULL; i++) {
        span_node *part = take_first(list);
        group->size += part->size;
        span_node_append(group, part);
    }
}

/// The length of the "layers.3." that starts a tensor's name, or 0.
static size_t prefix_length(const span_node *node)
{
    const size_t word = strcspn(node->name, ".");
    const size_t digits = node->name[word] == '.' ? strspn(node->name + word + 1, DIGITS) : 0;
    return node->kind == SPAN_WEIGHTS && digits > 0 && node->name[word + 1 + digits] == '.' ? word + digits + 2 : 0;
}

static void gather_tensors(span_tree *tree, span_node *node)
{
    for (span_node *rest = take_parts(node); rest != NULL;) {
        const char *prefix = rest->name;
        const size_t length = prefix_length(rest);
        span_node *group = length > 0 ? span_tree_new_node(tree, phrase_of("%.*s", (int)length - 1, prefix).text,
                                                           SPAN_WEIGHTS, rest->offset, 0)
                                      : NULL;
        if (group == NULL) {
            span_node_append(node, take_first(&rest));
            continue;
        }
        while (rest != NULL && strncmp(rest->name, prefix, length) == 0) {
            rest->name += length;
            move_parts(&rest, 1, group);
        }
        span_node_append(node, group);
    }
}

/// A part's rank: the higher it is, the sooner the part gets a box of its own instead of joining a run.
enum { ORDINARY, NOTABLE, LANDMARK, NOTHING_STANDS_ALONE };

typedef struct cutting {
    int standing_alone; ///< The lowest rank that stays out of runs.
    size_t longest;     ///< Parts in one run.
} cutting;

static int rank_of(const span_node *part, const span_node *parent)
{
    if (part->term->plural == NULL || (part->marks & MARK_FAULT) != 0) {
        return LANDMARK;
    }
    return (part->marks & MARK_VOICE) != 0 || part->size > parent->size / 4 ? NOTABLE : ORDINARY;
}

static size_t run_length(const span_node *start, const span_node *parent, cutting how)
{
    size_t length = 0;
    for (const span_node *part = start; part != NULL && length < how.longest; part = part->next, length++) {
        const bool alike = part->term == start->term || how.standing_alone == NOTHING_STANDS_ALONE;
        if (!alike || rank_of(part, parent) >= how.standing_alone) {
            break;
        }
    }
    return tw_max(length, 1);
}

static size_t count_boxes(const span_node *parent, cutting how)
{
    size_t boxes = 0;
    size_t covered = 0;
    for (const span_node *part = parent->first; part != NULL; part = part->next, covered--) {
        if (covered == 0) {
            covered = run_length(part, parent, how);
            boxes++;
        }
    }
    return boxes;
}

/// Whole runs between the landmarks read best. Where that leaves few boxes, runs are cut at a round length.
static cutting choose_cutting(const span_node *parent)
{
    static const size_t lengths[] = {5, 10, 20, 50, 100, 200, 500, 1000};
    for (int rank = NOTABLE; rank <= NOTHING_STANDS_ALONE; rank++) {
        const size_t boxes = count_boxes(parent, (cutting){rank, SIZE_MAX});
        if (boxes > SPAN_MOST_BOXES / 3 && boxes <= SPAN_MOST_BOXES) {
            return (cutting){rank, SIZE_MAX};
        }
        for (size_t i = 0; i < TW_COUNT_OF(lengths); i++) {
            if (count_boxes(parent, (cutting){rank, lengths[i]}) <= SPAN_MOST_BOXES * 3 / 4) {
                return (cutting){rank, lengths[i]};
            }
        }
    }
    return (cutting){NOTHING_STANDS_ALONE, parent->part_count / SPAN_MOST_BOXES + 1};
}

/// The 7 of "record 7 prim4" or "layers.7", or "".
static phrase number_of(const span_node *node)
{
    const char *rest = node->name + strlen(node->term->name);
    const bool numbered = node->term->name[0] != '\0' && (rest[0] == ' ' || rest[0] == '.');
    return numbered ? phrase_of("%.*s", (int)strspn(rest + 1, DIGITS), rest + 1) : (phrase){""};
}

static void name_run(span_tree *tree, span_node *run)
{
    bool alike = run->first->term->plural != NULL;
    for (const span_node *part = run->first; part != NULL; part = part->next) {
        alike = alike && part->term == run->first->term;
        run->run_count += tw_max(part->run_count, 1);
    }
    if (alike) {
        run->term = run->first->term;
        run->name = run->term->plural;
    }
    if (alike && number_of(run->first).text[0] != '\0') {
        const phrase range = phrase_of("%s %s–%s", run->name, number_of(run->first).text, number_of(run->last).text);
        const char *kept = span_tree_keep_text(tree, range.text);
        run->name = kept != NULL ? kept : run->name;
    }
}

static void cut_into_runs(span_tree *tree, span_node *node)
{
    const cutting how = choose_cutting(node);
    for (span_node *rest = take_parts(node); rest != NULL;) {
        const size_t length = run_length(rest, node, how);
        span_node *box = length > 1 ? span_tree_new_node(tree, "parts", SPAN_MIXED, rest->offset, 0) : NULL;
        if (box != NULL) {
            move_parts(&rest, length, box);
            name_run(tree, box);
        }
        span_node_append(node, box != NULL ? box : take_first(&rest));
    }
}

static void group(span_tree *tree, span_node *node)
{
    gather_tensors(tree, node);
    if (node->part_count > SPAN_MOST_BOXES) {
        cut_into_runs(tree, node);
    }
    uint64_t bytes_of_kind[SPAN_MIXED] = {0};
    span_kind largest = SPAN_STRUCTURE;
    for (span_node *part = node->first; part != NULL; part = part->next) {
        group(tree, part);
        bytes_of_kind[part->kind] += part->size;
        largest = bytes_of_kind[part->kind] > bytes_of_kind[largest] ? part->kind : largest;
    }
    if (node->kind == SPAN_MIXED) {
        node->kind = largest;
    }
}

void span_tree_group(span_tree *tree)
{
    group(tree, tree->root);
}
