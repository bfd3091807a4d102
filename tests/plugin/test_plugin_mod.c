// The plugin in a host that behaves as MOD's do: mod-ui draws the choosers, and mod-host plays.
#include "plugin/fixtures.h"

#include <lv2/resize-port/resize-port.h>
#include <pthread.h>

#define FILE_TYPES "http://moddevices.com/ns/mod#fileTypes"

/// Sends `name` to each chooser that lists these types, and returns how many there are.
static size_t choose_where_listed(host *self, const char *types, const char *name)
{
    LilvNode *writable = lilv_new_uri(world, LV2_PATCH__writable);
    LilvNode *file_types = lilv_new_uri(world, FILE_TYPES);
    LilvNodes *parameters = lilv_plugin_get_value(self->plugin, writable);
    size_t count = 0;
    for (LilvIter *each = lilv_nodes_begin(parameters); !lilv_nodes_is_end(parameters, each);
         each = lilv_nodes_next(parameters, each)) {
        const LilvNode *parameter = lilv_nodes_get(parameters, each);
        LilvNode *listed = lilv_world_get(world, parameter, file_types, NULL);
        if (listed != NULL && strcmp(lilv_node_as_string(listed), types) == 0) {
            host_set_file(self, lilv_node_as_uri(parameter), name);
            count++;
        }
        lilv_node_free(listed);
    }
    lilv_nodes_free(parameters);
    lilv_node_free(file_types);
    lilv_node_free(writable);
    return count;
}

static void every_file_has_a_chooser(void **state)
{
    (void)state;
    host *self = host_start();
    assert_int_equal(choose_where_listed(self, "nam,namb,nammodel", "amp.nam"), 3);
    assert_int_equal(choose_where_listed(self, "nam,namb,rig,nammodel", "amp.nam"), 1);
    assert_int_equal(choose_where_listed(self, "cabsim,ir,wav,flac", "cab.wav"), 2);
    host_settle(self);
    assert_sounds_like(self, "amp.nam --pedal amp.nam --ir cab.wav "
                             "--set b.model=amp.nam --set b.pedal=amp.nam --set b.cabinet=cab.wav");
    host_free(self);
}

/// mod-host asks for a worker's stack just over the control port's minimum size. The C library refuses one that is
/// too small for any thread, and then the worker has the usual stack.
static size_t stack_asked_for(const LilvPlugin *plugin)
{
    LilvNode *minimum_size = lilv_new_uri(world, LV2_RESIZE_PORT__minimumSize);
    LilvNode *size = lilv_port_get(plugin, lilv_plugin_get_port_by_index(plugin, 0), minimum_size);
    const size_t asked = (size_t)lilv_node_as_int(size) + 4 * sizeof(void *);
    lilv_node_free(size);
    lilv_node_free(minimum_size);
    return asked;
}

static void *work(void *self)
{
    host_work(self);
    return NULL;
}

static void files_load_on_the_stack_that_the_worker_gets(void **state)
{
    (void)state;
    host *self = host_start();
    choose_all(self);
    host_poll(self);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_asked_for(self->plugin));
    pthread_t worker;
    assert_int_equal(pthread_create(&worker, &attributes, work, self), 0);
    pthread_join(worker, NULL);
    pthread_attr_destroy(&attributes);
    assert_sounds_like(self, ALL_FILES);
    host_free(self);
}

int main(void)
{
    prepare_fixtures("plugin_mod");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_file_has_a_chooser),
        cmocka_unit_test(files_load_on_the_stack_that_the_worker_gets),
    };
    return cmocka_run_group_tests(tests, NULL, close_world);
}
