#include "engine/kernels/registry.h"

#include <stdio.h>
#include <string.h>
#include <tonewright/engine.h>

typedef bool processor_test(void);

typedef struct kernel_set {
    const char *name;
    const tw_kernels *kernels; ///< NULL if this build lacks them.
    processor_test *runs_here; ///< NULL if there is nothing to check.
} kernel_set;

#define IS_ONE_OF_SEVERAL(name) ((TW_SETS_BUILT & (name)) != 0 && (TW_SETS_BUILT & ~(name)) != 0)
#define SET(name, suits, test) \
    {#name, TW_KERNELS_IF_BUILT(name), IS_ONE_OF_SEVERAL(name) ? (test) : (processor_test *)NULL},
static const kernel_set sets[] = {TW_KERNEL_SETS(SET)};

const char *tw_kernels_name(size_t index)
{
    return index < TW_SET_COUNT ? sets[index].name : NULL;
}

static tw_status fail_unknown(const char *name, tw_error *error)
{
    char choices[TW_SET_COUNT * 16] = "auto";
    for (size_t i = 0; i < TW_SET_COUNT; i++) {
        const size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%s", i + 1 < TW_SET_COUNT ? ", " : " or ", sets[i].name);
    }
    return TW_FAIL(error, TW_ERR_ARGUMENT, "there are no kernels named \"%.40s\"; use %s", name, choices);
}

tw_status tw_kernels_select(const char *name, const tw_kernels **kernels, tw_error *error)
{
    const bool automatic = name == NULL || strcmp(name, "auto") == 0;
    for (const kernel_set *set = sets; set != sets + TW_SET_COUNT; set++) {
        if (!automatic && strcmp(name, set->name) != 0) {
            continue;
        }
        if (set->kernels != NULL && (set->runs_here == NULL || set->runs_here())) {
            const tw_kernels *where_cheap = set->kernels->where_cheap;
            *kernels = where_cheap != NULL && tw_cpu_has_cheap_avx512() ? where_cheap : set->kernels;
            return TW_OK;
        }
        if (!automatic) {
            return TW_FAIL(error, TW_ERR_UNSUPPORTED, "this %s cannot run the %s kernels",
                           set->kernels != NULL ? "processor" : "build", name);
        }
    }
    return automatic ? TW_FAIL(error, TW_ERR_UNSUPPORTED, "this processor cannot run any kernels of this build")
                     : fail_unknown(name, error);
}
