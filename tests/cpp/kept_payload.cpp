// A message is filled in one statement and posted in the next, as in C.
#include <hpsm/hpsm.h>

int main() {
    const hpsm_state_desc states[] = {{.id = 1}};
    const hpsm_transition_desc transitions[] = {{.from = 1, .on = 1, .action = [](hpsm_call *call) {
                                                     if (const int *number = HPSM_GET(int, call))
                                                         *static_cast<int *>(hpsm_owner(call)) =
                                                             *number;
                                                 }}};
    const hpsm_chart_desc desc = {HPSM_STATES(states), HPSM_TRANSITIONS(transitions)};
    const int sent = 12;
    int received = 0;
    hpsm_chart *chart = hpsm_chart_create(&desc, nullptr);
    hpsm_machine *machine = hpsm_machine_create(chart, &received);
    hpsm_machine_start(machine, nullptr);
    const hpsm_message message = {.event = 1, .payload = HPSM_PAYLOAD(int, &sent)};
    hpsm_machine_post(machine, &message);
    hpsm_machine_destroy(machine);
    hpsm_chart_destroy(chart);
    return received == sent ? 0 : 1;
}
