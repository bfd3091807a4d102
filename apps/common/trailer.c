#include "common/trailer.h"

#include "base/numbers.h"
#include "os/descriptor.h"
#include "os/path.h"

#include <stdint.h>
#include <string.h>

enum {
    MOST_STRAY_BYTES = 1024,
    MOST_STRAY_MPEG_BYTES = 4096, ///< The decoder may leave the encoder's last two frames, which are padding.
    MOST_STRAY_BYTES_BEFORE_CHUNK = 16,
    MOST_PADDING = 1 << 20, ///< More zeros than this are recorded silence.
    LARGEST_CHUNK = 1 << 27,
    TAG_HEADER = 16, ///< Enough to tell a tag and its size.
    ID3V1_SIZE = 128,
    APE_FOOTER = 32 ///< A header, if there is one, is alike. The size in both leaves the header out.
};

/// Reads a file or a pipe forwards.
typedef struct scanner {
    int descriptor;
    bool is_pipe;
    sf_count_t position, end;
    sf_count_t buffered_from, buffered_to;
    uint8_t buffer[4096];
} scanner;

/// Returns the TAG_HEADER bytes at the position, or NULL if fewer are left.
static const uint8_t *peek(scanner *scan)
{
    while (scan->position + TAG_HEADER > scan->buffered_to) {
        const size_t kept = (size_t)TW_MAX(scan->buffered_to - scan->position, 0);
        memmove(scan->buffer, scan->buffer + (scan->buffered_to - scan->buffered_from) - kept, kept);
        uint8_t *room = scan->buffer + kept;
        const size_t size = sizeof scan->buffer - kept;
        const sf_count_t got = scan->is_pipe ? tw_read(scan->descriptor, room, size)
                                             : tw_read_at(scan->descriptor, room, size, scan->buffered_to);
        if (got <= 0) {
            return NULL;
        }
        scan->buffered_from = scan->buffered_to - (sf_count_t)kept;
        scan->buffered_to += got;
    }
    return scan->position < scan->end ? scan->buffer + (scan->position - scan->buffered_from) : NULL;
}

static sf_count_t number_at(const uint8_t *bytes, bool big_endian)
{
    sf_count_t number = 0;
    for (size_t i = 0; i < 4; i++) {
        number = number * 256 + bytes[big_endian ? i : 3 - i];
    }
    return number;
}

sf_count_t trailer_end_before_tags(int descriptor)
{
    sf_count_t end = tw_descriptor_info(descriptor).size;
    uint8_t bytes[APE_FOOTER];
    if (tw_read_at(descriptor, bytes, 3, end - ID3V1_SIZE) == 3 && memcmp(bytes, "TAG", 3) == 0) {
        end -= ID3V1_SIZE;
    }
    if (tw_read_at(descriptor, bytes, APE_FOOTER, end - APE_FOOTER) == APE_FOOTER &&
        memcmp(bytes, "APETAGEX", 8) == 0) {
        const bool has_header = (bytes[23] & 0x80U) != 0;
        end -= number_at(bytes + 12, false) + (has_header ? APE_FOOTER : 0);
    }
    return end;
}

/// Returns the length of the ID3v2 or APE tag at `bytes`, or 0 if there is none.
static sf_count_t tag_length(const uint8_t *bytes)
{
    if (memcmp(bytes, "APETAGEX", 8) == 0) {
        return APE_FOOTER + number_at(bytes + 12, false);
    }
    const bool is_tag = memcmp(bytes, "ID3", 3) == 0 && bytes[3] <= 4 && bytes[4] == 0;
    return is_tag ? 10 + (((bytes[6] * 128 + bytes[7]) * 128 + bytes[8]) * 128 + bytes[9]) : 0;
}

/// Returns the length of the chunk at `bytes`, or 0 if there is none or it is of the kinds that hold audio.
static sf_count_t chunk_length(const uint8_t *bytes, int format, sf_count_t room)
{
    char name[5] = "";
    memcpy(name, bytes, 4);
    if (strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 _()") < 4 ||
        strstr("RIFF,RIFX,FORM,data,SSND,OggS,fLaC", name) != NULL) {
        return 0;
    }
    const int container = format & SF_FORMAT_TYPEMASK;
    const bool big_endian = container == SF_FORMAT_AIFF || (format & SF_FORMAT_ENDMASK) == SF_ENDIAN_BIG;
    const sf_count_t length =
        container == SF_FORMAT_CAF ? 12 + number_at(bytes + 8, true) : 8 + number_at(bytes + 4, big_endian);
    return length <= TW_MIN(room, LARGEST_CHUNK) ? length : 0;
}

bool trailer_holds_audio(int descriptor, sf_count_t offset, int format)
{
    scanner scan = {.descriptor = descriptor, .is_pipe = offset < 0};
    scan.position = scan.buffered_from = scan.buffered_to = TW_MAX(offset, 0);
    scan.end = scan.is_pipe ? SF_COUNT_MAX : trailer_end_before_tags(descriptor);
    const size_t most_stray =
        (format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG ? MOST_STRAY_MPEG_BYTES : MOST_STRAY_BYTES;
    size_t stray = 0;
    size_t zeros = 0;
    for (const uint8_t *bytes = peek(&scan); bytes != NULL; bytes = peek(&scan)) {
        sf_count_t tag = tag_length(bytes);
        // Chunks follow one another closely. Looking for one all through audio would find some by chance.
        if (tag == 0 && bytes[0] != 0 && stray <= MOST_STRAY_BYTES_BEFORE_CHUNK) {
            tag = chunk_length(bytes, format, scan.end - scan.position);
        }
        zeros += bytes[0] == 0;
        stray += bytes[0] != 0 && tag == 0;
        if (stray > most_stray || zeros > MOST_PADDING) {
            return true;
        }
        scan.position += TW_MAX(tag, 1);
    }
    return false;
}
