// C++17 has no designated initialisers, so descriptions are filled in field by field.
#include <hpsm/hpsm.h>

struct Score {
    int points;
    double seconds;
};

enum { PLAYING = 1, GAME_OVER };

static void keep_score(hpsm_call *call) {
    if (!HPSM_GET(int, call))
        *static_cast<Score *>(hpsm_owner(call)) = *HPSM_GET(Score, call);
}

int main() {
    hpsm_state_desc states[2] = {};
    states[0].id = PLAYING;
    states[1].id = GAME_OVER;
    states[1].payload = HPSM_TYPE(Score);
    states[1].on_enter = keep_score;
    hpsm_chart_desc desc = {};
    desc.states = states;
    desc.state_count = HPSM_COUNT(states);

    Score sent = {42, 1.5}, kept = {};
    hpsm_chart *chart = hpsm_chart_create(&desc, nullptr);
    hpsm_machine *machine = hpsm_machine_create(chart, &kept);
    hpsm_machine_start(machine, nullptr);
    hpsm_result wrong = hpsm_machine_change(machine, GAME_OVER, HPSM_PAYLOAD(int, &sent.points));
    hpsm_machine_change(machine, GAME_OVER, HPSM_PAYLOAD(Score, &sent));
    hpsm_machine_destroy(machine);
    hpsm_chart_destroy(chart);
    return wrong == HPSM_E_PAYLOAD && kept.points == 42 && kept.seconds == 1.5 ? 0 : 1;
}
