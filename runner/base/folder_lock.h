/* Keeps two processes from writing to one folder. */
#ifndef RUNNER_BASE_FOLDER_LOCK_H
#define RUNNER_BASE_FOLDER_LOCK_H

#include <stdbool.h>

/*
 * False if another process has the lock. It lasts until this process ends, however it ends, or locks another
 * folder. A folder that cannot be locked at all, as on some network file systems, counts as free.
 */
bool lock_folder(const char *folder);

#endif
