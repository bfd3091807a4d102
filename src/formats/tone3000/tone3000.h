// TONE3000's .namb: a header, a block of metadata, the config as packed binary fields, then the weights.
// Its numbers for activations and gating are those of model/network.h.
#ifndef TW_FORMATS_TONE3000_TONE3000_H
#define TW_FORMATS_TONE3000_TONE3000_H

#include "formats/binary/header.h"
#include "formats/binary/weights.h"

enum {
    TW_TONE3000_AT_TOTAL_SIZE = 8,
    TW_TONE3000_AT_WEIGHT_COUNT = 16,
    TW_TONE3000_AT_MODEL_SIZE = 20,
    TW_TONE3000_AT_METADATA = 32,
    TW_TONE3000_METADATA_SIZE = 48,
    TW_TONE3000_LEVELS = 3,
    TW_TONE3000_ARCHITECTURES = 4
};

enum { TW_TONE3000_FILM_ACTIVE = 1, TW_TONE3000_FILM_SHIFT = 2 };

/// The metadata keys that it holds, in the order of their values and of their presence bits.
static const char *const tw_tone3000_levels[TW_TONE3000_LEVELS] = {"loudness", "input_level_dbu", "output_level_dbu"};

/// By their number in a file.
static const tw_architecture tw_tone3000_architectures[TW_TONE3000_ARCHITECTURES] = {TW_LINEAR, TW_CONVNET, TW_LSTM,
                                                                                     TW_WAVENET};

/// Tells a file of this format from NAMB, by the sizes that it keeps where NAMB has zeros.
bool tw_tone3000_recognise(tw_bytes file);

/// Tells the weights-only files of pedals, which start with the same 32 bytes, from both.
bool tw_pedal_recognise(tw_bytes file);

// What those files share with this format.
void tw_tone3000_report_header(tw_spans *spans);

/// Fails if the file is shorter than its header says.
tw_status tw_tone3000_check_size(tw_bytes file, tw_error *error);

/// Adds the weights to a file that has all else, and fills in the header's sizes and CRC.
void tw_tone3000_finish(tw_buffer *file, const tw_network *network);

#endif
