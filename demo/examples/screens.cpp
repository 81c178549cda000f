// A game's screens in C++, with one class for each. Build it with
//     c++ -std=c++17 screens.cpp $(pkg-config --cflags --libs hpsm)
#include <hpsm/hpsm.hpp>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

enum class Screen { menu = 1, playing, paused, game_over };
enum class Event { start = 1, escape, hit };

struct Score {
    int points;
};

struct Game {
    int best = 0;
    void show_menu() const { std::printf("best so far: %d\n", best); }
};

using Flow = hpsm::machine<Screen, Event, Game>;

class Playing {
  public:
    Playing() { std::puts("level loaded"); }
    ~Playing() { std::puts("level freed"); }

    void on_update(Flow::call &call) {
        score.points += 10;
        if (enemies.empty())
            call.change(Screen::game_over, score);
    }
    void on_pause() { std::puts("music off"); }
    void on_resume() { std::puts("music on"); }

    bool has_enemy() const { return !enemies.empty(); }
    void defeat_enemy() {
        std::printf("the %s is defeated\n", enemies.back().c_str());
        enemies.pop_back();
    }

  private:
    std::vector<std::string> enemies = {"ogre", "bat"};
    Score score = {0};
};

struct GameOver {
    using payload = Score;

    GameOver(Flow::call &call, const Score &score) {
        if (score.points > call.owner().best)
            call.owner().best = score.points;
    }
};

static Flow::desc describe_flow() {
    Flow::desc desc("flow");
    desc.state(Screen::menu, "menu").on_enter<&Game::show_menu>();
    desc.state<Playing>(Screen::playing, "playing");
    desc.state(Screen::paused, "paused").overlay();
    desc.state<GameOver>(Screen::game_over, "game_over");

    desc.from(Screen::menu).on(Event::start).to(Screen::playing);
    desc.from(Screen::playing).on(Event::escape).op(HPSM_PUSH).to(Screen::paused);
    desc.from<Playing>(Screen::playing)
        .on(Event::hit)
        .guard<&Playing::has_enemy>()
        .action<&Playing::defeat_enemy>();
    desc.from(Screen::paused).on(Event::escape).op(HPSM_POP);
    desc.from(Screen::game_over).after(2).to(Screen::menu);
    return desc;
}

int main() {
    hpsm_error error;
    const Flow::chart chart(describe_flow(), &error);
    if (!chart) {
        std::fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    Game game;
    Flow flow(chart, game);
    if (!flow) {
        std::fputs("out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    const hpsm::subscription log = flow.subscribe(
        [&](Flow::move_info move) { std::printf("[%s]\n", flow.state_name(move.to())); });

    flow.start();
    for (Event event : {Event::start, Event::hit, Event::escape, Event::escape, Event::hit}) {
        flow.send(event);
        flow.update(1.0 / 60);
    }
    flow.update(2);
}
