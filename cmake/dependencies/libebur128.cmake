tw_recipe(SOURCES ebur128/ebur128.c HEADERS ebur128 INCLUDES ebur128/queue)
