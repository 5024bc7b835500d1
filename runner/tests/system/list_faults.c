/* list_faults LIBRARY LIST: prints "FAULT CASE" for each fault in one list of the faulty device. */
#include "runner/tests/faulty/fault.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: list_faults LIBRARY LIST\n", stderr);
        return EXIT_FAILURE;
    }
    void *library = dlopen(argv[1], RTLD_NOW);
    const struct fault *fault = library ? dlsym(library, argv[2]) : NULL;
    if (!fault) {
        fprintf(stderr, "%s\n", dlerror());
        return EXIT_FAILURE;
    }
    for (; fault->name; fault++)
        printf("%s %s\n", fault->name, fault->caught_by);
    return EXIT_SUCCESS;
}
