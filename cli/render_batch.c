#include "batch.h"
#include "folders.h"
#include "messages.h"
#include "paths.h"
#include "render.h"
#include "trouble.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/// The models or the takes.
typedef struct sources {
    file_list files;
    char **stems; ///< What each is called in the output folder, or NULL if an earlier one has that name.
} sources;

/// A model is loaded for its first take and freed after its last, so that only a few are in memory at once.
typedef struct shared_model {
    tw_model *model;
    bool tried;
    size_t takes_done;
} shared_model;

typedef struct take_on_disk {
    dev_t device;
    ino_t inode;
    char *path;
} take_on_disk;

typedef enum outcome { RENDERED, KEPT, FAILED, OUTCOMES } outcome;

typedef struct progress {
    rendering how;
    const render_batch *batch;
    sources models, takes;
    take_on_disk *on_disk; ///< Sorted, so that an output need not be compared with every take.
    pthread_mutex_t lock;  ///< Guards `loaded`.
    shared_model *loaded;
    atomic_size_t counts[OUTCOMES];
} progress;

/// Returns the part of `path` below the folder `operand`, or else its last part, without the extension.
static char *stem_of(const char *path, const char *operand)
{
    const char *name = last_part_of(path);
    const char *start = strcmp(path, operand) == 0 ? name : path + strlen(operand);
    start += *start == '/';
    const char *dot = strrchr(name, '.');
    return must_have(strndup(start, dot != NULL && dot > name + strspn(name, ".") ? (size_t)(dot - start) : SIZE_MAX));
}

/// Compares places in a list of stems. Of equal stems, the earlier place comes first.
static int by_stem(const void *first, const void *second)
{
    char **const a = *(char **const *)first;
    char **const b = *(char **const *)second;
    const int order = strcmp(*a, *b);
    return order != 0 ? order : (a > b) - (a < b);
}

static void drop_clashes(sources *list)
{
    char ***places = must_have(calloc(list->files.count + 1, sizeof *places));
    for (size_t i = 0; i < list->files.count; i++) {
        places[i] = &list->stems[i];
    }
    qsort(places, list->files.count, sizeof *places, by_stem);
    for (size_t first = 0, i = 1; i < list->files.count; i++) {
        if (strcmp(*places[first], *places[i]) != 0) {
            first = i;
            continue;
        }
        say_error(list->files.paths[places[i] - list->stems],
                  "not rendered, because its output would replace that of %s; rename one",
                  list->files.paths[places[first] - list->stems]);
        free(*places[i]);
        *places[i] = NULL;
    }
    free(places);
}

static bool list_sources(sources *list, operands given, const char *skipped)
{
    bool complete = true;
    for (size_t i = 0; i < given.count; i++) {
        const size_t first = list->files.count;
        complete = file_list_add(&list->files, given.items[i], skipped) && complete;
        list->stems = must_have(realloc(list->stems, (list->files.count + 1) * sizeof(char *)));
        for (size_t added = first; added < list->files.count; added++) {
            list->stems[added] = stem_of(list->files.paths[added], given.items[i]);
        }
    }
    drop_clashes(list);
    return complete;
}

static void free_sources(sources *list)
{
    for (size_t i = 0; i < list->files.count; i++) {
        free(list->stems[i]);
    }
    free(list->stems);
    file_list_free(&list->files);
}

static const tw_model *borrow_model(progress *all, size_t index)
{
    shared_model *shared = &all->loaded[index];
    pthread_mutex_lock(&all->lock);
    if (!shared->tried) {
        shared->tried = true;
        shared->model = sound_load_model(all->how.sound, all->models.files.paths[index]);
    }
    pthread_mutex_unlock(&all->lock);
    return shared->model;
}

static void finish_with_model(progress *all, size_t index)
{
    pthread_mutex_lock(&all->lock);
    if (++all->loaded[index].takes_done == all->takes.files.count) {
        tw_model_free(all->loaded[index].model);
    }
    pthread_mutex_unlock(&all->lock);
}

static take_on_disk locate(char *path)
{
    struct stat facts = {0};
    stat(path, &facts);
    return (take_on_disk){facts.st_dev, facts.st_ino, path};
}

static int by_place_on_disk(const void *first, const void *second)
{
    const take_on_disk *a = first;
    const take_on_disk *b = second;
    return a->device != b->device ? (a->device > b->device) - (a->device < b->device)
                                  : (a->inode > b->inode) - (a->inode < b->inode);
}

static take_on_disk *locate_takes(const file_list *takes)
{
    take_on_disk *sorted = must_have(calloc(takes->count, sizeof *sorted));
    for (size_t i = 0; i < takes->count; i++) {
        sorted[i] = locate(takes->paths[i]);
    }
    qsort(sorted, takes->count, sizeof *sorted, by_place_on_disk);
    return sorted;
}

static bool spares_inputs(const progress *all, char *target)
{
    const take_on_disk place = locate(target);
    take_on_disk *take = bsearch(&place, all->on_disk, all->takes.files.count, sizeof place, by_place_on_disk);
    return render_spares_inputs(&all->how.sound->options, take != NULL ? (operands){&take->path, 1} : (operands){0},
                                target);
}

static outcome render_target(progress *all, size_t model_index, size_t take, char *target)
{
    if (path_exists(target) && !all->how.force) {
        return KEPT;
    }
    if (path_exists(target) && !spares_inputs(all, target)) {
        return FAILED;
    }
    const tw_model *model = borrow_model(all, model_index);
    return model != NULL && make_folders_for(target) &&
                   render_file(&all->how, model, all->models.files.paths[model_index], all->takes.files.paths[take],
                               target)
               ? RENDERED
               : FAILED;
}

static void run_task(void *context, size_t index)
{
    progress *all = context;
    const size_t model = index / all->takes.files.count;
    const size_t take = index % all->takes.files.count;
    outcome result = FAILED;
    if (all->models.stems[model] != NULL && all->takes.stems[take] != NULL) {
        char *folder = join_path(all->batch->folder, all->models.stems[model], "");
        char *target = join_path(folder, all->takes.stems[take], all->batch->extension);
        result = render_target(all, model, take, target);
        free(target);
        free(folder);
    }
    finish_with_model(all, model);
    all->counts[result]++;
}

bool render_all(const rendering *how, const render_batch *batch)
{
    progress all = {.how = *how, .batch = batch, .takes.files.of_recordings = true, .lock = PTHREAD_MUTEX_INITIALIZER};
    bool listed = list_sources(&all.models, batch->models, batch->folder);
    listed = list_sources(&all.takes, batch->takes, batch->folder) && listed;
    const size_t tasks = all.models.files.count * all.takes.files.count;
    if (tasks > 0) {
        all.how.threads = how->threads > tasks ? how->threads / tasks : 1;
        all.loaded = must_have(calloc(all.models.files.count, sizeof *all.loaded));
        all.on_disk = locate_takes(&all.takes.files);
        drop_repeated_messages(); // A take's fault would be found again with each model, and a model's with each take.
        run_batch(tasks, how->threads, run_task, &all);
        printf("%zu rendered, %zu kept, %zu failed%s\n", all.counts[RENDERED], all.counts[KEPT], all.counts[FAILED],
               all.counts[KEPT] > 0 ? " (--force replaces outputs that exist)" : "");
    } else if (all.models.files.count == 0 && !all.models.files.has_archives) {
        say_error(NULL, "the models come first: " RENDER_ORDER);
    }
    pthread_mutex_destroy(&all.lock);
    free(all.loaded);
    free(all.on_disk);
    free_sources(&all.models);
    free_sources(&all.takes);
    return listed && all.counts[FAILED] == 0;
}
