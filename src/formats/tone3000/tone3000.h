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
    TW_TONE3000_ARCHITECTURES = 4
};

/// The weights-only files of pedals that run a fixed A2 lite have the first 32 bytes of the header, then the weights.
enum {
    TW_PEDAL_WEIGHTS_OFFSET = TW_TONE3000_AT_METADATA,
    TW_PEDAL_AT_FLAGS = 6,
    TW_PEDAL_FLAGS = 0xA203, ///< One firmware requires these flags and the CRC. Other writers leave both 0.
    TW_PEDAL_RATE = 48000
};

enum { TW_TONE3000_FILM_ACTIVE = 1, TW_TONE3000_FILM_SHIFT = 2 };

/// By their number in a file.
static const tw_architecture tw_tone3000_architectures[TW_TONE3000_ARCHITECTURES] = {TW_LINEAR, TW_CONVNET, TW_LSTM,
                                                                                     TW_WAVENET};

/// Whether the file is of this format or its weights-only variant. It goes by the sizes that both keep where NAMB has
/// zeros.
bool tw_tone3000_recognise(tw_bytes file);

/// Fills the model's network, which it validates, and the format in its info.
tw_status tw_tone3000_read(const tw_reader *reader, tw_bytes file, tw_model *model);

/// Reads as the core library does: it refuses any other format, and fills all of the model's info without JSON.
tw_status tw_tone3000_read_alone(const tw_reader *reader, tw_bytes file, tw_model *model);

/// Each encodes the network into an empty `file`, or refuses one that its format cannot hold.
tw_status tw_tone3000_encode(const tw_network *network, const tw_warnings *warnings, tw_buffer *file, tw_error *error);
tw_status tw_pedal_encode(const tw_network *network, tw_buffer *file, tw_error *error);

/// Adds the weights to a file of either kind that has all else, and fills in the header's sizes and CRC.
void tw_tone3000_finish(tw_buffer *file, const tw_network *network);

#endif
