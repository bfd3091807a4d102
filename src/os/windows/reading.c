#include "os/reading.h"

#include "base/numbers.h"
#include "os/names.h"
#include "os/windows/system.h"

#include <io.h>
#include <stdio.h>
#include <wchar.h>

int tw_open_to_read(const char *path)
{
    return tw_descriptor_for(tw_open_handle(path, GENERIC_READ, OPEN_EXISTING, 0));
}

bool tw_close(int descriptor)
{
    return _close(descriptor) == 0;
}

static bool is_folder(HANDLE handle)
{
    BY_HANDLE_FILE_INFORMATION facts;
    return GetFileInformationByHandle(handle, &facts) && (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

int64_t tw_read(int descriptor, void *data, size_t size)
{
    DWORD got = 0;
    if (ReadFile(tw_handle_of(descriptor), data, (DWORD)tw_min(size, TW_MOST_BYTES_AT_ONCE), &got, NULL) ||
        GetLastError() == ERROR_BROKEN_PIPE) { // That is how a pipe ends.
        return got;
    }
    tw_fail_from_windows();
    errno = is_folder(tw_handle_of(descriptor)) ? EISDIR : errno;
    return -1;
}

bool tw_stamp_of(int descriptor, tw_file_stamp *stamp)
{
    *stamp = (tw_file_stamp){0};
    HANDLE handle = tw_handle_of(descriptor);
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        return true;
    }
    BY_HANDLE_FILE_INFORMATION facts;
    if (!GetFileInformationByHandle(handle, &facts)) {
        return tw_fail_from_windows();
    }
    *stamp = (tw_file_stamp){(facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0,
                             tw_join_halves(facts.nFileSizeHigh, facts.nFileSizeLow),
                             tw_join_halves(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime)};
    return true;
}

void *tw_map(int descriptor, size_t size)
{
    HANDLE mapping = CreateFileMappingW(tw_handle_of(descriptor), NULL, PAGE_READONLY, 0, 0, NULL);
    void *view = mapping != NULL ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size) : NULL;
    if (view == NULL) {
        tw_fail_from_windows();
    }
    if (mapping != NULL) {
        CloseHandle(mapping);
    }
    return view;
}

void tw_unmap(void *view, size_t size)
{
    (void)size;
    UnmapViewOfFile(view);
}

void tw_describe_errno(int number, char *text, size_t size)
{
    snprintf(text, size, "%s", tw_errno_text(number));
}

bool tw_real_path(const char *path, char real[TW_PATH_SIZE])
{
    wchar_t wide[TW_PATH_SIZE];
    if (!tw_wide_path(path, wide)) {
        return false;
    }
    if (tw_is_device_path(wide)) { // It is in no folder.
        errno = ENOENT;
        return false;
    }
    HANDLE handle = tw_open_handle(path, 0, OPEN_EXISTING, 0);
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    wchar_t final[TW_PATH_SIZE];
    const DWORD length = GetFinalPathNameByHandleW(handle, final, TW_PATH_SIZE, VOLUME_NAME_DOS);
    CloseHandle(handle);
    // Some drives, such as RAM disks, cannot tell where a link leads.
    wchar_t *usual = (length > 0 && length < TW_PATH_SIZE ? final : wide) + wcslen(L"\\\\?\\");
    if (wcsncmp(usual, L"UNC\\", 4) == 0) {
        usual += 2;
        *usual = L'\\';
    }
    if (!tw_narrow_text(usual, real, TW_PATH_SIZE)) {
        return false;
    }
    tw_use_slashes(real);
    return true;
}
