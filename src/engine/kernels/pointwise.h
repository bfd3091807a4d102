// The bodies of tw_kernels.pointwise, tw_kernels.copy_back and tw_kernels.multiply_spectra.
#ifndef TW_ENGINE_KERNELS_POINTWISE_H
#define TW_ENGINE_KERNELS_POINTWISE_H

#include "engine/kernels/curves.h"
#include "engine/kernels/kernels.h"

TW_INLINE vec activate(const tw_activation *activation, size_t row, vec x)
{
    switch (activation->kind) {
    case TW_TANH:
        return vec_tanh(x);
    case TW_HARDTANH:
        return vec_clamp(x, -1, 1);
    case TW_FASTTANH:
        return vec_fasttanh(x);
    case TW_RELU:
    case TW_LEAKY_RELU:
    case TW_PRELU:
        return vec_leaky(x, vec_splat(tw_activation_slope(activation, row)));
    case TW_SIGMOID:
        return vec_sigmoid(x);
    case TW_SILU:
        return vec_mul(x, vec_sigmoid(x));
    case TW_HARDSWISH:
        return vec_hardswish(x);
    case TW_LEAKY_HARDTANH:
        return vec_leaky_hardtanh(x, activation->low, activation->high, activation->low_slope, activation->high_slope);
    case TW_SOFTSIGN:
        return vec_softsign(x);
    }
    return x;
}

TW_INLINE vec combine(tw_pointwise operation, vec a, vec b, vec c)
{
    switch (operation) {
    case TW_POINTWISE_ADD:
        return vec_add(a, b);
    case TW_POINTWISE_MULTIPLY:
        return vec_mul(a, b);
    case TW_POINTWISE_MULTIPLY_ADD:
        return vec_mul_add(a, b, c);
    case TW_POINTWISE_BLEND:
        return vec_mul_add(a, b, vec_mul(vec_sub(vec_splat(1), a), c));
    case TW_POINTWISE_ACTIVATE:
        break;
    }
    return a;
}

TW_INLINE void pointwise_rows(tw_pointwise_job job, tw_pointwise operation, size_t frames)
{
    for (size_t row = 0; row < job.rows; row++) {
        for (size_t frame = 0; frame < frames; frame += LANES) {
            const vec a = vec_load(job.a.data + row * job.a.stride + frame);
            const vec b = vec_load(job.b.data + row * job.b.stride + frame);
            const vec c = vec_load(job.c.data + row * job.c.stride + frame);
            vec_store(job.out.data + row * job.out.stride + frame, operation == TW_POINTWISE_ACTIVATE
                                                                       ? activate(job.activation, row, a)
                                                                       : combine(operation, a, b, c));
        }
    }
}

static void pointwise(const tw_pointwise_job *job, size_t frames)
{
    switch (job->operation) {
    case TW_POINTWISE_ACTIVATE:
        pointwise_rows(*job, TW_POINTWISE_ACTIVATE, frames);
        break;
    case TW_POINTWISE_ADD:
        pointwise_rows(*job, TW_POINTWISE_ADD, frames);
        break;
    case TW_POINTWISE_MULTIPLY:
        pointwise_rows(*job, TW_POINTWISE_MULTIPLY, frames);
        break;
    case TW_POINTWISE_MULTIPLY_ADD:
        pointwise_rows(*job, TW_POINTWISE_MULTIPLY_ADD, frames);
        break;
    case TW_POINTWISE_BLEND:
        pointwise_rows(*job, TW_POINTWISE_BLEND, frames);
        break;
    }
}

static void copy_back(tw_rows rows, size_t count, size_t frames, size_t distance)
{
    for (size_t row = 0; row < count; row++, rows.data += rows.stride) {
        TW_KEEP_LOOP
        for (size_t frame = 0; frame < frames; frame += tw_frame_multiple(LANES)) {
            TW_UNROLL
            for (size_t i = frame; i < frame + tw_frame_multiple(LANES); i += LANES) {
                vec_store(rows.data + i, vec_load(rows.data + i + distance));
            }
        }
    }
}

static void multiply_spectra(const float *a, const float *b, float *sum, size_t bins)
{
    for (size_t i = 0; i < bins; i += LANES) {
        const vec a_real = vec_load(a + i);
        const vec a_imaginary = vec_load(a + bins + i);
        const vec b_real = vec_load(b + i);
        const vec b_imaginary = vec_load(b + bins + i);
        const vec real = vec_sub(vec_mul_add(a_real, b_real, vec_load(sum + i)), vec_mul(a_imaginary, b_imaginary));
        const vec imaginary =
            vec_mul_add(a_real, b_imaginary, vec_mul_add(a_imaginary, b_real, vec_load(sum + bins + i)));
        vec_store(sum + i, real);
        vec_store(sum + bins + i, imaginary);
    }
}

#endif
