// One route, on the map that the argument names.

#include <stdio.h>

#include "wayfold.h"

int main(int count, char **arguments) {
    WayfoldMap map = 0;
    WayfoldWorld world = 0;
    WayfoldSearcher searcher = 0;
    WayfoldPoint from = {1, 0, 1}, to = {9, 0, 9}, points[256];
    WayfoldRoute route;

    int failed = wayfold_map_open(count > 1 ? arguments[1] : "level.wayfold", &map) ||
                 wayfold_world_new(map, &world) ||
                 wayfold_searcher_new("{\"partial\": true}", &searcher) ||
                 wayfold_find_path(searcher, world, from, to, &route, points, 256);
    if (failed) fprintf(stderr, "%s\n", wayfold_last_error());
    else if (route.status == WAYFOLD_STATUS_COMPLETE) printf("%.2f m\n", route.length);
    else printf("No whole route, for reason %d\n", route.reason);

    wayfold_searcher_free(searcher);
    wayfold_world_free(world);
    wayfold_map_free(map);
    return failed;
}
