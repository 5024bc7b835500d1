#include "layer/output/info_queue.h"

#include "layer/output/line.h"
#include "layer/output/message_ids.h"
#include "layer/output/repeated_messages.h"
#include "layer/platform/hash.h"
#include "layer/platform/system.h"

#include <stdatomic.h>
#include <stdlib.h>

struct queue {
    struct dc_info_queue_head head;
    ID3D11Device *device;
    bool always_breaks;
    uint64_t (*count_denials)(ID3D11Device *device);
    /* The lock guards these. */
    struct dc_message_store store;
    struct dc_filter storage_filter;
    struct dc_filter retrieval_filter;
    struct dc_selection breaks;
    uint64_t breaks_version;
    struct dc_repeated_messages repeated;
    BOOL is_muted;
};

static dc_lock lock = DC_UNLOCKED;

static HRESULT STDMETHODCALLTYPE query_interface(ID3D11InfoQueue *self, REFIID iid, void **object)
{
    return ID3D11Device_QueryInterface(((struct queue *)self)->device, iid, object);
}

static ULONG STDMETHODCALLTYPE add_reference(ID3D11InfoQueue *self)
{
    return ID3D11Device_AddRef(((struct queue *)self)->device);
}

static ULONG STDMETHODCALLTYPE release(ID3D11InfoQueue *self)
{
    return ID3D11Device_Release(((struct queue *)self)->device);
}

/* Call it under the lock, before anything else that uses the store or the storage filter. */
static void take_repeats(struct queue *queue)
{
    dc_take_repeated_messages(&queue->repeated, &queue->storage_filter, &queue->store);
}

/* A finding whose later repeats should only be counted, and the text that they get. */
struct repeats {
    struct dc_tally *tally;
    const char *text;
};

/* A finding has been printed already, so `prints` is only for the application's own messages. */
static HRESULT add(struct queue *queue, D3D11_MESSAGE message, bool prints, struct repeats repeats)
{
    if (!message.pDescription)
        return E_INVALIDARG;
    message.DescriptionByteLength = strlen(message.pDescription) + 1;

    dc_acquire(&lock);
    /* One more copy of a message need not wait for the earlier ones. */
    if (!repeats.tally || !dc_is_repeated_message(&queue->repeated, repeats.tally, &message))
        take_repeats(queue);
    const bool passes = dc_store_admits(&queue->store, &queue->storage_filter, &message, 1);
    const HRESULT result = passes ? dc_store_add(&queue->store, &message) : S_OK;
    const bool breaks = dc_selection_has_any_trait(&queue->breaks, &message);
    if (repeats.tally && !breaks)
        dc_set_repeated_message(&queue->repeated, repeats.tally,
                                &(D3D11_MESSAGE){message.Category, message.Severity, message.ID, repeats.text,
                                                 strlen(repeats.text) + 1});
    else if (repeats.tally)
        repeats.tally->has_queue_message = false;
    prints = prints && passes && !queue->is_muted;
    dc_unlock(&lock);

    if (prints) {
        dc_print(message.pDescription);
        dc_print("\n");
    }
    if (passes && breaks && (queue->always_breaks || dc_debugger_is_attached()))
        dc_break();
    return result;
}

static HRESULT STDMETHODCALLTYPE add_message(ID3D11InfoQueue *self, D3D11_MESSAGE_CATEGORY category,
                                             D3D11_MESSAGE_SEVERITY severity, D3D11_MESSAGE_ID id,
                                             const char *text)
{
    return add((struct queue *)self, (D3D11_MESSAGE){category, severity, id, text, 0}, true,
               (struct repeats){0});
}

static HRESULT STDMETHODCALLTYPE add_application_message(ID3D11InfoQueue *self,
                                                         D3D11_MESSAGE_SEVERITY severity, const char *text)
{
    return add_message(self, D3D11_MESSAGE_CATEGORY_APPLICATION_DEFINED, severity,
                       D3D11_MESSAGE_ID_STRING_FROM_APPLICATION, text);
}

/* Call it under the lock. */
static void hash_settings(struct queue *queue)
{
    const struct dc_selection *denied = &queue->storage_filter.denied;
    uint64_t hash = queue->breaks_version;
    for (UINT i = 0; i < denied->counts[DC_TRAIT_ID]; i++)
        hash += dc_hash_number(0, denied->values[DC_TRAIT_ID][i]);
    queue->head.settings_hash = hash;
}

/* A breakpoint must come during the call, so a new one has every repeat examined again. */
static HRESULT set_break(struct queue *queue, enum dc_trait trait, UINT value, BOOL enable)
{
    if (enable && !dc_selection_has(&queue->breaks, trait, value))
        queue->breaks_version++;
    return dc_selection_set(&queue->breaks, trait, value, enable);
}

/* Each of the other methods is one expression on `queue` under the lock. */
#define FUNCTION(Result, name, expression, ...)                                                              \
    static Result STDMETHODCALLTYPE name(__VA_ARGS__)                                                        \
    {                                                                                                        \
        struct queue *queue = (struct queue *)self;                                                          \
        dc_acquire(&lock);                                                                                   \
        take_repeats(queue);                                                                                 \
        const Result result = (expression);                                                                  \
        hash_settings(queue);                                                                                \
        dc_unlock(&lock);                                                                                    \
        return result;                                                                                       \
    }
#define PROCEDURE(name, expression, ...)                                                                     \
    static void STDMETHODCALLTYPE name(__VA_ARGS__)                                                          \
    {                                                                                                        \
        struct queue *queue = (struct queue *)self;                                                          \
        dc_acquire(&lock);                                                                                   \
        take_repeats(queue);                                                                                 \
        (expression);                                                                                        \
        hash_settings(queue);                                                                                \
        dc_unlock(&lock);                                                                                    \
    }
#define SELF ID3D11InfoQueue *self

FUNCTION(HRESULT, set_limit, (dc_store_set_limit(&queue->store, limit), S_OK), SELF, UINT64 limit)
FUNCTION(UINT64, get_limit, queue->store.limit, SELF)
PROCEDURE(clear_messages, dc_store_clear(&queue->store), SELF)
FUNCTION(HRESULT, get_message, dc_store_get(&queue->store, &queue->retrieval_filter, index, message, size),
         SELF, UINT64 index, D3D11_MESSAGE *message, SIZE_T *size)
FUNCTION(UINT64, count_allowed, queue->store.allowed, SELF)
FUNCTION(UINT64, count_denied, queue->store.denied + queue->count_denials(queue->device), SELF)
FUNCTION(UINT64, count_stored, queue->store.count, SELF)
FUNCTION(UINT64, count_retrievable, dc_store_count(&queue->store, &queue->retrieval_filter), SELF)
FUNCTION(UINT64, count_discarded, queue->store.discarded, SELF)
PROCEDURE(set_muted, queue->is_muted = is_muted, SELF, BOOL is_muted)
FUNCTION(BOOL, get_muted, queue->is_muted, SELF)

static const D3D11_INFO_QUEUE_FILTER empty_filter = {{0}, {0}};

#define FILTER_METHODS(filter)                                                                               \
    FUNCTION(HRESULT, add_to_##filter, dc_filter_add(&queue->filter, entries), SELF,                         \
             D3D11_INFO_QUEUE_FILTER *entries)                                                               \
    FUNCTION(HRESULT, get_##filter, dc_filter_get(&queue->filter, copy, size), SELF,                         \
             D3D11_INFO_QUEUE_FILTER *copy, SIZE_T *size)                                                    \
    PROCEDURE(clear_##filter, dc_filter_clear(&queue->filter), SELF)                                         \
    FUNCTION(HRESULT, push_empty_##filter, dc_filter_push(&queue->filter, &empty_filter), SELF)              \
    FUNCTION(HRESULT, push_copy_of_##filter, dc_filter_push_copy(&queue->filter), SELF)                      \
    FUNCTION(HRESULT, push_##filter, dc_filter_push(&queue->filter, entries), SELF,                          \
             D3D11_INFO_QUEUE_FILTER *entries)                                                               \
    PROCEDURE(pop_##filter, dc_filter_pop(&queue->filter), SELF)                                             \
    FUNCTION(UINT, depth_of_##filter, dc_filter_depth(&queue->filter), SELF)
FILTER_METHODS(storage_filter)
FILTER_METHODS(retrieval_filter)

#define BREAK_METHODS(trait, TRAIT)                                                                          \
    FUNCTION(HRESULT, set_break_on_##trait, set_break(queue, DC_TRAIT_##TRAIT, value, enable), SELF,         \
             D3D11_MESSAGE_##TRAIT value, BOOL enable)                                                       \
    FUNCTION(BOOL, get_break_on_##trait, dc_selection_has(&queue->breaks, DC_TRAIT_##TRAIT, value), SELF,    \
             D3D11_MESSAGE_##TRAIT value)
BREAK_METHODS(category, CATEGORY)
BREAK_METHODS(severity, SEVERITY)
BREAK_METHODS(id, ID)

static const ID3D11InfoQueueVtbl vtable = {
    .QueryInterface = query_interface,
    .AddRef = add_reference,
    .Release = release,
    .SetMessageCountLimit = set_limit,
    .ClearStoredMessages = clear_messages,
    .GetMessage = get_message,
    .GetNumMessagesAllowedByStorageFilter = count_allowed,
    .GetNumMessagesDeniedByStorageFilter = count_denied,
    .GetNumStoredMessages = count_stored,
    .GetNumStoredMessagesAllowedByRetrievalFilter = count_retrievable,
    .GetNumMessagesDiscardedByMessageCountLimit = count_discarded,
    .GetMessageCountLimit = get_limit,
    .AddStorageFilterEntries = add_to_storage_filter,
    .GetStorageFilter = get_storage_filter,
    .ClearStorageFilter = clear_storage_filter,
    .PushEmptyStorageFilter = push_empty_storage_filter,
    .PushCopyOfStorageFilter = push_copy_of_storage_filter,
    .PushStorageFilter = push_storage_filter,
    .PopStorageFilter = pop_storage_filter,
    .GetStorageFilterStackSize = depth_of_storage_filter,
    .AddRetrievalFilterEntries = add_to_retrieval_filter,
    .GetRetrievalFilter = get_retrieval_filter,
    .ClearRetrievalFilter = clear_retrieval_filter,
    .PushEmptyRetrievalFilter = push_empty_retrieval_filter,
    .PushCopyOfRetrievalFilter = push_copy_of_retrieval_filter,
    .PushRetrievalFilter = push_retrieval_filter,
    .PopRetrievalFilter = pop_retrieval_filter,
    .GetRetrievalFilterStackSize = depth_of_retrieval_filter,
    .AddMessage = add_message,
    .AddApplicationMessage = add_application_message,
    .SetBreakOnCategory = set_break_on_category,
    .SetBreakOnSeverity = set_break_on_severity,
    .SetBreakOnID = set_break_on_id,
    .GetBreakOnCategory = get_break_on_category,
    .GetBreakOnSeverity = get_break_on_severity,
    .GetBreakOnID = get_break_on_id,
    .SetMuteDebugOutput = set_muted,
    .GetMuteDebugOutput = get_muted,
};

ID3D11InfoQueue *dc_info_queue_create(ID3D11Device *device, bool always_breaks,
                                      uint64_t (*count_denials)(ID3D11Device *device))
{
    struct queue *queue = malloc(sizeof(*queue));
    if (queue)
        *queue = (struct queue){.head.iface.lpVtbl = &vtable,
                                .device = device,
                                .always_breaks = always_breaks,
                                .count_denials = count_denials,
                                .store.limit = D3D11_INFO_QUEUE_DEFAULT_MESSAGE_COUNT_LIMIT};
    return (ID3D11InfoQueue *)queue;
}

static void destroy_filters(struct dc_filter *filter)
{
    while (filter->below)
        dc_filter_pop(filter);
    dc_filter_clear(filter);
}

void dc_info_queue_destroy(ID3D11InfoQueue *iface)
{
    struct queue *queue = (struct queue *)iface;
    if (!queue)
        return;
    dc_free_repeated_messages(&queue->repeated);
    dc_store_clear(&queue->store);
    destroy_filters(&queue->storage_filter);
    destroy_filters(&queue->retrieval_filter);
    dc_selection_clear(&queue->breaks);
    free(queue);
}

static D3D11_MESSAGE_ID message_id(const struct queue *queue, enum dc_rule_id rule, enum dc_method_id method,
                                   const struct dc_location *location)
{
    const D3D_FEATURE_LEVEL feature_level = ID3D11Device_GetFeatureLevel(queue->device);
    return dc_find_message_id(rule, method, location->parameter, feature_level)->id;
}

bool dc_info_queue_denies_id(ID3D11InfoQueue *iface, enum dc_rule_id rule, enum dc_method_id method,
                             const struct dc_location *location)
{
    struct queue *queue = (struct queue *)iface;
    const D3D11_MESSAGE_ID id = message_id(queue, rule, method, location);
    dc_acquire(&lock);
    const bool is_denied = dc_selection_has(&queue->storage_filter.denied, DC_TRAIT_ID, id);
    dc_unlock(&lock);
    /* Many unrelated rules have no id. */
    return is_denied && id != D3D11_MESSAGE_ID_UNKNOWN;
}

void dc_info_queue_add_finding(ID3D11InfoQueue *iface, enum dc_rule_id rule, enum dc_method_id method,
                               const struct dc_location *location, const struct d3dconform_finding *finding,
                               struct dc_tally *frequent)
{
    static const D3D11_MESSAGE_SEVERITY severities[] = {
        [D3DCONFORM_SEVERITY_INFO] = D3D11_MESSAGE_SEVERITY_INFO,
        [D3DCONFORM_SEVERITY_WARNING] = D3D11_MESSAGE_SEVERITY_WARNING,
        [D3DCONFORM_SEVERITY_ERROR] = D3D11_MESSAGE_SEVERITY_ERROR,
    };
    struct dc_line line = {0};
    dc_line_add_finding(&line, finding, "");
    struct queue *queue = (struct queue *)iface;
    const D3D11_MESSAGE message = {
        .Category = dc_methods[method].category,
        .Severity = severities[finding->severity],
        .ID = message_id(queue, rule, method, location),
        .pDescription = line.text,
    };
    /* The findings of a tally above the deepest level can be about any objects. */
    struct dc_line general = {0};
    if (frequent && frequent->level < DC_LEVEL_DETAILS) {
        struct d3dconform_finding without_details = *finding;
        without_details.object = without_details.parameter = "";
        without_details.message =
            "A repeat, whose details are left out because there are so many different ones";
        dc_line_add_finding(&general, &without_details, "");
    }
    add(queue, message, false, (struct repeats){frequent, general.length ? general.text : line.text});
}
