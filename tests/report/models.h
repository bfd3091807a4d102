// Models whose measurements can be worked out on paper, for load_quoted().
#ifndef TESTS_REPORT_MODELS_H
#define TESTS_REPORT_MODELS_H

#include "support/tiny_models.h"

/// y[n] = x[n] + x[n - 1], whose gain is 2 cos(pi f / rate).
#define LOW_PASS(more) FILTER(",'weights':[1,1]" more)

/// y = level * activation(gain * x). Its weights are the rechannel, the convolution and its bias, the mixin, the
/// layer1x1 and its bias, the head, and the head's scale.
#define SHAPER(activation, gain, level, more)                                                                 \
    FILTER(",'architecture':'WaveNet','weights':[1," #gain ",0,0,0,0," #level ",1],'config':{'head_scale':1," \
           "'layers':[" ARRAY(",'activation':'" activation "'") "]}" more)

/// y[n] = x[n] + x[n - delay], for a quiet input.
#define ECHO(delay, more)                                                                                       \
    FILTER(",'architecture':'WaveNet','weights':[1,1,1,0,0,0,0,1,1],'config':{'head_scale':1,'layers':[" ARRAY( \
        ",'activation':'Hardtanh','kernel_size':2,'dilations':[" #delay "]") "]}" more)

/// Clips at 1 after a gain of 20 dB.
#define CLIPPER(more) SHAPER("Hardtanh", 10, 1, more)

/// hardtanh(gain * x) plus a faint square wave, which is 8% of distortion at -60 dBFS and less on louder notes.
#define BUZZING(gain, buzz)                                                                                   \
    FILTER(",'architecture':'WaveNet','weights':[1,1," #gain ",0,0,10000,0,0,0,0,0,0,0,0,0,0,1," #buzz ",1]," \
           "'config':{'head_scale':1,'layers':[" ARRAY(",'activation':'Hardtanh','channels':2") "]}")

#endif
