// fft.h, over kissfft.
#include "engine/fft.h"

#include <kiss_fftr.h>

struct tw_transform {
    kiss_fftr_cfg forward, inverse;
    size_t bin_count;
    kiss_fft_cpx *bins; ///< A spectrum as kissfft lays it out.
};

static size_t table_size(size_t size)
{
    size_t bytes = 0;
    kiss_fftr_alloc((int)size, false, NULL, &bytes);
    return bytes;
}

static size_t footprint(size_t size)
{
    return tw_arena_footprint(sizeof(tw_transform)) + 2 * tw_arena_footprint(table_size(size)) +
           tw_arena_footprint((size / 2 + 1) * sizeof(kiss_fft_cpx));
}

static kiss_fftr_cfg create_table(tw_arena *arena, size_t size, bool inverse)
{
    size_t bytes = table_size(size);
    void *memory = tw_arena_take(arena, bytes, 1);
    return memory != NULL ? kiss_fftr_alloc((int)size, inverse, memory, &bytes) : NULL;
}

static tw_transform *create(tw_arena *arena, size_t size)
{
    tw_transform *transform = tw_arena_take(arena, 1, sizeof *transform);
    if (transform == NULL) {
        return NULL;
    }
    transform->forward = create_table(arena, size, false);
    transform->inverse = create_table(arena, size, true);
    transform->bin_count = size / 2 + 1;
    transform->bins = tw_arena_take(arena, transform->bin_count, sizeof(kiss_fft_cpx));
    return transform->forward != NULL && transform->inverse != NULL && transform->bins != NULL ? transform : NULL;
}

static void forward(tw_transform *transform, const float *samples, float *real, float *imaginary)
{
    kiss_fftr(transform->forward, samples, transform->bins);
    for (size_t bin = 0; bin < transform->bin_count; bin++) {
        real[bin] = transform->bins[bin].r;
        imaginary[bin] = transform->bins[bin].i;
    }
}

static void inverse(tw_transform *transform, const float *real, const float *imaginary, float *samples)
{
    for (size_t bin = 0; bin < transform->bin_count; bin++) {
        transform->bins[bin] = (kiss_fft_cpx){real[bin], imaginary[bin]};
    }
    kiss_fftri(transform->inverse, transform->bins, samples);
}

static const tw_fft_functions functions = {footprint, create, forward, inverse};
const tw_fft_functions *const tw_fft = &functions;
