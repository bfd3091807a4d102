#include "support/child.h"

#include "support/test.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

static _Noreturn void become(const char *script, int output, bool on_terminal)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    // The command leaves alone a signal that it finds ignored, as some are under nohup or in a script's background.
    static const int sent[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(sent); i++) {
        signal(sent[i], SIG_DFL);
    }
    dup2(on_terminal ? output : open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    execl("/bin/sh", "sh", "-c", script, (char *)NULL);
    _exit(127);
}

void child_start(child *started, const char *line, bool on_terminal)
{
    child_dispose(started);
    char script[1024];
    snprintf(script, sizeof script, "PATH=\"$COMMAND_FOLDER:$PATH\"; export TERM=xterm; exec %s", line);
    assert_true(strlen(script) < sizeof script - 1);
    int ends[2];
    if (on_terminal) {
        ends[0] = posix_openpt(O_RDWR | O_NOCTTY);
        assert_true(ends[0] >= 0 && grantpt(ends[0]) == 0 && unlockpt(ends[0]) == 0);
        ends[1] = open(ptsname(ends[0]), O_RDWR | O_NOCTTY);
    } else {
        assert_int_equal(pipe(ends), 0);
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    const pid_t pid = fork();
    if (pid == 0) {
        become(script, ends[1], on_terminal);
    }
    close(ends[1]);
    assert_true(pid > 0);
    started->pid = pid;
    started->output = ends[0];
}

/// Returns whether there was anything to read.
static bool listen_to(child *running)
{
    const size_t half = sizeof running->said / 2;
    if (running->size > half + half / 2) {
        running->size -= half;
        running->passed = running->passed > half ? running->passed - half : 0;
        memmove(running->said, running->said + half, running->size);
    }
    const ssize_t got = read(running->output, running->said + running->size, half / 4);
    running->size += got > 0 ? (size_t)got : 0;
    running->said[running->size] = '\0';
    return got > 0;
}

void child_await(child *running, const char *text)
{
    for (unsigned waits = 0;; keep_waiting(&waits, text)) {
        siginfo_t end = {0};
        waitid(P_PID, (id_t)running->pid, &end, WEXITED | WNOHANG | WNOWAIT);
        const bool heard = listen_to(running);
        const char *found = strstr(running->said + running->passed, text);
        if (found != NULL) {
            running->passed = (size_t)(found - running->said) + strlen(text);
            return;
        }
        if (end.si_pid != 0 && !heard) {
            fail_msg("it ended without saying \"%s\": %s", text, running->said);
        }
    }
}

void child_type(child *running, const char *keys)
{
    assert_int_equal(write(running->output, keys, strlen(keys)), strlen(keys));
}

void child_resize_terminal(const child *running, unsigned short columns)
{
    const struct winsize size = {.ws_row = 24, .ws_col = columns};
    assert_int_equal(ioctl(running->output, TIOCSWINSZ, &size), 0);
}

bool child_terminal_echoes(const child *running)
{
    struct termios mode;
    assert_int_equal(tcgetattr(running->output, &mode), 0);
    return (mode.c_lflag & (tcflag_t)ECHO) != 0;
}

/// Returns false if it still runs.
static bool end_with(child *running, int signal_number, int *status)
{
    kill(running->pid, signal_number);
    for (unsigned waits = 0; running->pid != 0 && waits < MOST_WAITS; waits++) {
        poll(NULL, 0, PAUSE_MS);
        running->pid = waitpid(running->pid, status, WNOHANG) == 0 ? running->pid : 0;
        while (listen_to(running)) { // A terminal gives only 4 KB at a time, and its last words may come after more.
        }
    }
    return running->pid == 0;
}

int child_finish(child *running, int signal_number)
{
    int status = 0;
    assert_true(running->pid != 0 && end_with(running, signal_number, &status));
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void child_dispose(child *running)
{
    if (running->pid != 0 && !end_with(running, SIGTERM, NULL)) {
        end_with(running, SIGKILL, NULL);
    }
    if (running->output != 0) {
        close(running->output);
    }
    memset(running, 0, sizeof *running);
}
