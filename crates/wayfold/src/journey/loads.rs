//! Whether a vehicle's load, or its lack of one, is why a leg on a graph failed.

use super::{Job, Scratch, Travel, Trip};
use crate::graph::{Closures, GraphPlanner};
use crate::work::Work;
use crate::{Algorithm, Error, Query, RestrictedEdge, World};

/// The first edge that the load bars on a way with the fewest of those, if there is such a way.
pub(super) async fn restricted_edge(
    scratch: &mut Scratch,
    world: &World,
    leg: &Query,
    work: &mut Work,
) -> Result<Option<Box<RestrictedEdge>>, Error> {
    let Some(graph) = world.map().graph().filter(|graph| graph.has_load_restrictions()) else {
        return Ok(None);
    };
    let (lenient, loaded) = (Closures::lenient(graph, leg.loaded), leg.loaded);
    let query = &Query { algorithm: Algorithm::Auto, ..leg.clone() };
    let trip = Trip { query, world, tariff: &scratch.tariff, errand: &mut scratch.errand };
    let planner = GraphPlanner::new(&lenient, query, &mut scratch.graph);
    let is_complete = Travel.run(planner, trip, work).await?.route.reason().is_none();
    let edge = scratch.graph.barred_edge(graph).filter(|_| is_complete);
    Ok(edge.map(|[from, to]| Box::new(RestrictedEdge { from, to, loaded })))
}
