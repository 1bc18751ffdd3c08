// A game server's tick, in small. Two instances of a dungeon share one map. In each, monsters
// patrol until they see the player, and then chase. In the second, the player shuts a door.
//
//     server dungeon.navmesh.json

#include <array>
#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#include "wayfold.h"

namespace {

constexpr double tick_seconds = 0.05;
constexpr double sight = 9, reach = 1.2, player_speed = 2, monster_speed = 3;

void check(WayfoldError code) {
    if (code != WAYFOLD_ERROR_NONE) throw std::runtime_error(wayfold_last_error());
}

// Frees a handle when it goes out of scope.
template <WayfoldError (*release)(uint64_t)>
struct Owned {
    uint64_t handle = 0;

    Owned() = default;
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { release(handle); }
    operator uint64_t() const { return handle; }
};

double distance(WayfoldPoint a, WayfoldPoint b) { return std::hypot(b.x - a.x, b.z - a.z); }

struct Monster {
    const char* id;
    std::array<WayfoldPoint, 2> beat;
    enum { patrolling, chasing, stopped } mood = patrolling;
};

class Instance {
public:
    Instance(std::string name, WayfoldMap map) : name(std::move(name)) {
        check(wayfold_world_new(map, &world.handle));
        for (const Monster& monster : monsters) {
            check(wayfold_put_agent(world, monster.id, monster.beat[0], 0.4, monster_speed));
            check(wayfold_agent_patrol(world, monster.id, monster.beat.data(), monster.beat.size(), 0.5));
        }
    }

    // A client's word is not taken: its move is cut to its speed, and slid along the walls.
    void move_player(WayfoldSearcher searcher, WayfoldPoint wish) {
        double share = std::fmin(1, player_speed * tick_seconds / distance(player, wish));
        WayfoldMove move{player, {player.x + (wish.x - player.x) * share, 0, player.z + (wish.z - player.z) * share}};
        WayfoldLanding landing;
        check(wayfold_slide(searcher, world, &move, 1, &landing));
        player = landing.point;
    }

    void shut_door() {
        check(wayfold_put_box(world, "door", {12, 1, 5}, {0.2, 2, 3}, 0));
        say("the player", "shuts the door");
    }

    void tick(WayfoldSearcher searcher) {
        check(wayfold_crowd_step(world, tick_seconds));
        clock += tick_seconds;
        size_t count;
        check(wayfold_crowd_agents(world, agents.data(), agents.size(), &count));

        // One call casts every monster's line to the player.
        for (size_t i = 0; i < count; i++) looks[i] = {agents[i].position, player};
        check(wayfold_raycast(searcher, world, looks.data(), count, rays.data()));
        for (size_t i = 0; i < count; i++) think(monsters[i], agents[i], rays[i].share == 1);
    }

private:
    void think(Monster& monster, const WayfoldAgent& agent, bool has_clear_line) {
        double gap = distance(agent.position, player);
        if (monster.mood == Monster::patrolling && has_clear_line && gap < sight) {
            monster.mood = Monster::chasing;
            say(monster.id, "sees the player");
        }
        if (monster.mood != Monster::chasing) return;
        bool is_shut_out = agent.reason == WAYFOLD_REASON_BLOCKED;
        if (gap > reach && !is_shut_out) return check(wayfold_agent_chase(world, monster.id, player, reach / 2));
        monster.mood = Monster::stopped;
        check(wayfold_agent_stop(world, monster.id));
        say(monster.id, is_shut_out ? "is shut out" : "catches the player");
    }

    void say(const char* who, const char* what) const { std::printf("%5.2f s  %s: %s %s\n", clock, name.c_str(), who, what); }

    std::string name;
    Owned<wayfold_world_free> world;
    double clock = 0;
    WayfoldPoint player{8, 0, 5};
    std::vector<Monster> monsters{{"orc", {{{30, 0, 8}, {19, 0, 6}}}}, {"troll", {{{30, 0, 2}, {19, 0, 4}}}}};
    std::vector<WayfoldAgent> agents{monsters.size()};
    std::vector<WayfoldMove> looks{monsters.size()};
    std::vector<WayfoldRay> rays{monsters.size()};
};

void serve(const char* map_file) {
    Owned<wayfold_map_free> map;
    Owned<wayfold_searcher_free> searcher;
    check(wayfold_map_open(map_file, &map.handle));
    check(wayfold_searcher_new(nullptr, &searcher.handle));

    Instance careless("careless", map), careful("careful", map);
    for (int tick = 0; tick < 300; tick++) {
        // Each player looks into the hall, and then backs away down the passage.
        WayfoldPoint wish = tick < 70 ? WayfoldPoint{13, 0, 5} : WayfoldPoint{1, 0, 5};
        if (tick == 95) careful.shut_door();
        for (Instance* instance : {&careless, &careful}) {
            instance->move_player(searcher, wish);
            instance->tick(searcher);
        }
    }
}

}  // namespace

int main(int count, char** arguments) {
    try {
        if (count != 2) throw std::runtime_error("name the map: server dungeon.navmesh.json");
        serve(arguments[1]);
    } catch (const std::runtime_error& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 2;
    }
    std::printf("%zu handles are left\n", wayfold_live_handles());
}
