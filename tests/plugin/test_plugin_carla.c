// The plugin in a host that behaves as Carla does.
#include "plugin/carla.h"
#include "plugin/fixtures.h"

static void the_only_chooser_is_the_models(void **state)
{
    (void)state;
    char *stereo = carla_chooser(find_plugin(URN("stereo")));
    char *mono = carla_chooser(find_plugin(URN("mono")));
    assert_string_equal(stereo, mono);
    host *self = host_start();
    host_set_file(self, mono, "amp.nam");
    host_settle(self);
    assert_sounds_like(self, "amp.nam");
    host_free(self);
    free(stereo);
    free(mono);
}

static void a_project_restores_with_its_sound_and_its_file_names(void **state)
{
    (void)state;
    carla_project project = {0};
    host *self = host_start();
    choose_all(self);
    host_settle(self);
    carla_save(&project, self);
    host_free(self);

    self = host_start();
    carla_restore(&project, self);
    host_poll(self);
    static const char *const files[][2] = {
        {URN("model"), "/amp.nam"}, {URN("pedal"), "/pedal.nam"}, {URN("cabinet"), "/cab.wav"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *path = host_notified_path(self, files[i][0]);
        assert_contains(path, files[i][1]);
        assert_string_equal(strrchr(path, '/'), files[i][1]);
    }
    assert_sounds_like(self, ALL_FILES);
    assert_string_equal(self->logged, "");
    host_free(self);
    carla_free(&project);
}

static void a_file_that_was_removed_since_an_earlier_save_stays_removed(void **state)
{
    (void)state;
    carla_project project = {0};
    host *self = host_start();
    choose_all(self);
    host_settle(self);
    carla_save(&project, self);
    host_set_file(self, URN("pedal"), "");
    host_set_file(self, URN("cabinet"), "");
    host_settle(self);
    carla_save(&project, self);
    host_free(self);

    self = host_start();
    carla_restore(&project, self);
    assert_sounds_like(self, "amp.nam");
    host_free(self);
    carla_free(&project);
}

int main(void)
{
    prepare_fixtures("plugin_carla");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_only_chooser_is_the_models),
        cmocka_unit_test(a_project_restores_with_its_sound_and_its_file_names),
        cmocka_unit_test(a_file_that_was_removed_since_an_earlier_save_stays_removed),
    };
    return cmocka_run_group_tests(tests, NULL, close_world);
}
