#include "common/file_view.h"

#include "base/numbers.h"
#include "common/sound_file.h"
#include "os/descriptor.h"

static sf_count_t get_length(void *context)
{
    return ((const file_view *)context)->length;
}

static sf_count_t get_position(void *context)
{
    return ((const file_view *)context)->position;
}

static sf_count_t seek(sf_count_t offset, int whence, void *context)
{
    file_view *view = context;
    const sf_count_t from[] = {[SEEK_SET] = 0, [SEEK_CUR] = view->position, [SEEK_END] = view->length};
    if ((whence == SEEK_END && view->hides_end) || offset < -from[whence]) {
        return -1;
    }
    view->position = from[whence] + TW_MIN(offset, view->length - from[whence]);
    return view->position;
}

static sf_count_t read_bytes(void *bytes, sf_count_t count, void *context)
{
    file_view *view = context;
    const size_t wanted = (size_t)TW_MAX(TW_MIN(count, view->length - view->position), 0);
    const sf_count_t got = tw_read_at(view->descriptor, bytes, wanted, view->start + view->position);
    view->position += TW_MAX(got, 0);
    return TW_MAX(got, 0);
}

SNDFILE *file_view_open(file_view *view, SF_INFO *format)
{
    SF_VIRTUAL_IO functions = {.get_filelen = get_length, .seek = seek, .read = read_bytes, .tell = get_position};
    return sound_file_open_virtual(&functions, view, format);
}
