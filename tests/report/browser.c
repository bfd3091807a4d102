#include "report/browser.h"

#include "support/play.h"
#include "support/test.h"

#include <fcntl.h>
#include <json.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/// Only a browser that is stuck comes near this, however loaded the machine.
enum { PATIENCE_SECONDS = 90 };

static pid_t process;
static FILE *commands;
static FILE *replies;
static int last_id;
static char session[64];
static json_object *reply;
static char last_loaded[64]; ///< The loader of the last page to finish loading.
static char logged[16384];

bool browser_is_installed(void)
{
    return system("command -v chromium >/dev/null") == 0; // NOLINT(cert-env33-c): the shell knows how to search PATH.
}

static const char *text_at(json_object *root, const char *pointer)
{
    json_object *value = NULL;
    return json_pointer_get(root, pointer, &value) == 0 && value != NULL ? json_object_get_string(value) : "";
}

/// The signal also interrupts the read or the wait that was stuck.
static void give_up(int signal_number)
{
    (void)signal_number;
    kill(process, SIGKILL);
}

static void receive(void)
{
    char *line = NULL;
    size_t capacity = 0;
    alarm(PATIENCE_SECONDS);
    const bool heard = !ferror(replies) && getdelim(&line, &capacity, '\0', replies) > 0;
    alarm(0);
    json_object_put(reply);
    reply = heard ? json_tokener_parse(line) : NULL;
    free(line);
    if (reply == NULL) {
        fail_msg("Chromium has ended or stopped answering; see chromium.log in the test's folder");
    }
    const char *event = text_at(reply, "/method");
    if (strcmp(event, "Page.lifecycleEvent") == 0 && strcmp(text_at(reply, "/params/name"), "load") == 0) {
        snprintf(last_loaded, sizeof last_loaded, "%s", text_at(reply, "/params/loaderId"));
    }
    const bool fetches =
        strcmp(event, "Network.requestWillBeSent") == 0 && strcmp(text_at(reply, "/params/type"), "Document") != 0;
    if (fetches || strcmp(event, "Runtime.consoleAPICalled") == 0 || strcmp(event, "Runtime.exceptionThrown") == 0 ||
        strcmp(event, "Log.entryAdded") == 0) {
        snprintf(logged + strlen(logged), sizeof logged - strlen(logged), "%s\n", text_at(reply, "/params"));
    }
}

/// Takes over `parameters`, and leaves the answer in `reply`.
static void call_with(const char *method, json_object *parameters)
{
    assert_non_null(parameters);
    json_object *message = json_object_new_object();
    json_object_object_add(message, "id", json_object_new_int(++last_id));
    json_object_object_add(message, "method", json_object_new_string(method));
    json_object_object_add(message, "params", parameters);
    if (session[0] != '\0') {
        json_object_object_add(message, "sessionId", json_object_new_string(session));
    }
    fprintf(commands, "%s%c", json_object_to_json_string(message), '\0');
    fflush(commands);
    json_object_put(message);
    do {
        receive();
    } while (json_object_get_int(json_object_object_get(reply, "id")) != last_id);
    assert_string_equal(text_at(reply, "/error"), "");
}

/// The parameters are JSON with ' for ".
__attribute__((format(printf, 2, 3))) static void call(const char *method, const char *format, ...)
{
    char quoted[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(quoted, sizeof quoted, format, arguments);
    va_end(arguments);
    char *text = unquote(quoted);
    call_with(method, json_tokener_parse(text));
    free(text);
}

static void become_chromium(int from_test, int to_test)
{
    // The protocol's pipes are descriptors 3 and 4, either of which may be one of those given.
    const int in = fcntl(from_test, F_DUPFD_CLOEXEC, 10);
    const int out = fcntl(to_test, F_DUPFD_CLOEXEC, 10);
    const int log = open("chromium.log", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    dup2(in, 3);
    dup2(out, 4);
    // Chromium's sandbox refuses to start as root.
    execlp("chromium", "chromium", "--headless", "--remote-debugging-pipe", "--user-data-dir=profile", "--disable-gpu",
           "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
           "--disable-sync", "--disable-dev-shm-usage", "--password-store=basic",
           geteuid() == 0 ? "--no-sandbox" : (char *)NULL, (char *)NULL);
    _exit(EXIT_FAILURE);
}

void browser_start(void)
{
    int ends[4] = {0};
    assert_true(pipe(ends) == 0 && pipe(ends + 2) == 0);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    }
    signal(SIGPIPE, SIG_IGN);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up}, NULL);
    process = fork();
    assert_true(process >= 0);
    if (process == 0) {
        become_chromium(ends[0], ends[3]);
    }
    close(ends[0]);
    close(ends[3]);
    commands = fdopen(ends[1], "w");
    replies = fdopen(ends[2], "r");
    assert_true(commands != NULL && replies != NULL);

    call("Target.createTarget", "{'url':'about:blank'}");
    call("Target.attachToTarget", "{'targetId':'%s','flatten':true}", text_at(reply, "/result/targetId"));
    snprintf(session, sizeof session, "%s", text_at(reply, "/result/sessionId"));
    static const char *const domains[] = {"Page.enable", "Runtime.enable", "Log.enable", "Network.enable"};
    for (size_t i = 0; i < COUNT_OF(domains); i++) {
        call(domains[i], "{}");
    }
    call("Page.setLifecycleEventsEnabled", "{'enabled':true}");
    call("Emulation.setFocusEmulationEnabled", "{'enabled':true}");
}

void browser_stop(void)
{
    if (commands == NULL) {
        return;
    }
    // Chromium ends when its pipes close. With the second left open, it could block on an event that nobody reads.
    fclose(commands);
    fclose(replies);
    alarm(PATIENCE_SECONDS);
    waitpid(process, NULL, 0);
    alarm(0);
    json_object_put(reply);
}

/// Input that comes before the first frame may be dropped.
static void wait_for_frames(void)
{
    browser_evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
}

void browser_open(const char *file, int width, bool dark)
{
    call("Emulation.setDeviceMetricsOverride", "{'width':%d,'height':900,'deviceScaleFactor':1,'mobile':false}", width);
    call("Emulation.setEmulatedMedia", "{'features':[{'name':'prefers-color-scheme','value':'%s'}]}",
         dark ? "dark" : "light");
    char path[PATH_MAX];
    assert_non_null(realpath(file, path));
    char address[3 * PATH_MAX + 8] = "file://";
    for (const char *letter = path; *letter != '\0'; letter++) {
        snprintf(address + strlen(address), 4, *letter == '/' ? "%c" : "%%%02X", (unsigned char)*letter);
    }
    json_object *parameters = json_object_new_object();
    json_object_object_add(parameters, "url", json_object_new_string(address));
    call_with("Page.navigate", parameters);
    assert_string_equal(text_at(reply, "/result/errorText"), "");
    // On a slow machine, the blank page that the tab began with may only now report its own load.
    char loader[sizeof last_loaded];
    snprintf(loader, sizeof loader, "%s", text_at(reply, "/result/loaderId"));
    while (strcmp(last_loaded, loader) != 0) {
        receive();
    }
    wait_for_frames();
}

void browser_reload(void)
{
    last_loaded[0] = '\0';
    call("Page.reload", "{}");
    while (last_loaded[0] == '\0') {
        receive();
    }
    wait_for_frames();
}

void browser_back(void)
{
    browser_evaluate(
        "new Promise(done => { addEventListener('popstate', () => done(), {once: true}); history.back() })");
    wait_for_frames();
}

const char *browser_evaluate(const char *expression)
{
    json_object *parameters = json_object_new_object();
    json_object_object_add(parameters, "expression", json_object_new_string(expression));
    json_object_object_add(parameters, "returnByValue", json_object_new_boolean(true));
    json_object_object_add(parameters, "awaitPromise", json_object_new_boolean(true));
    call_with("Runtime.evaluate", parameters);
    assert_string_equal(text_at(reply, "/result/exceptionDetails/exception/description"), "");
    return text_at(reply, "/result/result/value");
}

void browser_click(const char *selector, const char *text)
{
    char script[512];
    snprintf(script, sizeof script,
             "{ const target = [...document.querySelectorAll(`%s`)].find(e => e.textContent.includes(`%s`));"
             "target.scrollIntoView({block: 'center'}); const box = target.getClientRects()[0];"
             "`'x':${box.x + box.width / 2},'y':${box.y + box.height / 2}` }",
             selector, text);
    char place[128];
    snprintf(place, sizeof place, "%s", browser_evaluate(script));
    call("Input.dispatchMouseEvent", "{'type':'mousePressed','button':'left','clickCount':1,%s}", place);
    call("Input.dispatchMouseEvent", "{'type':'mouseReleased','button':'left','clickCount':1,%s}", place);
}

void browser_press(const char *key)
{
    call("Input.dispatchKeyEvent", "{'type':'rawKeyDown','key':'%s'}", key);
    call("Input.dispatchKeyEvent", "{'type':'keyUp','key':'%s'}", key);
}

const char *browser_take_complaints(void)
{
    static char taken[sizeof logged];
    browser_evaluate("0"); // Its answer comes after any event that is on its way.
    memcpy(taken, logged, sizeof taken);
    logged[0] = '\0';
    return taken;
}
