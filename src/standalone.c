// What libtonewright-core has in place of the rest of the library: no heap, no FFT, no zlib and no JSON.
#include "base/allocator.h"
#include "engine/fft.h"
#include "formats/binary/load.h"
#include "formats/tone3000/tone3000.h"

const tw_allocator tw_heap = {0};

const tw_fft_functions *const tw_fft = NULL;

uint32_t tw_crc32(uint32_t crc, tw_bytes bytes)
{
    crc = ~crc;
    for (size_t i = 0; i < bytes.size; i++) {
        crc ^= bytes.data[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1U ^ (crc & 1U) * UINT32_C(0xEDB88320);
        }
    }
    return ~crc;
}

tw_status tw_read_any_format(const tw_reader *reader, tw_bytes file, bool may_be_namb, tw_model *model)
{
    (void)may_be_namb;
    return tw_tone3000_read_alone(reader, file, model);
}
