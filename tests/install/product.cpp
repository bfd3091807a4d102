// Stands for someone's product: built as a program and as a plugin, it prints what a model makes of one sample.
#include <tonewright/tonewright.h>

#include <cstdio>

int main(int, char **argv)
{
    tw_model *model = nullptr;
    tw_plan *plan = nullptr;
    tw_engine *engine = nullptr;
    if (tw_model_load_file(argv[1], nullptr, &model, nullptr) != TW_OK ||
        tw_plan_create(model, nullptr, &plan, nullptr) != TW_OK || tw_engine_create(plan, &engine, nullptr) != TW_OK) {
        return 1;
    }
    float sample = 0.25F;
    tw_engine_process(engine, &sample, &sample, 1);
    std::printf("%g\n", sample);
}
