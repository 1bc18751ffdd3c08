//! How cheaply each edge has been reached, to put out light that comes too late.
//!
//! Every point of a border is a root, and would light all that it sees. But a cone is of no use if
//! each point that it lights on an edge costs more than some other way to that edge, and a walk
//! along it (after Xin and Wang, "Improving Chen and Han's algorithm", 2009).

use rustc_hash::FxHashMap;

use crate::geometry::Vec2;
use crate::navmesh::mesh::Mesh;
use crate::navmesh::search::Cone;

/// Each edge has a post at its ends, and between this many equal parts.
const PARTS: usize = 8;

/// For each edge within ground of one cost, the cost of some way to each of its posts.
#[derive(Default)]
pub(super) struct Fronts(FxHashMap<u32, [f64; PARTS + 1]>);

impl Fronts {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Records a cone from `root`, which costs `cost`, and says whether it is worth following.
    pub(super) fn offer(
        &mut self,
        mesh: &Mesh,
        cone: &Cone,
        root: Vec2,
        cost: f64,
        weight: f64,
    ) -> bool {
        let ([a, b], [low, high]) = (mesh.ends(cone.entry), cone.lit_shares(mesh, root));
        // Both sides number the posts alike.
        let (name, [a, b], [low, high]) = match mesh.edge(cone.entry).twin() {
            Some(twin) if b.precedes(a) => (twin, [b, a], [1.0 - high, 1.0 - low]),
            _ => (cone.entry, [a, b], [low, high]),
        };
        let posts = self.0.entry(name.0).or_insert([f64::INFINITY; PARTS + 1]);
        let whole_edge = weight * a.distance(b);
        // The cone's cost at the lit point nearest to each post, and that of the walk between them.
        let ways: [[f64; 2]; PARTS + 1] = std::array::from_fn(|post| {
            let lit = share(post).max(low).min(high);
            [cost + weight * root.distance(a.lerp(b, lit)), whole_edge * (lit - share(post)).abs()]
        });
        let is_beaten = |part: usize| {
            let beats = |post: usize, far: usize| {
                let walk = whole_edge * (share(far).max(low).min(high) - share(post)).abs();
                (posts[post] + walk) * (1.0 + 1e-9) < ways[far][0]
            };
            beats(part, part + 1) || beats(part + 1, part)
        };
        let is_lit =
            |&part: &usize| share(part) <= low.max(high) && high.min(low) <= share(part + 1);
        let is_useful = !(0..PARTS).filter(is_lit).all(is_beaten);
        for (post, [way, walk]) in posts.iter_mut().zip(ways) {
            *post = post.min(way + walk);
        }
        is_useful
    }
}

fn share(post: usize) -> f64 {
    post as f64 / PARTS as f64
}
