// Written by `cargo xtask generate-types`. Do not edit.

/**
 * How to bake, in metres and degrees.
 */
export type SceneSettings = {
/**
 * The agent's radius. The default is 0.3.
 */
radius?: number,
/**
 * The headroom that the agent needs. The default is 1.8.
 */
height?: number,
/**
 * The highest step that the agent takes. The default is 0.4.
 */
climb?: number,
/**
 * The steepest slope that the agent walks. The default is 45.
 */
slope?: number,
/**
 * The side of a voxel, and of a grid's cell. The default is a third of the radius.
 */
cell?: number,
/**
 * Bake a grid of one storey, and not a navmesh.
 */
grid?: boolean,
/**
 * The height of the storey that the grid covers.
 */
floor?: number,
/**
 * Keep the floor inside closed solids.
 */
hollow_solids?: boolean,
/**
 * Add one-way links down from ledges of up to this height. The default is none.
 */
drop?: number,
/**
 * Add two-way links across gaps of up to this width. The default is none.
 */
jump?: number,
/**
 * Make a navmesh that takes pieces. It keeps the level's triangles, as its first ones.
 */
editable?: boolean, };

/**
 * How to read a file. An option that its format cannot honour is an error.
 */
export type FileSettings = {
/**
 * The axis that points up.
 */
up?: "y" | "z",
/**
 * Negate x, to go between left- and right-handed coordinates.
 */
mirror_x?: boolean,
/**
 * The metres in one of the file's units.
 */
scale?: number,
/**
 * What an OBJ or glTF file holds. The default is a guess.
 */
as?: "navmesh" | "scene",
/**
 * Join vertices and open edges that are this close. The default is 0.05.
 */
weld?: number,
/**
 * Join open edges across a step up to this high. The default is 0.5.
 */
seam_height?: number,
/**
 * The navmesh's triangles lie on the ground everywhere, so allow for no hills between corners.
 */
exact_heights?: boolean,
/**
 * The side of a grid's cell, or of a floor plan's pixel.
 */
cell_size?: number,
/**
 * The radius that a navmesh was baked for, or the default radius of queries on a grid.
 */
agent_radius?: number,
/**
 * The height that a navmesh was baked for.
 */
agent_height?: number,
/**
 * Drop all but one island: the largest, the one at a point, or the one with a triangle.
 */
keep_island?: "largest" | { "at": [number, number, number] } | { "triangle": number },
/**
 * The encoding of a text file, such as `windows-1252` or `gbk`. The default is what its byte
 * order mark or XML declaration says, or else UTF-8.
 */
encoding?: string,
/**
 * The vehicle type whose lanes to read from a LIF file.
 */
vehicle_type?: string,
/**
 * How to bake the file. Setting any of it says that the file is a scene.
 */
scene?: SceneSettings,
/**
 * What to do with the named parts of a scene. The last rule that matches decides.
 */
rules?: Array<Rule>, };

/**
 * A node, mesh, group or material is named whole, in either case, and `*` stands for any text.
 */
export type Rule = { "ignore": string } | { "obstacle": string } | { "area": [string, number] };
