// A C face on DetourCrowd, set up as RecastDemo's crowd tool sets it up.

#include <algorithm>
#include <memory>

#include <DetourCrowd.h>

extern "C" {

// `sampling` is the divisions, rings and depth of obstacle avoidance. Returns null on failure.
dtCrowd* shim_crowd_new(dtNavMesh* mesh, int agents, float radius, const unsigned char* sampling) {
    auto crowd = std::make_unique<dtCrowd>();
    if (!crowd->init(agents, radius, mesh)) return nullptr;
    dtObstacleAvoidanceParams avoidance = *crowd->getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = sampling[0];
    avoidance.adaptiveRings = sampling[1];
    avoidance.adaptiveDepth = sampling[2];
    crowd->setObstacleAvoidanceParams(0, &avoidance);
    return crowd.release();
}

// The agent gets its whole corridor now. The crowd's own queue would keep most of a thousand agents
// standing for many seconds.
bool shim_crowd_add(dtCrowd* crowd, const float* from, const float* to, float radius, float speed) {
    dtCrowdAgentParams params{};
    params.radius = radius;
    params.height = 2;
    params.maxAcceleration = 8;
    params.maxSpeed = speed;
    params.collisionQueryRange = radius * 12;
    params.pathOptimizationRange = radius * 30;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS |
                         DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    const int number = crowd->addAgent(from, &params);
    if (number < 0) return false;

    dtCrowdAgent& agent = *crowd->getEditableAgent(number);
    const dtNavMeshQuery& query = *crowd->getNavMeshQuery();
    const dtQueryFilter* filter = crowd->getFilter(0);
    query.findNearestPoly(to, crowd->getQueryHalfExtents(), filter, &agent.targetRef,
                          agent.targetPos);
    constexpr int MOST_POLYGONS = 255;
    dtPolyRef corridor[MOST_POLYGONS];
    int polygons = 0;
    query.findPath(agent.corridor.getFirstPoly(), agent.targetRef, agent.npos, agent.targetPos,
                   filter, corridor, &polygons, MOST_POLYGONS);
    if (polygons == 0 || corridor[polygons - 1] != agent.targetRef) return false;
    agent.corridor.setCorridor(agent.targetPos, corridor, polygons);
    agent.targetState = DT_CROWDAGENT_TARGET_VALID;
    return true;
}

void shim_crowd_step(dtCrowd* crowd, float seconds) { crowd->update(seconds, nullptr); }

void shim_crowd_position(dtCrowd* crowd, int agent, float* position) {
    std::copy_n(crowd->getAgent(agent)->npos, 3, position);
}

void shim_crowd_free(dtCrowd* crowd) { delete crowd; }
}
