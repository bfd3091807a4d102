#include "formats/binary/header.h"

#include <zlib.h>

uint32_t tw_crc32(uint32_t crc, tw_bytes bytes)
{
    return (uint32_t)crc32_z(crc, bytes.data, bytes.size);
}
