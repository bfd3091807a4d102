// Runs each subcommand once for each of its requests for memory, failing that one. The program is linked in, and each
// run is a child process, because running out may end it.
//
// Long runs of requests come from loops, or from libraries that have such tests of their own. So the first and last are
// all tried, and those between at widening steps. With any argument, this program tries them all.
#include "cli/dispatch.h"
#include "failing/failing.h"
#include "support/audio_files.h"
#include "support/shell.h"
#include "support/tiny_models.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

enum { NOT_REACHED = 100, MOST_WORDS = 24 };

#ifdef TW_SANITIZED
static size_t at_each_end = 6; // Each run takes many times as long.
#else
static size_t at_each_end = 30;
#endif

// The linker's --wrap fixes this name.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
double __wrap_tw_seconds_now(void);

/// This clock leaps, so `bench` makes its fewest trials, and prints the same figures every time.
double __wrap_tw_seconds_now(void)
{
    static double now;
    return ++now;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static _Noreturn void become_command(const char *arguments, size_t number)
{
    char line[256];
    snprintf(line, sizeof line, "tonewright %s", arguments);
    char *words[MOST_WORDS] = {strtok(line, " ")};
    int count = 1;
    while ((words[count] = strtok(NULL, " ")) != NULL) {
        count++;
    }
    dup2(open("out/printed", O_WRONLY | O_CREAT | O_TRUNC, 0666), STDOUT_FILENO);
    dup2(open("complaints", O_WRONLY | O_CREAT | O_TRUNC, 0666), STDERR_FILENO);
    fail_allocation(number);
    const int status = run_command_line(count, words);
    exit(stop_failing() || number == 0 ? status : NOT_REACHED); // In the sanitised build, this looks for leaks.
}

static struct {
    unsigned long checksum; ///< Of all files together, in any order.
    bool has_temporary;
} outputs;

static size_t read_start(const char *path, char *text, size_t capacity)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const size_t size = fread(text, 1, capacity - 1, file);
    text[size] = '\0';
    fclose(file);
    return size;
}

static int collect_output(const char *path, const struct stat *facts, int type, struct FTW *place)
{
    (void)facts;
    static char bytes[1 << 22];
    if (type == FTW_F) {
        const size_t size = read_start(path, bytes, sizeof bytes);
        outputs.checksum += crc32(0, (const Bytef *)bytes, (uInt)size);
        outputs.has_temporary = outputs.has_temporary || path[place->base] == '.';
    }
    return remove(path);
}

/// Fills `outputs` and `complaints`, and returns the exit status, or -1 after a crash.
static int attempt(const char *arguments, size_t number)
{
    assert_int_equal(mkdir("out", 0777), 0);
    fflush(NULL);
    const pid_t pid = fork();
    if (pid == 0) {
        become_command(arguments, number);
    }
    int status = 0;
    assert_int_equal(waitpid(pid, &status, 0), pid);
    memset(&outputs, 0, sizeof outputs);
    assert_int_equal(nftw("out", collect_output, 8, FTW_DEPTH), 0);
    read_start("complaints", complaints, sizeof complaints);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

typedef struct sweep {
    const char *arguments;
    int usual_status, trouble;
    unsigned long usual_checksum;
    size_t refusals;
} sweep;

/// The run must say that memory ran out and fail, or else give all that a run with no failure gives. Returns whether
/// it made that many requests.
static bool fail_request(sweep *all, size_t number)
{
    const int status = attempt(all->arguments, number);
    const bool refused = status == all->trouble && strstr(complaints, "memory") != NULL;
    const bool unharmed =
        (status == all->usual_status || status == NOT_REACHED) && outputs.checksum == all->usual_checksum;
    if (!(refused || unharmed) || outputs.has_temporary || strstr(complaints, "Sanitizer") != NULL) {
        fail_msg("%s: request %zu gave status %d%s: %s", all->arguments, number, status,
                 outputs.has_temporary ? ", and left a temporary file" : "", complaints);
    }
    all->refusals += refused;
    return status != NOT_REACHED;
}

static void fail_requests(const char *arguments)
{
    sweep all = {arguments, attempt(arguments, 0), .trouble = strncmp(arguments, "diff", 4) == 0 ? 2 : 1};
    all.usual_checksum = outputs.checksum;
    assert_in_range(all.usual_status, 0, all.trouble - 1);
    size_t reached = 0;
    size_t beyond = 1;
    for (; fail_request(&all, beyond); beyond += 1 + beyond / at_each_end) {
        reached = beyond;
    }
    while (reached + 1 < beyond) {
        const size_t middle = (reached + beyond) / 2;
        *(fail_request(&all, middle) ? &reached : &beyond) = middle;
    }
    for (size_t back = 1; back < at_each_end && reached > back + at_each_end; back++) {
        fail_request(&all, reached - back);
    }
    assert_true(all.refusals > 0);
}

static void commands_on_models(void **state)
{
    (void)state;
    static const char *const uses[] = {
        "render in/amp.namb di.wav out/a.wav --pedal in/amp.namb --ir di.wav",
        "render in di.wav out --jobs 1",
        "convert in/amp.namb out/a.nam --set name=A",
        "convert in out",
        "convert in/amp.namb out/a.h",
        "info dated.nam",
        "info --memory dated.nam",
        "info --json in",
        "verify slim.nam",
        "diff in/amp.namb slim.nam",
        "diff --json in/amp.namb slim.nam",
        "convert slim.nam out/a.nam --set loudness=measured --set sample_rate=48000",
        "survey in slim.nam --duplicates --json --jobs 1",
        "score slim.nam noise.wav noise.wav --null out/a.wav",
        "export in/amp.namb out/a",
        "bench --json in/amp.namb",
    };
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        fail_requests(uses[i]);
    }
}

static void commands_on_banks(void **state)
{
    (void)state;
    static const char *const uses[] = {
        "info a.nofs --chain --config --tree --network --dictionaries --tensors",
        "info a.nofs a.nofs",
        "info --json --chain --tree --dictionaries --tensors a.nofs",
        "info voice.json",
        "verify a.nofs voice.json",
        "diff a.nofs b.nofs",
        "diff --json a.nofs b.nofs",
        "export a.nofs out/a",
        "voice show --json voice.json",
        "voice export a.nofs -o out/a.json",
        "voice apply b.nofs voice.json -o out/a.nofs",
        "voice blend b.nofs voice.json --style Soft=Power -o out/a.nofs",
    };
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        fail_requests(uses[i]);
    }
}

static void the_demo_and_reports(void **state)
{
    (void)state;
    fail_requests("demo out/a.wav --save-ir out/ir.wav");
    fail_requests("report in/amp.namb -o out/a.html");
    fail_requests("report in -o out/a.html");
}

int main(int argc, char **argv)
{
    (void)argv;
    at_each_end = argc > 1 ? INT_MAX : at_each_end;
    enter_empty_folder("command_no_memory");
    save_quoted("dated.nam", FILTER(",'metadata':{'date':{'year':2020,'month':1,'day':2}}"));
    save_quoted("slim.nam", WAVENET(SLIMMABLE("[1]")));
    write_audio("di.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1, (const float[]){1, 0.5F}, 2);
    write_noise("noise.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 44100, 1);
    bank_recipe recipe = default_bank_recipe();
    save_bank("a.nofs", recipe);
    recipe.voice_seed++;
    save_bank("b.nofs", recipe);
    run("mkdir in && tonewright convert dated.nam in/amp.namb && tonewright voice export a.nofs -o voice.json", 0, "");
    const struct CMUnitTest tests[] = {cmocka_unit_test(commands_on_models), cmocka_unit_test(commands_on_banks),
                                       cmocka_unit_test(the_demo_and_reports)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
