//! From a navmesh to the part of it that a larger or less nimble agent's centre can be in.
//!
//! Polygons are gathered into [`regions`] that can be drawn flat. The [`strips`] of ground along walls, and
//! what the agent is [barred](barriers) from, are cut out of each, and the rest is [filled](fill) afresh. So
//! the new polygons owe nothing to the old, and an arc leaves no slivers in them.
//!
//! Invariant: a wall cuts only the regions that its [`beams`] reach, so it never narrows another storey.

mod barriers;
mod beams;
mod fill;
mod regions;
mod strips;

use std::sync::Arc;

use super::draft::{Draft, HalfEdge, Triangle};
use crate::base::sort::Sort;
use crate::geometry::tolerance::FOOTING;
use crate::geometry::{Spot, Vec2};
use crate::navmesh::NavMesh;
use crate::navmesh::disc::{self, Lattice};
use crate::navmesh::source::Source;
use crate::navmesh::tiles::PolygonBoxes;
use crate::{AgentSize, Error, MeshOptions, Repairs};
use fill::Filler;
use regions::Regions;

/// The depth of a stage that cuts barriers and is not the last. A hair's depth would leave slivers, which the next
/// stage could not join.
const WITH_BARRIERS: f64 = 0.03;

/// The outlines that are to be cut out, each with its region.
type Cutters = Vec<(u32, Vec<Vec2>)>;

/// `source` for `agent`, who is no smaller than its own and keeps off `barriers`, which lie on its floors.
pub(in crate::navmesh) fn shrink(
    source: &Arc<NavMesh>,
    agent: AgentSize,
    barriers: &[Vec<Spot>],
) -> Result<NavMesh, Error> {
    let (bounds, excess) = (source.polygon_boxes.bounds(), agent.radius - source.agent.radius);
    let lattice = Lattice::over(bounds);
    let is_too_wide =
        (0..2).any(|axis| bounds.max[axis] - bounds.min[axis] < 2.0 * (excess - lattice.play()));
    let mut shrunk = None;
    for (number, depth) in stages(source, excess, !barriers.is_empty(), &lattice).enumerate() {
        if is_too_wide || (number > 0 && shrunk.is_none()) {
            break;
        }
        let barriers = if number == 0 { barriers } else { &[] };
        shrunk = cut(shrunk.as_ref().unwrap_or(&**source), depth, barriers, &lattice)?;
    }
    let kept_off = if barriers.is_empty() { excess } else { agent.radius };
    let source = Source { navmesh: Arc::clone(source), kept_off, grain: lattice.grain() };
    let mut shrunk = shrunk.map_or_else(|| nowhere(&source.navmesh), Ok)?;
    shrunk.mesh.anchor = source.navmesh.mesh.anchor;
    Ok(NavMesh { agent, source: Some(source), ..shrunk })
}

/// The depth of each stage's strips. Deep ones are cut in stages, each of which smooths the walls for the next.
/// Barriers become walls in a stage of their own, so that the agent's excess is kept from them along the surface.
fn stages(
    source: &NavMesh,
    excess: f64,
    has_barriers: bool,
    lattice: &Lattice,
) -> impl Iterator<Item = f64> + use<> {
    let (least, whole, deepest) =
        (lattice.depth(0.0), lattice.depth(excess), disc::deepest(&source.mesh));
    let first = match has_barriers {
        true if whole < 2.0 * WITH_BARRIERS => whole,
        true => WITH_BARRIERS,
        false => deepest,
    };
    let ends = std::iter::successors(Some([0.0, first.min(whole)]), move |&[_, done]| {
        (whole - done >= least).then(|| [done, whole.min((2.0 * done).max(deepest))])
    });
    ends.map(|[from, to]| to - from)
}

/// `None` if no ground is left.
fn cut(
    navmesh: &NavMesh,
    depth: f64,
    barriers: &[Vec<Spot>],
    lattice: &Lattice,
) -> Result<Option<NavMesh>, Error> {
    let regions = Regions::new(navmesh);
    let mut cutters = strips::along_walls(&navmesh.mesh, &regions, depth, lattice.play());
    let kept_off = navmesh.agent.radius + depth - lattice.play();
    for outline in barriers {
        barriers::add(navmesh, &regions, outline, kept_off, &mut cutters);
    }
    cutters.arrange_by_key(|it| it.0);

    let (mut filler, mut rest) = (Filler::new(navmesh, &regions, lattice), &cutters[..]);
    for region in regions.ids() {
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|it| it.0 == region));
        filler.add(region, own.iter().map(|it| &it.1[..]));
    }
    let (draft, step) = filler.finish();
    let options = MeshOptions {
        up: navmesh.up,
        agent: navmesh.agent,
        weld: lattice.weld(),
        seam_height: step + FOOTING,
        ..MeshOptions::default()
    };
    (!draft.triangles.is_empty()).then(|| assemble(draft, regions.len(), &options)).transpose()
}

fn assemble(draft: Draft, sources: usize, options: &MeshOptions) -> Result<NavMesh, Error> {
    let navmesh = super::finish(draft, &[], options, super::report_for(0, sources))?;
    Ok(NavMesh { repairs: Repairs::default(), source_islands: Vec::new(), ..navmesh })
}

/// A navmesh on which nothing is ever found. It has a polygon only because every mesh must.
fn nowhere(source: &NavMesh) -> Result<NavMesh, Error> {
    let (vertices, twins) = ([0, 1, 2], [HalfEdge::WALL; 3]);
    let draft = Draft {
        points: vec![Vec2::new(0.0, 0.0), Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)],
        triangles: vec![Triangle { vertices, heights: [0.0; 3], twins, source: 0, area: 0 }],
        ..Draft::default()
    };
    let options = MeshOptions { up: source.up, ..MeshOptions::default() };
    Ok(NavMesh { polygon_boxes: PolygonBoxes::new(&[]), ..assemble(draft, 1, &options)? })
}
