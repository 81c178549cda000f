#include <hpsm/result.h>

#define AT(result) [(result)-HPSM_E_IO]

static const char *const texts[] = {
    AT(HPSM_OK) = "done",
    AT(HPSM_QUEUED) = "queued",
    AT(HPSM_DEFERRED) = "deferred",
    AT(HPSM_UNHANDLED) = "no active state handles it",
    AT(HPSM_GUARDED) = "a guard said no",
    AT(HPSM_TOO_SOON) = "its time has not come",
    AT(HPSM_OVERRULED) = "a conflicting transition was taken",
    AT(HPSM_CANCELLED) = "it was cancelled",
    AT(HPSM_E_ARGUMENT) = "an argument is NULL or out of range",
    AT(HPSM_E_MEMORY) = "out of memory",
    AT(HPSM_E_BUFFER) = "the buffer is too short or misaligned",
    AT(HPSM_E_LIMIT) = "past a limit",
    AT(HPSM_E_BUSY) = "it is busy until a step or a load ends",
    AT(HPSM_E_NOT_RUNNING) = "the machine is not running",
    AT(HPSM_E_RUNNING) = "the machine has already started",
    AT(HPSM_E_UNKNOWN_STATE) = "the chart has no such state",
    AT(HPSM_E_UNKNOWN_EVENT) = "the chart names no such event",
    AT(HPSM_E_ON_STACK) = "the stack already holds the target",
    AT(HPSM_E_NOTHING_TO_POP) = "no pushed state is there to close",
    AT(HPSM_E_NOT_SUSPENDED) = "the target is not suspended",
    AT(HPSM_E_BARE_OVERLAY) = "the overlay has nothing beneath it",
    AT(HPSM_E_PAYLOAD) = "wrong payload",
    AT(HPSM_E_STACK_FULL) = "the stack is full",
    AT(HPSM_E_QUEUE_FULL) = "the queue is full",
    AT(HPSM_E_STALE) = "it is stale: what it names has ended",
    AT(HPSM_E_STEP_LIMIT) = "the machine did not come to rest",
    AT(HPSM_E_BAD_ID) = "an id is not positive",
    AT(HPSM_E_DUPLICATE) = "used twice",
    AT(HPSM_E_CYCLE) = "its own ancestor",
    AT(HPSM_E_BAD_STATE) = "invalid state",
    AT(HPSM_E_BAD_TRANSITION) = "invalid transition",
    AT(HPSM_E_FORMAT) = "damaged, or of another format",
    AT(HPSM_E_VERSION) = "needs a later version of hpsm",
    AT(HPSM_E_MISMATCH) = "does not fit this chart",
    AT(HPSM_E_IO) = "cannot read or write the file",
};

const char *hpsm_result_text(hpsm_result result) {
    unsigned index = (unsigned)result - (unsigned)HPSM_E_IO;
    return index < HPSM_COUNT(texts) ? texts[index] : "unknown result";
}
