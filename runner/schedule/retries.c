#include "runner/schedule/retries.h"

#include "runner/base/memory.h"
#include "runner/schedule/attempt.h"

#include <stdlib.h>
#include <string.h>

static struct retry_batch *find_batch(struct retries *retries, const char *symptom)
{
    for (size_t i = 0; symptom && i < retries->batch_count; i++)
        if (retries->batches[i].symptom && strcmp(retries->batches[i].symptom, symptom) == 0)
            return &retries->batches[i];
    return NULL;
}

void retries_add(struct retries *retries, size_t index, const struct case_result *first, uint64_t now)
{
    char *symptom = retries->total++ < RETRIES_ALONE ? NULL : symptom_of(first);
    struct retry_batch *batch = find_batch(retries, symptom);
    if (batch) {
        free(symptom);
    } else {
        batch = APPEND(retries->batches, retries->batch_count);
        *batch = (struct retry_batch){.symptom = symptom, .due = symptom ? now + GATHER_MILLISECONDS : now};
    }
    *APPEND(batch->cases, batch->count) = index;
}

size_t retries_take(struct retries *retries, uint64_t now, size_t **cases)
{
    /* Batches fall due in the order in which they were opened. */
    if (retries->batch_count == 0 || retries->batches[0].due > now)
        return 0;
    const struct retry_batch batch = retries->batches[0];
    memmove(retries->batches, retries->batches + 1, --retries->batch_count * sizeof(batch));
    if (retries->batch_count == 0) {
        free(retries->batches);
        retries->batches = NULL;
    }
    *cases = allocate(batch.count, sizeof(**cases));
    for (size_t i = 0; i < batch.count; i++)
        (*cases)[i] = batch.cases[batch.count - 1 - i];
    free(batch.cases);
    free(batch.symptom);
    return batch.count;
}
