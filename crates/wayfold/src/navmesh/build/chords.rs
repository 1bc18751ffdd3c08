//! Telling which triangles may hide hills, and how high.
//!
//! Only corners are known, so the sign of uneven ground is that they differ in height. Level floors,
//! small triangles and straight, narrow ramps are taken at their word.

use super::draft::{Draft, HalfEdge};
use crate::base::sort::Sort;
use crate::geometry::tolerance::FOOTING;
use crate::geometry::{Box3, Vec2};
use crate::navmesh::leeway::{Chord, Leeway};
use crate::navmesh::mesh::PolygonId;
use crate::navmesh::surface::Plane;

/// Hidden relief, as a multiple of that which the corners show. They seldom fall on the tops of
/// hills and the bottoms of valleys.
const HIDDEN_RELIEF: f64 = 4.0;
/// Hidden relief, as a share of a triangle's longest side, however little its corners show.
const HIDDEN_SHARE: f64 = 0.15;
/// The width past which a slope in one plane can be a hillside and not a ramp.
const WIDEST_RAMP: f64 = 6.0;
/// No point of a triangle is further from a corner than this share of the longest side.
const FURTHEST_SHARE: f64 = 0.58;
/// Ground is seldom so sharply bent that it parts from a triangle within this distance of a corner.
const SMOOTH_WITHIN: f64 = 1.0;
/// The rise up to which a triangle is quite level, as built floors are and terrain seldom is.
const FLAT: f64 = 0.01;
/// The share of hillsides that makes uneven ground terrain, and not a floor with a few stairs.
const HILLY: f64 = 0.25;
/// A level triangle with this share of its border on hills is level by chance.
const AMID_HILLS: f64 = 1.0 / 3.0;

/// The chord of each source face that is one, by its number. It must be found before seams are
/// joined, which makes corners that are not on the ground.
pub(super) fn find(draft: &Draft, source_faces: usize) -> Vec<Option<Chord>> {
    let mut reliefs = reliefs(draft);
    if reliefs.iter().all(|&relief| relief == 0.0) {
        return Vec::new();
    }
    add_gentle_ground(draft, &mut reliefs);
    let mut chords = Vec::new();
    for (number, triangle) in draft.triangles.iter().enumerate() {
        let (mut border, mut on_hills, mut longest, mut around) = (0.0, 0.0, 0.0_f64, 0.0_f64);
        for edge in edges(number) {
            let ([a, b], twin) = (draft.ends(edge), draft.twin(edge));
            let length = a.plan.distance(b.plan);
            (border, longest) = (border + length, longest.max(length));
            if twin.exists() && reliefs[twin.triangle()] > 0.0 {
                (on_hills, around) = (on_hills + length, around.max(reliefs[twin.triangle()]));
            }
        }
        let is_by_chance = reliefs[number] == 0.0 && on_hills >= AMID_HILLS * border;
        let relief = if is_by_chance { around } else { reliefs[number] };
        let hidden = (HIDDEN_RELIEF * relief).max(HIDDEN_SHARE * longest);
        let most = hidden.min(FURTHEST_SHARE * longest - SMOOTH_WITHIN);
        if relief > 0.0 && most > 0.0 && !draft.details.contains_key(&triangle.source) {
            chords.resize(source_faces, None);
            chords[triangle.source as usize] = Some(Chord { corners: draft.facet(number), most });
        }
    }
    chords
}

/// Pairs `chords` with the polygons, by triangle, that their faces went into.
pub(super) fn leeway(chords: &[Option<Chord>], draft: &Draft, polygons: &[PolygonId]) -> Leeway {
    let chord = |source: u32| chords.get(source as usize).copied().flatten();
    let pairs = polygons.iter().copied().zip(draft.triangles.iter().map(|it| it.source));
    let mut pairs = Vec::from_iter(pairs.filter(|&(_, source)| chord(source).is_some()));
    pairs.arrange();
    pairs.dedup();
    let pairs = pairs.into_iter().filter_map(|(polygon, source)| Some((polygon, chord(source)?)));
    Leeway::new(pairs.collect())
}

/// For each triangle of a hillside, its rise, or the usual one there if that is more. Otherwise 0.
fn reliefs(draft: &Draft) -> Vec<f64> {
    let mut reliefs = vec![0.0; draft.triangles.len()];
    // Voxels leave a level floor uneven by a little.
    let mut is_waiting = Vec::from_iter((0..reliefs.len()).map(|at| rise(draft, at) > FOOTING));
    for seed in 0..reliefs.len() {
        if !std::mem::take(&mut is_waiting[seed]) {
            continue;
        }
        let (mut slope, mut done) = (vec![seed], 0);
        while let Some(&triangle) = slope.get(done) {
            let twins = edges(triangle).map(|edge| draft.twin(edge)).filter(|twin| twin.exists());
            let neighbours = twins.map(HalfEdge::triangle);
            slope.extend(neighbours.filter(|&at| std::mem::take(&mut is_waiting[at])));
            done += 1;
        }
        if !is_ramp(draft, &slope) {
            let total: f64 = slope.iter().map(|&at| ground(draft, at)).sum();
            let usual: f64 = slope.iter().map(|&at| rise(draft, at) * ground(draft, at)).sum();
            slope.into_iter().for_each(|at| reliefs[at] = rise(draft, at).max(usual / total));
        }
    }
    reliefs
}

/// Gives all of a hilly terrain at least its usual relief, also where it seems level or a ramp.
/// Terrain is followed through corners, as the edges of two tiles need not match.
fn add_gentle_ground(draft: &Draft, reliefs: &mut [f64]) {
    let uneven = Vec::from_iter((0..reliefs.len()).filter(|&at| rise(draft, at) > FLAT));
    let mut leaders = Vec::from_iter(0..draft.points.len());
    let leader_of = |leaders: &mut [usize], triangle: usize, corner: usize| {
        let mut vertex = draft.triangles[triangle].vertices[corner] as usize;
        while leaders[vertex] != vertex {
            leaders[vertex] = leaders[leaders[vertex]];
            vertex = leaders[vertex];
        }
        vertex
    };
    for (at, corner) in uneven.iter().flat_map(|&at| [(at, 1), (at, 2)]) {
        let own = leader_of(&mut leaders, at, corner);
        leaders[own] = leader_of(&mut leaders, at, 0);
    }
    // All the ground of each terrain, that of its hillsides, and that times their relief.
    let mut sums = vec![[0.0; 3]; leaders.len()];
    for &at in &uneven {
        let ([all, hills, weighted], own) =
            (&mut sums[leader_of(&mut leaders, at, 0)], ground(draft, at));
        *all += own;
        *hills += if reliefs[at] > 0.0 { own } else { 0.0 };
        *weighted += own * reliefs[at];
    }
    for at in uneven {
        let [all, hills, weighted] = sums[leader_of(&mut leaders, at, 0)];
        if hills >= HILLY * all {
            reliefs[at] = reliefs[at].max(weighted / hills);
        }
    }
}

fn is_ramp(draft: &Draft, slope: &[usize]) -> bool {
    let mut corners = slope.iter().flat_map(|&triangle| draft.facet(triangle));
    let Box3 { min, max } = Box3::around(corners.clone());
    let length = Vec2::new(max[0] - min[0], max[1] - min[1]).length();
    let total: f64 = slope.iter().map(|&at| ground(draft, at)).sum();
    let largest = slope.iter().max_by(|&&a, &&b| ground(draft, a).total_cmp(&ground(draft, b)));
    let plane = largest.map(|&at| Plane::through(draft.facet(at))).unwrap_or_default();
    total <= WIDEST_RAMP * length
        && corners.all(|corner| (plane.height(corner.plan) - corner.height).abs() <= FOOTING)
}

fn edges(triangle: usize) -> impl Iterator<Item = HalfEdge> {
    (0..3).map(move |side| HalfEdge::new(triangle, side))
}

fn rise(draft: &Draft, triangle: usize) -> f64 {
    let [a, b, c] = draft.triangles[triangle].heights;
    a.max(b).max(c) - a.min(b).min(c)
}

/// Its area in plan view.
fn ground(draft: &Draft, triangle: usize) -> f64 {
    draft.orient(draft.triangles[triangle].vertices) / 2.0
}
