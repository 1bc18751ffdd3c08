//! From loose triangles to a draft: weld, drop what covers nothing, turn, and link.

use rustc_hash::FxHashMap;

use super::backs;
use super::draft::{Draft, HalfEdge, Triangle, facets_of};
use super::weld::Welder;
use crate::base::sort::Sort;
use crate::geometry::{Spot, orient, tolerance};
use crate::navmesh::mesh::NONE;
use crate::navmesh::surface::{Facet, Plane};
use crate::{MeshOptions, Repairs, Triangles, Up};

/// The rise over run (89°) past which a thin triangle is a riser or a wall, not a slope.
const UPRIGHT_SLOPE: f64 = 57.0;

/// What is known of a triangle only until it has been turned anticlockwise.
#[derive(Clone, Copy)]
struct Winding {
    clockwise: bool,
    thin: bool,
    turned_by_welding: bool,
}

pub(super) fn draft(input: &Triangles, options: &MeshOptions, repairs: &mut Repairs) -> Draft {
    let (mut draft, windings) = weld_and_turn(input, options, repairs);
    // Seen along -Y, the plan axes x and z make a clockwise pair.
    let faces_down = |at: usize| windings[at].clockwise == (options.up == Up::Z);
    let mut dropped = backs::find(&draft, faces_down, options.seam_height);
    let folds = windings.iter().zip(&dropped).filter(|(it, dropped)| it.thin && **dropped).count();
    drop_repeats(&draft, &mut dropped);
    repairs.repeated_triangles = dropped.iter().filter(|&&dropped| dropped).count() - folds;
    repairs.zero_area_triangles += folds;

    let kept = || windings.iter().zip(&dropped).filter(|(_, dropped)| !**dropped);
    let clockwise = 2 * kept().filter(|(winding, _)| winding.clockwise).count() > kept().count();
    let is_suspect = |winding: &Winding| {
        winding.turned_by_welding || (winding.thin && winding.clockwise != clockwise)
    };
    repairs.zero_area_triangles += drop_folds(&draft, |at| is_suspect(&windings[at]), &mut dropped);
    let kept = windings.iter().zip(&dropped).filter(|(_, dropped)| !**dropped);
    repairs.flipped_triangles = kept.filter(|(winding, _)| winding.clockwise != clockwise).count();

    let mut dropped = dropped.into_iter();
    draft.triangles.retain(|_| dropped.next() == Some(false));
    let kink = |draft: &Draft, one: HalfEdge, other: HalfEdge| {
        let slope = |edge: HalfEdge| Plane::through(draft.facet(edge.triangle())).slope;
        Some((slope(one) - slope(other)).length_squared())
    };
    repairs.crowded_edges = draft.link_matching(kink, |_, _| {});
    draft
}

fn weld_and_turn(
    input: &Triangles,
    options: &MeshOptions,
    repairs: &mut Repairs,
) -> (Draft, Vec<Winding>) {
    let mut welder = Welder::new(options.weld);
    let mut welded = vec![NONE; input.vertices.len()];
    // With room for the triangles that splits at T-junctions will add.
    let mut triangles = Vec::with_capacity(input.indices.len() + input.indices.len() / 8);
    let mut windings = Vec::with_capacity(input.indices.len());
    for (indices, source) in input.indices.iter().zip(0..) {
        let given = indices.map(|index| options.up.spot(input.vertices[index as usize]));
        let mut vertices = [0, 1, 2].map(|corner| {
            let vertex = &mut welded[indices[corner] as usize];
            if *vertex == NONE || welder.groups[*vertex as usize] != input.group(source) {
                *vertex = welder.add(given[corner], input.group(source));
            }
            *vertex
        });
        let facet = vertices.map(|vertex| welder.kept[vertex as usize]);
        let Some(winding) = winding(facet, given, options.weld) else {
            repairs.zero_area_triangles += 1;
            continue;
        };
        if winding.clockwise {
            vertices.swap(1, 2);
        }
        windings.push(winding);
        triangles.push(Triangle {
            vertices,
            heights: vertices.map(|vertex| welder.kept[vertex as usize].height),
            twins: [HalfEdge::OPEN; 3],
            source,
            area: input.areas.get(source as usize).copied().unwrap_or(0),
        });
    }
    (repairs.repeated_vertices, repairs.welded_vertices) = (welder.repeated, welder.moved);
    let points = welder.kept.iter().map(|spot| spot.plan).collect();
    let details = input.detail.iter().map(|(&source, it)| (source, facets_of(it, options.up)));
    let details = details.filter(|(_, facets)| !facets.is_empty()).collect();
    (Draft { points, triangles, details, groups: input.groups.clone() }, windings)
}

/// `None` if the welded `facet` covers no ground.
fn winding(facet: Facet, given: Facet, weld: f64) -> Option<Winding> {
    let area = |[a, b, c]: [Spot; 3]| orient(a.plan, b.plan, c.plan);
    let [a, b, c] = facet.map(|spot| spot.plan);
    let longest =
        [b - a, c - b, a - c].iter().fold(0.0, |most, side| side.length_squared().max(most));
    let (signed, longest) = (area(facet), longest.sqrt());
    if signed.abs() <= tolerance::SLIVER * longest {
        return None;
    }
    let thin = signed.abs() <= weld * longest;
    let is_upright =
        || Plane::through(facet).slope.length_squared() > UPRIGHT_SLOPE * UPRIGHT_SLOPE;
    let turned_by_welding = signed * area(given) < 0.0;
    (!thin || !is_upright()).then_some(Winding { clockwise: signed < 0.0, thin, turned_by_welding })
}

/// Drops each triangle that has the same vertices as an earlier one that stays.
fn drop_repeats(draft: &Draft, dropped: &mut [bool]) {
    let key = |(triangle, number): (&Triangle, u32)| {
        let mut vertices = triangle.vertices;
        vertices.arrange();
        vertices.into_iter().chain([number]).fold(0_u128, |key, part| key << 32 | u128::from(part))
    };
    let mut keys: Vec<u128> =
        draft.triangles.iter().zip(0..).filter(|(_, at)| !dropped[*at as usize]).map(key).collect();
    keys.arrange();
    for pair in keys.windows(2).filter(|pair| pair[0] >> 32 == pair[1] >> 32) {
        dropped[pair[1] as u32 as usize] = true;
    }
}

/// Drops the suspects that lie on top of a neighbour, and counts them.
///
/// When noise pushes a sliver's tip across its base, turning the sliver would leave a fold. Without
/// it there is a T-junction, which joining the seams mends.
fn drop_folds(draft: &Draft, is_suspect: impl Fn(usize) -> bool, dropped: &mut [bool]) -> usize {
    let edges = |suspect: bool| {
        let (is_suspect, dropped) = (&is_suspect, &*dropped);
        let wanted = move |at: usize| !dropped[at] && is_suspect(at) == suspect;
        draft.half_edges().filter(move |edge| wanted(edge.triangle()))
    };
    let suspects: FxHashMap<[u32; 2], usize> =
        edges(true).map(|edge| (draft.vertices(edge), edge.triangle())).collect();
    if suspects.is_empty() {
        return 0;
    }
    let folds: Vec<usize> =
        edges(false).filter_map(|edge| suspects.get(&draft.vertices(edge)).copied()).collect();
    folds.into_iter().filter(|&fold| !std::mem::replace(&mut dropped[fold], true)).count()
}
