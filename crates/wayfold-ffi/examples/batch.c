// Answers JSON Lines of requests on one world.
//
//     batch MAP < requests.jsonl

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>

#include "wayfold.h"

static void check(WayfoldError code) {
    if (code == WAYFOLD_ERROR_NONE) return;
    fprintf(stderr, "error: %s\n", wayfold_last_error());
    exit(2);
}

static void answer(WayfoldSearcher searcher, WayfoldWorld world, const char *request, size_t count) {
    char text[1024];
    size_t length;
    WayfoldError code = wayfold_request(searcher, world, request, count, text, sizeof text, &length);
    // A bad request has an answer too. Only a mistake of this program has none.
    if (length == 0) check(code);
    if (length < sizeof text) {
        puts(text);
        return;
    }
    char *longer = malloc(length + 1);
    check(wayfold_last_answer(searcher, longer, length + 1, &length));
    puts(longer);
    free(longer);
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("usage: batch MAP < requests.jsonl\n", stderr);
        return 2;
    }
    WayfoldMap map;
    WayfoldWorld world;
    WayfoldSearcher searcher;
    check(wayfold_map_open(arguments[1], &map));
    check(wayfold_world_new(map, &world));
    check(wayfold_searcher_new(NULL, &searcher));

    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&line, &capacity, stdin)) > 0;) {
        length -= line[length - 1] == '\n';
        if (length > 0) answer(searcher, world, line, (size_t)length);
    }
    free(line);
    check(wayfold_searcher_free(searcher));
    check(wayfold_world_free(world));
    check(wayfold_map_free(map));
    return 0;
}
