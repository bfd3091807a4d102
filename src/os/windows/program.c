#include "os/program.h"

#include "os/descriptor.h"
#include "os/terminal.h"
#include "os/windows/command_line.h"
#include "os/windows/system.h"
#include "os/windows/wildcards.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

static bool prints_to_console;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*): the C library and the linker choose these names.

int __real___mingw_vfprintf(FILE *stream, const char *format, va_list arguments);
int __wrap___mingw_vfprintf(FILE *stream, const char *format, va_list arguments);

/// MinGW's printf() hands over one byte at a time. A console is not buffered, and must get each character whole.
int __wrap___mingw_vfprintf(FILE *stream, const char *format, va_list arguments)
{
    if (stream != stderr && !(stream == stdout && prints_to_console)) {
        return __real___mingw_vfprintf(stream, format, arguments);
    }
    char *text = NULL;
    const int length = __mingw_vasprintf(&text, format, arguments);
    const bool written = length >= 0 && fputs(text, stream) >= 0;
    free(text);
    return written ? length : -1;
}

// NOLINTEND(bugprone-reserved-identifier,cert-dcl*)

// These belong to the console, which the shell goes on using.
static UINT usual_code_page;
static DWORD usual_mode;

static void restore_console(void)
{
    if (usual_code_page != 0) {
        SetConsoleOutputCP(usual_code_page);
    }
    if (usual_mode != 0) {
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), usual_mode);
    }
}

/// It is the first handler of Ctrl-C to be set, and so the last to run. Wine's own would end with success.
static BOOL WINAPI restore_console_and_end(DWORD event)
{
    (void)event;
    restore_console();
    return TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

static void prepare_streams(void)
{
    for (int stream = TW_STDIN; stream <= TW_STDERR; stream++) {
        _setmode(stream, _O_BINARY);
    }
    // Only when it is told so does the C library pass a whole string to a console at once.
    setvbuf(stderr, NULL, _IONBF, 0);
    prints_to_console = tw_is_terminal(TW_STDOUT);
    setvbuf(stdout, NULL, prints_to_console ? _IONBF : _IOFBF, 4096);
    if (!prints_to_console && !tw_is_terminal(TW_STDERR)) {
        return;
    }
    usual_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    if (GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &usual_mode)) { // The progress bar uses an escape sequence.
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), usual_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    atexit(restore_console);
}

bool tw_start_program(int *argc, char ***argv)
{
    prepare_streams();
    SetConsoleCtrlHandler(restore_console_and_end, TRUE);
    enum { LONGEST_LINE = 3 * 32768 };
    static char line[LONGEST_LINE];
    static char argument[LONGEST_LINE];
    if (!tw_narrow_text(GetCommandLineW(), line, sizeof line)) {
        return false;
    }
    tw_argument_list list = {0};
    for (const char *rest = line; tw_next_argument(&rest, argument);) {
        (list.count == 0 ? tw_add_argument : tw_add_expanded)(&list, argument);
    }
    *argc = (int)list.count;
    *argv = list.items;
    return !list.failed;
}

bool tw_reader_has_left(void)
{
    return GetFileType(tw_handle_of(TW_STDOUT)) == FILE_TYPE_PIPE;
}

/// Only a file can be a stream here. Windows keeps this kind in memory, and removes it however the program ends.
bool tw_text_stream_open(tw_text_stream *collected)
{
    *collected = (tw_text_stream){0};
    wchar_t folder[MAX_PATH + 1];
    wchar_t name[MAX_PATH];
    if (GetTempPathW(MAX_PATH + 1, folder) > 0 && GetTempFileNameW(folder, L"tw", 0, name) != 0) {
        collected->stream = _wfopen(name, L"w+bTD");
    }
    return collected->stream != NULL;
}

char *tw_text_stream_close(tw_text_stream *collected)
{
    const long size = fflush(collected->stream) == 0 && !ferror(collected->stream) ? ftell(collected->stream) : -1;
    char *text = size >= 0 ? calloc((size_t)size + 1, 1) : NULL;
    rewind(collected->stream);
    if (text != NULL && fread(text, 1, (size_t)size, collected->stream) != (size_t)size) {
        free(text);
        text = NULL;
    }
    fclose(collected->stream);
    return text;
}
