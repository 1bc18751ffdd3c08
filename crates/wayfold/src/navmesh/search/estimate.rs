//! A lower bound on the way to the goal through a cone.

use super::sight::{Cone, Ray};
use crate::geometry::Vec2;
use crate::navmesh::mesh::Mesh;

/// Below this tangent of the angle between a ray and an edge, where they meet is rounding noise.
const GRAZING: f64 = 1e-6;

/// The length of the shortest line from `root` to `goal` that touches the lit part of the cone's
/// entry edge, with all walls ignored.
#[inline]
pub(in crate::navmesh) fn through(mesh: &Mesh, root: Vec2, cone: &Cone, goal: Vec2) -> f64 {
    // In the edge's own frame, scaled by its length: along it from the left, and away from it.
    let [left, right] = mesh.ends(cone.entry);
    let edge = right - left;
    let length_squared = edge.length_squared();
    let local = |point: Vec2| (edge.dot(point - left), edge.cross(point - left).abs());
    let ((root_along, root_away), (goal_along, goal_away)) = (local(root), local(goal));

    let meeting = |ray: &Ray, otherwise: f64| {
        let direction = ray.direction(root);
        let (along, across) = (edge.dot(direction), edge.cross(direction));
        if across > GRAZING * along.abs() {
            root_along + root_away * along / across
        } else {
            otherwise
        }
    };
    let low = meeting(&cone.left, 0.0).max(0.0);
    let high = meeting(&cone.right, length_squared).min(length_squared);

    // Taking both distances as positive mirrors a goal that is on the root's side of the edge.
    let share = root_away / (root_away + goal_away + f64::MIN_POSITIVE);
    let along = (root_along + (goal_along - root_along) * share).max(low).min(high);
    let reach = |from: f64, away: f64| ((from - along) * (from - along) + away * away).sqrt();
    (reach(root_along, root_away) + reach(goal_along, goal_away)) / length_squared.sqrt()
}
