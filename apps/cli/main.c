#include "cli/console/fatal.h"
#include "cli/dispatch.h"
#include "os/program.h"

int main(int argc, char **argv)
{
    must_have_had_memory(tw_start_program(&argc, &argv));
    return run_command_line(argc, argv);
}
