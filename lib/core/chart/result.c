#include <hpsm/result.h>

const char *hpsm_result_text(hpsm_result result) {
    switch (result) {
    case HPSM_OK:
        return "done";
    case HPSM_QUEUED:
        return "queued";
    case HPSM_DEFERRED:
        return "deferred";
    case HPSM_UNHANDLED:
        return "no active state handles it";
    case HPSM_GUARDED:
        return "a guard said no";
    case HPSM_TOO_SOON:
        return "its time has not come";
    case HPSM_OVERRULED:
        return "a conflicting transition was taken";
    case HPSM_CANCELLED:
        return "it was cancelled";
    case HPSM_E_ARGUMENT:
        return "an argument is NULL or out of range";
    case HPSM_E_MEMORY:
        return "out of memory";
    case HPSM_E_BUFFER:
        return "the buffer is too short or misaligned";
    case HPSM_E_LIMIT:
        return "past a limit";
    case HPSM_E_BUSY:
        return "it is busy until a step or a load ends";
    case HPSM_E_NOT_RUNNING:
        return "the machine is not running";
    case HPSM_E_RUNNING:
        return "the machine has already started";
    case HPSM_E_UNKNOWN_STATE:
        return "the chart has no such state";
    case HPSM_E_UNKNOWN_EVENT:
        return "the chart names no such event";
    case HPSM_E_ON_STACK:
        return "the stack already holds the target";
    case HPSM_E_NOTHING_TO_POP:
        return "no pushed state is there to close";
    case HPSM_E_NOT_SUSPENDED:
        return "the target is not suspended";
    case HPSM_E_BARE_OVERLAY:
        return "the overlay's parent is not active";
    case HPSM_E_PAYLOAD:
        return "wrong payload";
    case HPSM_E_STACK_FULL:
        return "the stack is full";
    case HPSM_E_QUEUE_FULL:
        return "the queue is full";
    case HPSM_E_STALE:
        return "it is stale: what it names has ended";
    case HPSM_E_STEP_LIMIT:
        return "the machine did not come to rest";
    case HPSM_E_BAD_ID:
        return "an id is not positive";
    case HPSM_E_DUPLICATE:
        return "used twice";
    case HPSM_E_CYCLE:
        return "its own ancestor";
    case HPSM_E_BAD_STATE:
        return "invalid state";
    case HPSM_E_BAD_TRANSITION:
        return "invalid transition";
    case HPSM_E_FORMAT:
        return "damaged, or of another format";
    case HPSM_E_VERSION:
        return "needs a later version of hpsm";
    case HPSM_E_MISMATCH:
        return "does not fit this chart";
    case HPSM_E_IO:
        return "cannot read or write the file";
    }
    return "unknown result";
}
