#include "cli/report/span_tree.h"

#include <inttypes.h>
#include <stdlib.h>

const char *span_tree_keep_text(span_tree *tree, const char *text)
{
    const char *copy = tw_arena_copy_text(&tree->arena, text);
    tree->out_of_memory = tree->out_of_memory || copy == NULL;
    return copy;
}

span_node *span_tree_new_node(span_tree *tree, const char *name, span_kind parent_kind, uint64_t offset, uint64_t size)
{
    const term *entry = glossary_find(name, parent_kind);
    const char *kept_name = strcmp(name, entry->name) == 0 ? entry->name : span_tree_keep_text(tree, name);
    span_node *node = kept_name != NULL ? tw_arena_take(&tree->arena, 1, sizeof *node) : NULL;
    if (node == NULL) {
        tree->out_of_memory = true;
        return NULL;
    }
    const span_kind kind = entry->kind == SPAN_AS_PARENT ? parent_kind : entry->kind;
    *node = (span_node){.name = kept_name, .term = entry, .offset = offset, .size = size, .kind = kind};
    return node;
}

void span_node_append(span_node *parent, span_node *part)
{
    if (part != NULL) {
        *(parent->last != NULL ? &parent->last->next : &parent->first) = part;
        parent->last = part;
        parent->part_count++;
        parent->marks |= part->marks;
        part->next = NULL;
    }
}

static int number_against_node(const void *number, const void *node)
{
    const size_t wanted = *(const size_t *)number;
    const size_t found = (*(span_node *const *)node)->number;
    return (wanted > found) - (wanted < found);
}

static span_node *find_kept(const span_tree *tree, size_t number)
{
    const size_t count = tree->kept.size / sizeof(span_node *);
    span_node *const *found =
        count > 0 ? bsearch(&number, tree->kept.data, count, sizeof(span_node *), number_against_node) : NULL;
    return found != NULL ? *found : NULL;
}

static void add_to_overflow(span_tree *tree, span_node *parent, const tw_span *span)
{
    if (parent->part_count == SPAN_MOST_KEPT) {
        span_node_append(parent, span_tree_new_node(tree, "further parts", parent->kind, span->offset, 0));
    }
    span_node *run = parent->last;
    tree->disordered = tree->disordered || span->offset != run->offset + run->size;
    run->size += span->size;
    run->run_count++;
}

void span_tree_add(span_tree *tree, const tw_span *span)
{
    span_node *parent = find_kept(tree, span->parent);
    if (tree->out_of_memory || (parent == NULL && tree->root != NULL)) {
        tree->disordered = tree->disordered || span->parent >= span->number;
        return;
    }
    if (parent != NULL && parent->part_count >= SPAN_MOST_KEPT) {
        add_to_overflow(tree, parent, span);
        return;
    }
    span_node *node =
        span_tree_new_node(tree, span->name, parent != NULL ? parent->kind : SPAN_MIXED, span->offset, span->size);
    if (node == NULL) {
        return;
    }
    node->number = span->number;
    tw_buffer_bytes(&tree->kept, &node, sizeof(span_node *));
    tree->out_of_memory = tree->kept.failed;
    if (parent != NULL) {
        span_node_append(parent, node);
    } else {
        tree->root = node;
    }
}

static void fill_up_to(span_tree *tree, span_node *node, uint64_t offset)
{
    const uint64_t end = node->last != NULL ? node->last->offset + node->last->size : node->offset;
    if (offset > end) {
        span_node_append(node, span_tree_new_node(tree, "unparsed", node->kind, end, offset - end));
    }
}

static void fill_gaps(span_tree *tree, span_node *node)
{
    span_node *part = node->first;
    if (part == NULL) {
        return;
    }
    node->first = node->last = NULL;
    node->part_count = 0;
    for (span_node *next = NULL; part != NULL; part = next) {
        next = part->next;
        fill_gaps(tree, part);
        fill_up_to(tree, node, part->offset);
        span_node_append(node, part);
    }
    fill_up_to(tree, node, node->offset + node->size);
}

void span_tree_fill_gaps(span_tree *tree)
{
    fill_gaps(tree, tree->root);
}

static tw_status fail_to_tile(const span_node *node, uint64_t reached, uint64_t wanted, tw_error *error)
{
    return TW_FAIL_AT(error, TW_ERR_INVALID, TW_NO_CODE, (int64_t)reached,
                      "the byte map would be wrong: the parts of \"%s\" reach byte %" PRIu64
                      " where they should reach %" PRIu64 "; this is a bug in Tonewright",
                      node->name, reached, wanted);
}

static tw_status check_parts(const span_node *node, tw_error *error)
{
    uint64_t reached = node->offset;
    for (const span_node *part = node->first; part != NULL; part = part->next) {
        if (part->offset != reached) {
            return fail_to_tile(node, reached, part->offset, error);
        }
        TW_TRY(check_parts(part, error));
        reached += part->size;
    }
    const uint64_t end = node->offset + node->size;
    return node->first == NULL || reached == end ? TW_OK : fail_to_tile(node, reached, end, error);
}

tw_status span_tree_check(const span_tree *tree, uint64_t file_size, tw_error *error)
{
    if (tree->out_of_memory) {
        return TW_FAIL_MEMORY(error);
    }
    if (tree->disordered || tree->root->offset != 0 || tree->root->size != file_size) {
        return TW_FAIL(error, TW_ERR_INVALID,
                       "the byte map would be wrong: its spans are out of order or miss a part of the file; this is a "
                       "bug in Tonewright");
    }
    return check_parts(tree->root, error);
}

typedef struct marking {
    unsigned mark;
    uint64_t start, end;
    const uint8_t *file, *other;
} marking;

static bool mark_node(span_node *node, const marking *range)
{
    const uint64_t start = node->offset > range->start ? node->offset : range->start;
    const uint64_t end = node->offset + node->size < range->end ? node->offset + node->size : range->end;
    if (start >= end) {
        return false;
    }
    bool marked = node->first == NULL &&
                  (range->other == NULL ||
                   memcmp(range->file + start, range->other + (start - range->start), (size_t)(end - start)) != 0);
    for (span_node *part = node->first; part != NULL; part = part->next) {
        marked = mark_node(part, range) || marked;
    }
    node->marks |= marked ? range->mark : 0;
    return marked;
}

void span_tree_mark(span_tree *tree, unsigned mark, uint64_t offset, uint64_t size, const uint8_t *file,
                    const uint8_t *other)
{
    mark_node(tree->root, &(marking){mark, offset, offset + size, file, other});
}

span_node *span_tree_find(const span_tree *tree, uint64_t offset, const char *term_name)
{
    span_node *node = tree->root;
    while (node != NULL &&
           (node->offset != offset || node->run_count > 0 || strcmp(node->term->name, term_name) != 0)) {
        node = offset < node->offset + node->size ? node->first : node->next;
    }
    return node;
}

void span_tree_free(span_tree *tree)
{
    tw_arena_free(tree->arena);
    tw_buffer_free(&tree->kept);
    *tree = (span_tree){0};
}
