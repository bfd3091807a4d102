// Both searches sort, since a batch may have thousands of inputs and far more outputs.
#include "cli/batch/clashes.h"

#include "cli/console/fatal.h"
#include "cli/files/paths.h"
#include "os/path.h"

#include <stdlib.h>

typedef struct file_on_disk {
    uint64_t device, inode;
    const char *path;
} file_on_disk;

static bool locate(const char *path, file_on_disk *file)
{
    const tw_file_info info = tw_path_info(path);
    *file = (file_on_disk){info.device, info.inode, path};
    return info.exists;
}

static int by_inode(const void *first, const void *second)
{
    const file_on_disk *a = first;
    const file_on_disk *b = second;
    return a->device != b->device ? (a->device > b->device) - (a->device < b->device)
                                  : (a->inode > b->inode) - (a->inode < b->inode);
}

static void find_replaced_inputs(planned_output *outputs, size_t count, const file_list *inputs)
{
    file_on_disk *sorted = must_have(calloc(inputs->count + 1, sizeof *sorted));
    size_t existing = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        existing += locate(inputs->paths[i], &sorted[existing]);
    }
    qsort(sorted, existing, sizeof *sorted, by_inode);
    for (size_t i = 0; i < count; i++) {
        file_on_disk file;
        const file_on_disk *input =
            locate(outputs[i].path, &file) ? bsearch(&file, sorted, existing, sizeof file, by_inode) : NULL;
        outputs[i].input = input != NULL ? input->path : outputs[i].input;
    }
    free(sorted);
}

typedef struct resolved_output {
    char *path;
    size_t index;
} resolved_output;

static int by_path_then_index(const void *first, const void *second)
{
    const resolved_output *a = first;
    const resolved_output *b = second;
    const int order = tw_compare_paths(a->path, b->path);
    return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

/// An output may not exist yet and so has no inode: outputs are compared by path.
static void find_shared_outputs(planned_output *outputs, size_t count)
{
    resolved_output *sorted = must_have(calloc(count + 1, sizeof *sorted));
    for (size_t i = 0; i < count; i++) {
        sorted[i] = (resolved_output){resolve_path(outputs[i].path), i};
    }
    qsort(sorted, count, sizeof *sorted, by_path_then_index);
    for (size_t i = 1; i < count; i++) {
        if (tw_compare_paths(sorted[i - 1].path, sorted[i].path) == 0) {
            planned_output *earlier = &outputs[sorted[i - 1].index];
            planned_output *later = &outputs[sorted[i].index];
            later->first = earlier->first;
            later->shared = earlier->shared = true;
        }
    }
    for (size_t i = 0; i < count; i++) {
        free(sorted[i].path);
    }
    free(sorted);
}

void find_clashes(planned_output *outputs, size_t count, const file_list *const *inputs)
{
    for (size_t i = 0; i < count; i++) {
        outputs[i] = (planned_output){.path = outputs[i].path, .first = i};
    }
    for (; *inputs != NULL; inputs++) {
        find_replaced_inputs(outputs, count, *inputs);
    }
    find_shared_outputs(outputs, count);
}

bool list_each_model_once(file_list *list, char *const *paths, size_t count)
{
    bool complete = true;
    for (size_t i = 0; i < count; i++) {
        complete = file_list_add(list, paths[i], NULL) && complete;
    }
    planned_output *files = must_have(calloc(list->count + 1, sizeof *files));
    for (size_t i = 0; i < list->count; i++) {
        files[i] = (planned_output){.path = list->paths[i], .first = i};
    }
    find_shared_outputs(files, list->count);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (files[i].first == i) {
            list->paths[kept++] = files[i].path;
        } else {
            free(files[i].path);
        }
    }
    list->count = kept;
    free(files);
    return complete;
}
