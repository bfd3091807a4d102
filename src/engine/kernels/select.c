#include "base/cpu.h"
#include "base/numbers.h"
#include "engine/kernels/kernels.h"

#include <string.h>

tw_status tw_kernels_select(const char *name, const tw_kernels **kernels, tw_error *error)
{
    const tw_kernels *avx2 = NULL;
    const tw_kernels *sse2 = NULL;
    const tw_kernels *neon = NULL;
#if defined(TW_BUILD_X86)
    avx2 = tw_cpu_has_avx2() ? &tw_kernels_avx2 : NULL;
    sse2 = &tw_kernels_sse2;
#elif defined(TW_BUILD_NEON)
    neon = &tw_kernels_neon;
#endif
    const struct {
        const char *name;
        const tw_kernels *if_available;
    } fastest_first[] = {{"avx2", avx2}, {"sse2", sse2}, {"neon", neon}, {"portable", &tw_kernels_portable}};

    const bool automatic = name == NULL || strcmp(name, "auto") == 0;
    for (size_t i = 0; i < TW_COUNT_OF(fastest_first); i++) {
        *kernels = fastest_first[i].if_available;
        if (automatic ? *kernels != NULL : strcmp(name, fastest_first[i].name) == 0) {
            return *kernels != NULL
                       ? TW_OK
                       : TW_FAIL(error, TW_ERR_UNSUPPORTED, "this processor cannot run the %s kernels", name);
        }
    }
    return TW_FAIL(error, TW_ERR_ARGUMENT,
                   "there are no kernels named \"%.40s\"; use auto, avx2, sse2, neon or portable", name);
}
