#include "host/tour_script.h"

/* clang-format off */
#define TAP(name) {ACT_TAP, .key = SDLK_##name}
#define HOLD(name) {ACT_HOLD, .key = SDLK_##name}
#define RELEASE(name) {ACT_RELEASE, .key = SDLK_##name}
#define CLICK(across, down) {ACT_CLICK, .x = (across), .y = (down)}
#define RESIZE(width, height) {ACT_RESIZE, .x = (width), .y = (height)}
#define PASS(time) {ACT_PASS, .seconds = (time)}
#define WITHIN(time, name, state) {ACT_AWAIT, .seconds = (time), .machine = #name, .text = #state}
#define AWAIT(name, state) WITHIN(9, name, state)
#define PICTURE(name) PASS(0.7), {ACT_PICTURE, .text = (name)}
#define SNAP(name) {ACT_PICTURE, .text = (name)}
#define SCORES(file) {ACT_SCORES, .text = (file)}
#define JUMP(time) HOLD(SPACE), PASS(time), RELEASE(SPACE)

const struct step tour_script[] = {
    AWAIT(flow, menu), AWAIT(connection, connected), PICTURE("menu"),

    /* The windows: one that loads at once, and one whose file is damaged and then mended. */
    TAP(h), AWAIT(help, shown), PICTURE("help"),
    TAP(h), AWAIT(help, hidden), TAP(h), AWAIT(help, shown), TAP(ESCAPE), AWAIT(help, closed),
    SCORES("hpsm-demo scores 1\n6150 48 9 88 won\n2400 thirty 5 71 fell\n"),
    TAP(TAB), AWAIT(scores, failed), PICTURE("scores-failed"),
    SCORES("hpsm-demo scores 1\n6150 48 9 88 won\n2400 30 5 71 fell\n1900 26 4 120 late\n"),
    TAP(RIGHT), TAP(RETURN), AWAIT(scores, loading), PASS(0.15), SNAP("scores-loading"),
    AWAIT(scores, shown), TAP(ESCAPE), AWAIT(scores, closed),

    /* Options, by mouse. */
    CLICK(200, 380), AWAIT(flow, options), CLICK(480, 375), AWAIT(flow, menu),

    /* Play, with the inspector for a moment. */
    CLICK(200, 200), AWAIT(flow, playing),
    HOLD(RIGHT), PASS(0.3), JUMP(0.8), PASS(0.4), JUMP(0.55), SNAP("playing"),
    TAP(F1), PASS(0.3), SNAP("inspector"), TAP(F1), PASS(0.3), RELEASE(RIGHT),

    /* Pause, options again, and leaving by way of the question. */
    TAP(ESCAPE), AWAIT(flow, paused), PICTURE("paused"),
    TAP(DOWN), TAP(RETURN), AWAIT(flow, options), TAP(LEFT), PICTURE("options"),
    TAP(ESCAPE), AWAIT(flow, paused),
    TAP(DOWN), TAP(DOWN), TAP(RETURN), AWAIT(flow, confirm_quit), PICTURE("confirm-quit"),
    TAP(ESCAPE), AWAIT(flow, paused),
    TAP(RETURN), AWAIT(flow, confirm_quit), TAP(RIGHT), TAP(RETURN), AWAIT(flow, menu),

    /* Continue, and play on while the server is away. */
    TAP(DOWN), TAP(RETURN), AWAIT(flow, paused), TAP(ESCAPE), AWAIT(flow, playing),
    TAP(n), AWAIT(connection, reconnecting), PICTURE("reconnecting"), PASS(1),
    TAP(n), AWAIT(connection, connected),

    /* Lose by standing on the plank until nightfall, and find the score in the table. */
    WITHIN(125, flow, game_over), PICTURE("game-over"),
    TAP(TAB), AWAIT(scores, shown), PICTURE("scores"),
    TAP(TAB), AWAIT(scores, hidden), TAP(TAB), AWAIT(scores, shown),
    TAP(ESCAPE), AWAIT(scores, closed),

    /* Retry, lose to an enemy, and quit from a window of another shape. */
    TAP(RETURN), AWAIT(flow, playing), WITHIN(125, flow, game_over),
    TAP(ESCAPE), AWAIT(flow, menu), RESIZE(640, 480), PICTURE("resized"),
    CLICK(140, 343), AWAIT(flow, confirm_quit), TAP(RIGHT), TAP(RETURN), AWAIT(flow, ended),
    {.act = ACT_END},
};
/* clang-format on */
