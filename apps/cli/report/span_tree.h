// A file's bytes as a tree of spans, built from what its reader reports. Each span's parts cover it exactly.
#ifndef TW_CLI_REPORT_SPAN_TREE_H
#define TW_CLI_REPORT_SPAN_TREE_H

#include "base/arena.h"
#include "base/buffer.h"
#include "cli/report/glossary.h"

enum {
    SPAN_MOST_BOXES = 16, ///< In one level, once it is grouped.
    SPAN_MOST_KEPT = 4096 ///< Parts of one span. The rest become one run without detail.
};

/// Bits, which byte_map.js has too. A span has the marks of all its parts.
enum { MARK_FAULT = 1, MARK_DIFFERS = 2, MARK_INCIDENTAL = 4, MARK_VOICE = 8 };

typedef struct span_node {
    const char *name;
    const char *note; ///< Shown in place of its value, or NULL.
    const term *term;
    uint64_t offset, size;
    size_t number;    ///< The number that the reader gave it.
    size_t run_count; ///< How many parts a run stands for, or 0 if this is not a run.
    span_kind kind;
    unsigned marks;
    size_t part_count;
    struct span_node *first, *last, *next;
} span_node;

/// Zero is an empty tree.
typedef struct span_tree {
    tw_arena arena;
    span_node *root;
    tw_buffer kept; ///< Pointers to the reader's spans, by rising number.
    bool out_of_memory;
    bool disordered; ///< A span came without a parent, or did not follow the run that took it in.
} span_tree;

void span_tree_add(span_tree *tree, const tw_span *span);

/// Adds an "unparsed" span wherever a reader gave up, which it may only do in a damaged file.
void span_tree_fill_gaps(span_tree *tree);

/// Gathers tensors by layer, and long lists into runs, until no level has more than SPAN_MOST_BOXES. What is marked
/// as a fault or a voice by then stays out of runs, where there is room.
void span_tree_group(span_tree *tree);

/// Fails unless the root is the whole file, and every span's parts cover it with no gap or overlap.
tw_status span_tree_check(const span_tree *tree, uint64_t file_size, tw_error *error);

/// Marks each span without parts that has some of these bytes, and all above it. If `other` is not NULL, it has `size`
/// bytes too, and a span is passed over if its share of them is the same in `file`.
void span_tree_mark(span_tree *tree, unsigned mark, uint64_t offset, uint64_t size, const uint8_t *file,
                    const uint8_t *other);

/// The outermost span that starts at `offset` and is a `term_name`, or NULL.
span_node *span_tree_find(const span_tree *tree, uint64_t offset, const char *term_name);

/// These return NULL, and set `out_of_memory`, if memory ran out.
span_node *span_tree_new_node(span_tree *tree, const char *name, span_kind parent_kind, uint64_t offset, uint64_t size);
const char *span_tree_keep_text(span_tree *tree, const char *text);

void span_node_append(span_node *parent, span_node *part);

void span_tree_free(span_tree *tree);

#endif
