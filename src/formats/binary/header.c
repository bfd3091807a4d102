#include "formats/binary/header.h"

#include <inttypes.h>

uint32_t tw_binary_file_crc(tw_bytes file)
{
    return tw_crc32(tw_crc32(0, tw_bytes_slice(file, 0, TW_NAMB_AT_CRC)), tw_bytes_from(file, TW_NAMB_AT_CRC + 4));
}

tw_status tw_binary_check_crc(tw_bytes file, uint32_t computed, tw_error *error)
{
    const uint32_t stored = tw_bytes_u32(file, TW_NAMB_AT_CRC);
    if (computed != stored) {
        return TW_FAIL_AT(error, TW_ERR_DAMAGED, TW_E_CRC_MISMATCH, TW_NAMB_AT_CRC,
                          "the content's checksum is 0x%08" PRIX32 " but the header expects 0x%08" PRIX32
                          ", so the file is damaged or cut off; download or copy it again",
                          computed, stored);
    }
    return TW_OK;
}
