#include "os/desktop.h"

#include "base/numbers.h"
#include "os/names.h"
#include "os/windows/system.h"

#include <shlobj.h>

/// People move these folders, and so does OneDrive.
bool tw_user_folder(const char *name, char path[TW_PATH_SIZE])
{
    static const struct {
        const char *name;
        const KNOWNFOLDERID *id;
    } folders[] = {{"Desktop", &FOLDERID_Desktop},
                   {"Documents", &FOLDERID_Documents},
                   {"Downloads", &FOLDERID_Downloads},
                   {"Music", &FOLDERID_Music}};
    wchar_t home[TW_PATH_SIZE] = L"";
    GetEnvironmentVariableW(L"USERPROFILE", home, TW_PATH_SIZE);
    errno = ENOENT;
    bool found = *name == '\0' && *home != L'\0' && tw_narrow_text(home, path, TW_PATH_SIZE);
    for (size_t i = 0; i < TW_COUNT_OF(folders); i++) {
        wchar_t *wide = NULL;
        if (strcmp(name, folders[i].name) == 0 && SHGetKnownFolderPath(folders[i].id, 0, NULL, &wide) == S_OK) {
            found = tw_narrow_text(wide, path, TW_PATH_SIZE);
        }
        CoTaskMemFree(wide);
    }
    if (found) {
        tw_use_slashes(path);
    }
    return found;
}

void tw_list_drives(void (*visit)(void *context, const char *name), void *context)
{
    char name[] = "A:";
    for (DWORD drives = GetLogicalDrives(); drives != 0; drives >>= 1U, name[0]++) {
        if ((drives & 1U) != 0) {
            visit(context, name);
        }
    }
}

static void CALLBACK on_tick(HWND window, UINT message, UINT_PTR id, DWORD time)
{
    (void)window, (void)message, (void)time;
    const tw_event_timer *timer = (const tw_event_timer *)id; // NOLINT(performance-no-int-to-ptr)
    timer->tick(timer->context);
}

/// Only a timer that belongs to a window can have an id of our choosing. This window is never seen.
bool tw_event_timer_start(tw_event_timer *timer, unsigned milliseconds)
{
    timer->native = CreateWindowExW(0, L"STATIC", L"", 0, 0, 0, 0, 0, HWND_MESSAGE, NULL, NULL, NULL);
    if (timer->native != NULL && SetTimer(timer->native, (UINT_PTR)timer, milliseconds, on_tick) == 0) {
        tw_event_timer_stop(timer);
    }
    return timer->native != NULL;
}

void tw_event_timer_stop(tw_event_timer *timer)
{
    if (timer->native != NULL) {
        KillTimer(timer->native, (UINT_PTR)timer); // This works from any thread, which the next call does not.
        DestroyWindow(timer->native);
        timer->native = NULL;
    }
}
