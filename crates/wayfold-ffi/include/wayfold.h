// Wayfold: exact shortest routes through 3D scenes.
//
// Generated from the wayfold-ffi crate; do not edit. `cargo xtask generate-bindings` writes it.
//
// Failures
//   A function that can fail returns a WayfoldError, and wayfold_last_error() then says why. No
//   panic or exception leaves the library. As in any Rust program, running out of memory aborts.
//
// Handles
//   A handle is a number, and never 0. Free each one once, in any order; freeing 0 does nothing.
//   One that was freed, or is of another kind, gives WAYFOLD_ERROR_INVALID_HANDLE.
//
// Pointers
//   A pointer must be valid for its count or capacity until the call returns; none is kept. It may
//   be null if that count is 0. An output must not overlap another argument. Strings are UTF-8 and
//   end in a NUL, unless they come with a count.
//
// Texts
//   A function with `text, capacity, length` sets *length to the length of its text in bytes, and
//   writes the text and a NUL if capacity is greater. Otherwise it gives WAYFOLD_ERROR_SHORT_BUFFER.
//
// Threads
//   Any function may be called from any thread, on any handle: each object has its own lock.
//   - A map never changes.
//   - Any number of questions about a world run at once. An edit waits for them, and they for it.
//     Pieces are baked aside, and only other edits wait for that.
//   - Calls on one searcher take turns. Give each thread a searcher of its own.
//   - Calls on one world's crowd take turns. To the world, they count as questions.
//   - Freeing an object waits for the calls that are using it.
//   - wayfold_last_error() is for the calling thread. In Go, call it in the same cgo call.
//   From `cargo build -p wayfold-ffi`, the library starts a thread only to index a world again, once
//   pieces have changed one that had an index. With `--features parallel`, or from a build of the whole
//   workspace, it bakes, indexes and steps large crowds on all cores.

#ifndef WAYFOLD_H
#define WAYFOLD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call failed, if it did. Later releases may add codes.
enum WayfoldError
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It worked. Finding no route is an answer, not a failure.
    WAYFOLD_ERROR_NONE = 0,
    // A pointer is null or misaligned.
    WAYFOLD_ERROR_INVALID_POINTER = 1,
    // A handle was freed, was never given out, or is of another kind.
    WAYFOLD_ERROR_INVALID_HANDLE = 2,
    // A buffer is too short. The size that it needs has been written.
    WAYFOLD_ERROR_SHORT_BUFFER = 3,
    // The file cannot be read, or holds no valid map.
    WAYFOLD_ERROR_INVALID_MAP = 4,
    // A query, an edit or a text is malformed, or does not suit the map.
    WAYFOLD_ERROR_INVALID_REQUEST = 5,
    // The input is past a size limit.
    WAYFOLD_ERROR_TOO_LARGE = 6,
    // A bug in Wayfold. An object that the call was changing can then only be freed.
    WAYFOLD_ERROR_INTERNAL = 7,
    // The request has the digest of another world.
    WAYFOLD_ERROR_DIGEST_MISMATCH = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WayfoldError WayfoldError;
#else
typedef int32_t WayfoldError;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an agent is doing. Later releases may add states.
enum WayfoldAgentState
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It has no task.
    WAYFOLD_AGENT_STATE_IDLE = 0,
    // It is on its way.
    WAYFOLD_AGENT_STATE_MOVING = 1,
    // It stands for now: for a route, behind an obstacle or another agent, or in a pause.
    WAYFOLD_AGENT_STATE_WAITING = 2,
    // It is between the ends of a link.
    WAYFOLD_AGENT_STATE_ON_LINK = 3,
    // It is at its goal, or as near to its quarry as it was asked to be.
    WAYFOLD_AGENT_STATE_ARRIVED = 4,
    // It cannot go on. It tries again when the world changes.
    WAYFOLD_AGENT_STATE_BLOCKED = 5,
    // Another state, which only a JSON answer names.
    WAYFOLD_AGENT_STATE_OTHER = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WayfoldAgentState WayfoldAgentState;
#else
typedef int32_t WayfoldAgentState;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a goal was not reached. Later releases may add reasons.
enum WayfoldReason
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nothing went wrong.
    WAYFOLD_REASON_NONE = 0,
    // The start is too far from walkable ground.
    WAYFOLD_REASON_START_OFF_MAP = 1,
    // The goal, or a stop, is too far from walkable ground.
    WAYFOLD_REASON_GOAL_OFF_MAP = 2,
    // The ends are on different islands.
    WAYFOLD_REASON_DISCONNECTED = 3,
    // There would be a route but for obstacles.
    WAYFOLD_REASON_BLOCKED = 4,
    // There would be a route for a smaller radius.
    WAYFOLD_REASON_TOO_NARROW = 5,
    // The search used up its budget.
    WAYFOLD_REASON_BUDGET = 6,
    // Vehicles on a graph wait for one another in a ring.
    WAYFOLD_REASON_DEADLOCK = 7,
    // Another reason, which only the JSON answer names.
    WAYFOLD_REASON_OTHER = 8,
    // There would be a route for a smaller height.
    WAYFOLD_REASON_TOO_LOW = 9,
    // There would be a route for a greater climb or slope.
    WAYFOLD_REASON_TOO_STEEP = 10,
    // Other agents, or a full link, hold an agent up.
    WAYFOLD_REASON_CROWDED = 11,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WayfoldReason WayfoldReason;
#else
typedef int32_t WayfoldReason;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How far a route gets.
enum WayfoldStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // There is no route.
    WAYFOLD_STATUS_UNREACHABLE = 0,
    // It ends as near the goal as it can. This comes only with the option "partial".
    WAYFOLD_STATUS_PARTIAL = 1,
    // It reaches the goal.
    WAYFOLD_STATUS_COMPLETE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WayfoldStatus WayfoldStatus;
#else
typedef int32_t WayfoldStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The handle of a world: a map in play, with its own obstacles, links and crowd.
typedef uint64_t WayfoldWorld;

// A position or a vector, in metres and in the map's own axes.
typedef struct {
    double x;
    double y;
    double z;
} WayfoldPoint;

// An agent, as the last step left it.
typedef struct {
    // Where it is.
    WayfoldPoint position;
    // The level unit vector that it faces along.
    WayfoldPoint heading;
    // Its level velocity, in metres a second.
    WayfoldPoint velocity;
    // What it is doing.
    WayfoldAgentState state;
    // Why it cannot reach its goal. It may still be moving, as far as it can get.
    WayfoldReason reason;
} WayfoldAgent;

// The handle of a map: walkable space, which never changes.
typedef uint64_t WayfoldMap;

// The handle of a searcher: one thread's search options, scratch memory and last answer.
typedef uint64_t WayfoldSearcher;

// A route, but for its points.
typedef struct {
    // How far it gets.
    WayfoldStatus status;
    // Why it is not complete.
    WayfoldReason reason;
    // The 3D length of its points.
    double length;
    // What was minimised: length in plan view times area cost, plus link costs.
    double cost;
    // How many points it has.
    size_t count;
} WayfoldRoute;

// A straight move along the ground.
typedef struct {
    // Where it starts. This is snapped onto the map.
    WayfoldPoint from;
    // Where it is headed. The height does not count.
    WayfoldPoint to;
} WayfoldMove;

// A place on the ground.
typedef struct {
    // Where it is; or, if there is a `reason`, the point that was given.
    WayfoldPoint point;
    // None, or that the point that was given is off the map.
    WayfoldReason reason;
} WayfoldLanding;

// How far a ray got.
typedef struct {
    // Where it ended; or, if there is a `reason`, its start.
    WayfoldPoint point;
    // The level unit normal of the wall that it hit, or zeros.
    WayfoldPoint normal;
    // How much of the way it got, from 0 to 1.
    double share;
    // None, or that the start is off the map.
    WayfoldReason reason;
} WayfoldRay;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Adds the idle agent `id` to the world's crowd, or moves it and keeps its task. It stays `radius`
// from other agents and from walls. A JSON request can give it more options, which this call keeps too.
WayfoldError wayfold_put_agent(WayfoldWorld world,
                               const char *id,
                               WayfoldPoint position,
                               double radius,
                               double speed);

// Takes the agent `id` out. The others keep their order.
WayfoldError wayfold_remove_agent(WayfoldWorld world, const char *id);

// Tells an agent to stand.
WayfoldError wayfold_agent_stop(WayfoldWorld world, const char *id);

// Tells an agent to go to `goal` and stop. If it cannot, its state and reason will say so.
WayfoldError wayfold_agent_go_to(WayfoldWorld world, const char *id, WayfoldPoint goal);

// Tells an agent to go to each stop in turn, round and round, waiting `pause` seconds at each.
WayfoldError wayfold_agent_patrol(WayfoldWorld world,
                                  const char *id,
                                  const WayfoldPoint *stops,
                                  size_t count,
                                  double pause);

// Tells an agent to get within `distance` of `quarry`. Call it whenever the quarry moves: the
// agent keeps its route, and looks for a new one no more often than usual.
WayfoldError wayfold_agent_chase(WayfoldWorld world,
                                 const char *id,
                                 WayfoldPoint quarry,
                                 double distance);

// Puts a player, or an agent on a manual link, where the game has it. A JSON request makes an agent
// a player.
WayfoldError wayfold_move_agent(WayfoldWorld world, const char *id, WayfoldPoint position);

// Ends an agent's crossing of a manual link, which the game has played.
WayfoldError wayfold_finish_link(WayfoldWorld world, const char *id);

// Moves the world's agents on by `seconds`.
WayfoldError wayfold_crowd_step(WayfoldWorld world, double seconds);

// Sets `count` to the number of the world's agents, and writes them in the order in which they
// were added.
WayfoldError wayfold_crowd_agents(WayfoldWorld world,
                                  WayfoldAgent *agents,
                                  size_t capacity,
                                  size_t *count);

// The message of this thread's last failure, or "" if it has had none. It is valid until this
// thread's next call into Wayfold.
const char *wayfold_last_error(void);

// Loads the map in a file of any format that Wayfold reads. A scene is baked and indexed on the way.
WayfoldError wayfold_map_open(const char *path,
                              WayfoldMap *map);

// As `wayfold_map_open`. `options` is null, or a JSON object that may have the "encoding" of a text
// file, such as "windows-1252"; the "vehicle_type" whose lanes to read from a LIF file; the metres of
// "drop" and "jump" for which a scene gets links; "index", which is false to leave a scene without
// one, or true to index any map; and "pieces", which is false to bake a scene into a smaller map that
// takes none.
WayfoldError wayfold_map_open_with(const char *path,
                                   const char *options,
                                   WayfoldMap *map);

// As `wayfold_map_open`, from the content of a file. The bytes are not needed afterwards.
WayfoldError wayfold_map_read(const uint8_t *bytes, size_t count, WayfoldMap *map);

// As `wayfold_map_read`, with the `options` of `wayfold_map_open_with`.
WayfoldError wayfold_map_read_with(const uint8_t *bytes,
                                   size_t count,
                                   const char *options,
                                   WayfoldMap *map);

// Makes a second map that has an index, and so finds the same routes faster. This can take
// seconds; a file from `wayfold convert` has its index already.
WayfoldError wayfold_map_with_index(WayfoldMap map, WayfoldMap *indexed);

// Writes what loading assumed or left out, a line each. Put it in the server's log.
WayfoldError wayfold_map_notes(WayfoldMap map, char *text, size_t capacity, size_t *length);

// Writes the map's size, islands and repairs, as `wayfold inspect --json` does.
WayfoldError wayfold_map_report(WayfoldMap map, char *text, size_t capacity, size_t *length);

// Frees the handle. The map itself lasts until its worlds are freed too.
WayfoldError wayfold_map_free(WayfoldMap map);

// Finds the best route. If `points` is too short, `route` is still filled in, and
// `wayfold_last_points` gives the points without a second search. `wayfold_last_answer` has the
// details, such as which legs are links, and of what kind.
WayfoldError wayfold_find_path(WayfoldSearcher searcher,
                               WayfoldWorld world,
                               WayfoldPoint from,
                               WayfoldPoint to,
                               WayfoldRoute *route,
                               WayfoldPoint *points,
                               size_t capacity);

// Writes the points of the route that this searcher's `wayfold_find_path` just found.
WayfoldError wayfold_last_points(WayfoldSearcher searcher, WayfoldPoint *points, size_t capacity);

// Writes, for people, why that route is not complete; or nothing, if it is.
WayfoldError wayfold_last_reason(WayfoldSearcher searcher,
                                 char *text,
                                 size_t capacity,
                                 size_t *length);

// Adds the piece `id`, or replaces it, and bakes what it touches. The map must be a scene, or a file
// from `wayfold bake --editable`. Other threads search and step the world as it was until that is done.
//
// `indices` has three vertices for each triangle, anticlockwise as seen from outside. `areas` is null,
// or has the area of each triangle. With `obstacle`, none of it is floor. The lists are not needed
// afterwards.
WayfoldError wayfold_put_piece(WayfoldWorld world,
                               const char *id,
                               const WayfoldPoint *vertices,
                               size_t vertex_count,
                               const uint32_t *indices,
                               size_t triangle_count,
                               const uint8_t *areas,
                               bool obstacle);

// Takes away the piece `id`, which must exist. A scene's own named objects are pieces too.
WayfoldError wayfold_remove_piece(WayfoldWorld world, const char *id);

// Finds where each move ends if it slides along the walls and obstacles that it meets. However
// long, it passes through none, so this can check the moves that clients send.
WayfoldError wayfold_slide(WayfoldSearcher searcher,
                           WayfoldWorld world,
                           const WayfoldMove *moves,
                           size_t count,
                           WayfoldLanding *results);

// Follows each move along the surface until a wall or an obstacle stops it.
WayfoldError wayfold_raycast(WayfoldSearcher searcher,
                             WayfoldWorld world,
                             const WayfoldMove *moves,
                             size_t count,
                             WayfoldRay *results);

// Finds the walkable point nearest to each point, however far. It has a `reason` only if nothing
// is walkable.
WayfoldError wayfold_nearest_point(WayfoldSearcher searcher,
                                   WayfoldWorld world,
                                   const WayfoldPoint *points,
                                   size_t count,
                                   WayfoldLanding *results);

// Carries out any question, edit or command to the crowd, given as `count` bytes of JSON, and writes
// the JSON answer. A bad request fails, and also gets an answer with the status "invalid".
//
// If `text` is too short, the request has still been carried out. Do not send it again: get the
// answer from `wayfold_last_answer`. A bad request keeps its own code even then, so compare
// `*length` with `capacity`.
WayfoldError wayfold_request(WayfoldSearcher searcher,
                             WayfoldWorld world,
                             const char *json,
                             size_t count,
                             char *text,
                             size_t capacity,
                             size_t *length);

// Writes the JSON answer to this searcher's last `wayfold_request` or `wayfold_find_path`. For the
// latter, the world must not have been freed.
WayfoldError wayfold_last_answer(WayfoldSearcher searcher,
                                 char *text,
                                 size_t capacity,
                                 size_t *length);

// Makes a searcher, which serves any number of worlds. `options` is null, or a JSON query without
// "from" and "to", such as {"partial": true, "area_costs": {"3": 10}}. They apply to the flat
// calls; a JSON request has its own.
WayfoldError wayfold_searcher_new(const char *options, WayfoldSearcher *searcher);

// Frees a searcher.
WayfoldError wayfold_searcher_free(WayfoldSearcher searcher);

// How many handles have been given out and not freed. A leak checker cannot see these.
size_t wayfold_live_handles(void);

// Makes a world with the obstacles and links that the map stores. It shares the map, so one for
// each dungeon instance is cheap.
WayfoldError wayfold_world_new(WayfoldMap map, WayfoldWorld *world);

// Makes a cheap copy of a world's pieces, obstacles and links as they are now, without its agents.
// Searches on the copy do not hold up edits of the original.
WayfoldError wayfold_world_snapshot(WayfoldWorld world, WayfoldWorld *snapshot);

// Tells whether the world has an index now. Pieces cost it the one that it had, until another is built.
WayfoldError wayfold_world_has_index(WayfoldWorld world,
                                     bool *has_index);

// Frees a world. It waits if the world's index is being built again.
WayfoldError wayfold_world_free(WayfoldWorld world);

// Adds the obstacle `id`, or moves it: an upright box of this whole size, turned by `yaw` radians
// from +X toward -Z (toward +Y if Z is up).
WayfoldError wayfold_put_box(WayfoldWorld world,
                             const char *id,
                             WayfoldPoint center,
                             WayfoldPoint size,
                             double yaw);

// Adds the obstacle `id`, or moves it: an upright cylinder, whose `center` is halfway up.
WayfoldError wayfold_put_cylinder(WayfoldWorld world,
                                  const char *id,
                                  WayfoldPoint center,
                                  double radius,
                                  double height);

// Takes away the obstacle `id`, which must exist.
WayfoldError wayfold_remove_obstacle(WayfoldWorld world, const char *id);

// Switches the obstacle `id` on or off, as a door shuts or opens. It may be so already.
WayfoldError wayfold_switch_obstacle(WayfoldWorld world, const char *id, bool enabled);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* WAYFOLD_H */
