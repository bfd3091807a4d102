#include "cli/live/connect.h"

#include "cli/console/messages.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/// The client's ports of one kind, and what they can be connected to.
typedef struct port_kind {
    jack_client_t *client;
    jack_port_t *const *own; ///< They take the other ports in turn.
    size_t own_count;
    const char *option, *type;
    unsigned long direction; ///< Of the other port.
    size_t usual_count;      ///< How many hardware ports it takes when none is named.
    bool is_needed;
} port_kind;

static size_t count_names(const char *const *names)
{
    size_t count = 0;
    while (names != NULL && names[count] != NULL) {
        count++;
    }
    return count;
}

static void free_names(const char **names)
{
    if (names != NULL) {
        jack.free(names);
    }
}

static bool connect_to(const port_kind *kind, size_t turn, const char *other)
{
    const char *own = jack.port_name(kind->own[turn % kind->own_count]);
    const char *from = kind->direction == JackPortIsOutput ? other : own;
    const char *to = kind->direction == JackPortIsOutput ? own : other;
    const int result = jack.connect(kind->client, from, to);
    if (result == 0) {
        print_visibly(stdout, from);
        fputs(" -> ", stdout);
        print_visibly(stdout, to);
        putchar('\n');
    }
    return result == 0 || result == EEXIST;
}

/// Leaves out the client's own ports, which would feed the amp back into itself.
static const char **find_choices(const port_kind *kind)
{
    const char **names = jack.get_ports(kind->client, NULL, kind->type, kind->direction);
    if (names == NULL) {
        return NULL;
    }
    size_t kept = 0;
    for (size_t i = 0; names[i] != NULL; i++) {
        const jack_port_t *port = jack.port_by_name(kind->client, names[i]);
        if (port != NULL && !jack.port_is_mine(kind->client, port)) {
            names[kept++] = names[i];
        }
    }
    names[kept] = NULL;
    return names;
}

static void list_choices(const port_kind *kind, size_t hardware_count)
{
    const char **names = find_choices(kind);
    fprintf(stderr, "%s takes ", kind->option);
    if (hardware_count > 0) {
        fprintf(stderr, "a number from 1 to %zu, or ", hardware_count);
    }
    fputs(count_names(names) > 0 ? "one of these:\n" : "a port's name, but the server has none of that kind.\n",
          stderr);
    for (size_t i = 0; names != NULL && names[i] != NULL; i++) {
        fputs("  ", stderr);
        print_visibly(stderr, names[i]);
        fputc('\n', stderr);
    }
    free_names(names);
}

static bool connect_named(const port_kind *kind, size_t turn, const char *name, const char *const *hardware)
{
    const size_t hardware_count = count_names(hardware);
    const unsigned long number = name[strspn(name, "0123456789")] == '\0' ? strtoul(name, NULL, 10) : 0;
    const char *other = number >= 1 && number <= hardware_count ? hardware[number - 1] : name;
    const bool exists = jack.port_by_name(kind->client, other) != NULL;
    if (exists && connect_to(kind, turn, other)) {
        return true;
    }
    say_error(name, exists ? "cannot connect to this port" : "there is no such port");
    list_choices(kind, hardware_count);
    return false;
}

static void connect_usual(const port_kind *kind, const char *const *hardware)
{
    const size_t count = count_names(hardware);
    bool connected = false;
    for (size_t i = 0; i < count && i < kind->usual_count; i++) {
        connected = connect_to(kind, i, hardware[i]) || connected;
    }
    if (!connected && kind->is_needed) {
        say_warning(jack.port_name(kind->own[0]), "no hardware port could be connected; name a port with %s",
                    kind->option);
    }
}

static bool connect_kind(const port_kind *kind, const char *const *named, bool by_default)
{
    const char **hardware = jack.get_ports(kind->client, NULL, kind->type, kind->direction | JackPortIsPhysical);
    bool connected = true;
    for (size_t i = 0; connected && named[i] != NULL; i++) {
        connected = connect_named(kind, i, named[i], hardware);
    }
    if (named[0] == NULL && by_default) {
        connect_usual(kind, hardware);
    }
    free_names(hardware);
    return connected;
}

bool live_connect(const live_client *client, const live_options *options, bool wants_midi)
{
    jack_client_t *handle = client->handle;
    const port_kind in = {handle, &client->in, 1, "--input", JACK_DEFAULT_AUDIO_TYPE, JackPortIsOutput, 1, true};
    const port_kind midi = {handle,           &client->midi, 1,    "--midi", JACK_DEFAULT_MIDI_TYPE,
                            JackPortIsOutput, SIZE_MAX,      false};
    const port_kind out = {handle, client->outs, client->outputs, "--output", JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput,
                           2,      true};
    // The outputs come last, so that a mistake in the others makes no sound.
    return connect_kind(&in, options->inputs, options->loop == NULL && !options->no_connect) &&
           connect_kind(&midi, options->controllers, wants_midi && !options->no_connect) &&
           connect_kind(&out, options->outputs, !options->no_connect);
}
