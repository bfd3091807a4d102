#include "common/content.h"

#include "base/text.h"
#include "os/descriptor.h"
#include "os/path.h"

tw_file_type content_at(int descriptor)
{
    uint8_t bytes[255];
    const int64_t size = tw_read_at(descriptor, bytes, sizeof bytes, 0);
    const tw_bytes start = {bytes, size > 0 ? (size_t)size : 0};
    // JSON that an editor saved as UTF-16 or rich text counts too, so that its loader can say how to mend it.
    return tw_bytes_start_with(tw_text_trim_start(start), "{") ? TW_FILE_JSON : tw_sniff(start);
}

tw_file_type content_of(const char *path)
{
    const int descriptor = tw_path_info(path).is_regular ? tw_open_to_read(path) : -1;
    if (descriptor < 0) {
        return TW_FILE_UNKNOWN;
    }
    const tw_file_type type = content_at(descriptor);
    tw_close(descriptor);
    return type;
}
