#include "os/path.h"

#include "os/windows/system.h"

#include <stdio.h>
#include <wchar.h>

static tw_file_info info_from(HANDLE handle)
{
    const DWORD type = GetFileType(handle);
    if (type == FILE_TYPE_PIPE || type == FILE_TYPE_CHAR) {
        return (tw_file_info){.exists = true};
    }
    BY_HANDLE_FILE_INFORMATION facts;
    if (!GetFileInformationByHandle(handle, &facts)) {
        tw_fail_from_windows();
        return (tw_file_info){0};
    }
    const bool is_folder = (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    return (tw_file_info){.exists = true,
                          .is_regular = !is_folder,
                          .is_folder = is_folder,
                          .size = (int64_t)tw_join_halves(facts.nFileSizeHigh, facts.nFileSizeLow),
                          .device = facts.dwVolumeSerialNumber,
                          .inode = tw_join_halves(facts.nFileIndexHigh, facts.nFileIndexLow)};
}

/// Links and junctions are reparse points, but so are ordinary files that are kept in OneDrive.
static bool is_link(HANDLE handle)
{
    FILE_ATTRIBUTE_TAG_INFO facts;
    return GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &facts, sizeof facts) &&
           (facts.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(facts.ReparseTag);
}

static tw_file_info info_at(const char *path, bool follows_link)
{
    wchar_t wide[TW_PATH_SIZE];
    if (tw_wide_path(path, wide) && tw_is_device_path(wide)) { // Opening a named pipe would use it up.
        return (tw_file_info){.exists = true};
    }
    HANDLE handle = tw_open_handle(path, 0, OPEN_EXISTING, follows_link ? 0 : FILE_FLAG_OPEN_REPARSE_POINT);
    if (handle == INVALID_HANDLE_VALUE) {
        return (tw_file_info){0};
    }
    const tw_file_info info = !follows_link && is_link(handle) ? (tw_file_info){.exists = true} : info_from(handle);
    CloseHandle(handle);
    return info;
}

tw_file_info tw_path_info(const char *path)
{
    return info_at(path, true);
}

tw_file_info tw_link_info(const char *path)
{
    return info_at(path, false);
}

tw_file_info tw_descriptor_info(int descriptor)
{
    return info_from(tw_handle_of(descriptor));
}

/// A file is written by replacing it, which another program can forbid by having it open.
bool tw_can_write(const char *path)
{
    HANDLE handle = tw_open_handle(path, GENERIC_WRITE | DELETE, OPEN_EXISTING, 0);
    return handle != INVALID_HANDLE_VALUE && CloseHandle(handle);
}

bool tw_follow_links(const char *path, char target[TW_PATH_SIZE])
{
    const tw_file_info info = tw_link_info(path);
    if (info.exists && !info.is_regular && !info.is_folder) {
        return tw_real_path(path, target);
    }
    const int length = snprintf(target, TW_PATH_SIZE, "%s", path);
    errno = length == 0 ? ENOENT : ENAMETOOLONG;
    return length > 0 && length < TW_PATH_SIZE;
}

static bool is_open_elsewhere(const wchar_t *wide)
{
    HANDLE alone = CreateFileW(wide, DELETE, 0, NULL, OPEN_EXISTING, 0, NULL);
    return alone != INVALID_HANDLE_VALUE ? !CloseHandle(alone) : GetLastError() == ERROR_SHARING_VIOLATION;
}

bool tw_rename(const char *from, const char *to)
{
    // A virus scanner or the search index opens each new file for a moment.
    enum { TRIES = 20, PAUSE_MILLISECONDS = 50 };
    wchar_t wide_from[TW_PATH_SIZE];
    wchar_t wide_to[TW_PATH_SIZE];
    if (!tw_wide_path(from, wide_from) || !tw_wide_path(to, wide_to)) {
        return false;
    }
    for (int tries = 1; !MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH); tries++) {
        tw_fail_from_windows();
        errno = errno == EACCES && is_open_elsewhere(wide_to) ? EBUSY : errno;
        if ((errno != EBUSY && errno != EACCES) || tries == TRIES) {
            return false;
        }
        Sleep(PAUSE_MILLISECONDS);
    }
    return true;
}

bool tw_remove(const char *path)
{
    wchar_t wide[TW_PATH_SIZE];
    return tw_wide_path(path, wide) && (DeleteFileW(wide) || tw_fail_from_windows());
}

bool tw_make_folder(const char *path)
{
    wchar_t wide[TW_PATH_SIZE];
    return tw_wide_path(path, wide) && (CreateDirectoryW(wide, NULL) || tw_fail_from_windows());
}

bool tw_list_folder(const char *path, void (*visit)(void *context, const char *name), void *context)
{
    // These mark the system's own folders on each drive, such as the recycle bin, which cannot be read.
    const DWORD protected = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM;
    wchar_t pattern[TW_PATH_SIZE + 2];
    if (!tw_wide_path(path, pattern)) {
        return false;
    }
    wcscat(pattern, pattern[wcslen(pattern) - 1] == L'\\' ? L"*" : L"\\*");
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) {
        // An empty drive does not even have ".".
        return (GetLastError() == ERROR_FILE_NOT_FOUND || tw_fail_from_windows()) && tw_path_info(path).is_folder;
    }
    do {
        char name[3 * MAX_PATH];
        if ((entry.dwFileAttributes & protected) != protected && tw_narrow_text(entry.cFileName, name, sizeof name)) {
            visit(context, name);
        }
    } while (FindNextFileW(search, &entry));
    const bool complete = GetLastError() == ERROR_NO_MORE_FILES || tw_fail_from_windows();
    FindClose(search);
    return complete;
}

int tw_compare_paths(const char *a, const char *b)
{
    wchar_t wide_a[TW_PATH_SIZE];
    wchar_t wide_b[TW_PATH_SIZE];
    const int length_a = MultiByteToWideChar(CP_UTF8, 0, a, -1, wide_a, TW_PATH_SIZE);
    const int length_b = MultiByteToWideChar(CP_UTF8, 0, b, -1, wide_b, TW_PATH_SIZE);
    return CompareStringOrdinal(wide_a, length_a, wide_b, length_b, TRUE) - CSTR_EQUAL;
}
