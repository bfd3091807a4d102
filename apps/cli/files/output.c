#include "cli/files/output.h"

#include "cli/console/messages.h"
#include "cli/files/own_work.h"
#include "cli/files/paths.h"
#include "os/descriptor.h"
#include "os/process.h"
#include "os/terminal.h"

#include <errno.h>
#include <string.h>

static bool say_cannot_write(const char *name)
{
    say_error(name, "cannot write the file: %s", strerror(errno));
    return false;
}

bool output_open(output *opened, destination to)
{
    *opened = (output){.name = is_standard_stream(to.name) ? "standard output" : to.name, .to = to};
    tw_on_fatal_signal(atomic_files_abandon);
    opened->descriptor =
        is_standard_stream(to.name) ? tw_duplicate(TW_STDOUT) : atomic_file_open(&opened->file, to.name);
    if (opened->descriptor < 0) {
        return say_cannot_write(opened->name);
    }
    if (tw_is_terminal(opened->descriptor)) {
        say_error(opened->name, "will not write this to a terminal; name a file, or pipe it to a program");
        output_close(opened, false);
        return false;
    }
    return true;
}

bool output_write(output *opened, const void *data, size_t size)
{
    return tw_write_all(opened->descriptor, data, size) || say_cannot_write(opened->name);
}

void output_start_saving(const output *opened)
{
    if (atomic_file_is_temporary(&opened->file)) {
        tw_start_flush(opened->descriptor);
    }
}

static bool needs_backup(const output *finished)
{
    return !finished->to.force && tw_path_info(finished->file.target).size > 0 &&
           !is_own_work(finished->file.target, finished->file.temporary, finished->to.source);
}

static bool put_in_place(const output *finished)
{
    if (!needs_backup(finished)) {
        return atomic_file_commit(&finished->file, NULL) || say_cannot_write(finished->name);
    }
    char backup[TW_PATH_SIZE];
    if (!atomic_file_commit(&finished->file, backup)) {
        say_error(finished->name, "cannot keep the file that is there as a backup: %s; --force replaces it with none",
                  strerror(errno));
        return false;
    }
    say_warning(finished->name, "the file that was there is kept as %s (--force keeps none)", backup);
    return true;
}

bool output_close(output *opened, bool complete)
{
    if (complete && atomic_file_is_temporary(&opened->file) && !tw_flush(opened->descriptor)) {
        complete = say_cannot_write(opened->name);
    }
    if (!tw_close(opened->descriptor) && complete) {
        complete = say_cannot_write(opened->name);
    }
    if (atomic_file_is_temporary(&opened->file)) {
        complete = complete && put_in_place(opened);
        atomic_file_end(&opened->file, complete);
    }
    return complete;
}

bool lazy_output_write(void *lazy, const void *data, size_t size)
{
    lazy_output *own = lazy;
    own->open = own->open || output_open(&own->file, own->to);
    return own->open && output_write(&own->file, data, size);
}

tw_status lazy_output_finish(lazy_output *lazy, const char *source, tw_status status, const tw_error *error)
{
    if (status != TW_OK && status != TW_ERR_IO) { // A failed write has been reported already.
        exit_status_of(status, source, error);
    }
    return lazy->open && !output_close(&lazy->file, status == TW_OK) && status == TW_OK ? TW_ERR_IO : status;
}
