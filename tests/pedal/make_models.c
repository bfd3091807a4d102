// Usage: make_models. Writes a model of each stock shape into the current folder, as "A2 lite.namb" and so on.
#include "support/convert.h"
#include "support/shell.h"
#include "support/stock_models.h"

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    for (const stock_shape *shape = stock_shapes; shape->name != NULL; shape++) {
        json_object *json = stock_model(shape, 1);
        tw_model *model = load_json(json);
        const written file = write_model(model, options_for(TW_FORMAT_TONE3000, NULL));
        char name[64];
        snprintf(name, sizeof name, "%s.namb", shape->name);
        save_bytes(name, file.data, file.size);
        free(file.data);
        tw_model_free(model);
        json_object_put(json);
    }
    return EXIT_SUCCESS;
}
