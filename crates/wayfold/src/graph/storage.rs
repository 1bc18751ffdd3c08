//! A graph in a `.wayfold` file: its up axis, ids, positions, edges, bends, load
//! restrictions, plant and index, in that order.
//!
//! Only what defines the graph is stored. The rest is derived, and all is checked, on loading.

use super::{Bends, Edges, Graph, GraphIndex, Layout, LoadRestriction, Plant, input};
use crate::base::codec::{self, Reader, Writer};
use crate::limits::{self, MAX_BENDS, MAX_EDGES};
use crate::{Error, Up};

const NO_INDEX: u8 = 0;
const HIERARCHY: u8 = 1;
/// From version 3 this may stand before the kind of index, followed by speed limits, blocks and locations.
const PLANT: u8 = 2;

pub(crate) fn write(graph: &Graph, index: Option<&GraphIndex>, out: &mut Writer) {
    let layout = &*graph.layout;
    out.u8(u8::from(layout.up == Up::Z));
    out.list(graph.nodes(), |out, node| out.list(node.id().bytes(), Writer::u8));
    out.list(&layout.spots, |out, &spot| out.f64s(layout.up.point(spot)));
    out.list(layout.ends.iter().enumerate(), |out, (edge, &ends)| {
        out.u32s(ends);
        out.f64s([graph.costs.get(edge)]);
    });
    let curved = (0..layout.ends.len() as u32).map(|edge| (edge, layout.bends_of(edge)));
    out.list(Vec::from_iter(curved.filter(|it| !it.1.is_empty())), |out, (edge, bends)| {
        out.u32s([edge]);
        out.list(bends, |out, spot| out.f64s(layout.up.point(spot)));
    });
    out.list(&layout.restrictions, |out, &restriction| out.u8(restriction as u8));
    if !layout.plant.is_empty() {
        out.u8(PLANT);
        layout.plant.write(out);
    }
    match index {
        None => out.u8(NO_INDEX),
        Some(index) => {
            out.u8(HIERARCHY);
            index.write(out);
        }
    }
}

pub(crate) fn read(input: &mut Reader) -> Result<(Graph, Option<GraphIndex>), Error> {
    let up = if input.u8()? == 0 { Up::Y } else { Up::Z };
    let names = input.list(4, |input| {
        String::from_utf8(input.list(1, Reader::u8)?)
            .map_err(|_| Error::damaged("an id is not text"))
    })?;
    let ids = input::collect_ids(names.iter().map(String::as_str)).map_err(Error::damaged)?;
    let spots = input.list(24, |input| Ok(up.spot(input.coordinates()?)))?;
    if !spots.is_empty() && spots.len() != ids.len() {
        return Err(Error::damaged("its positions do not match its nodes"));
    }
    let edges = input.list(16, |input| Ok((input.u32s()?, f64::from_bits(input.u64()?))))?;
    limits::check_count("edges", edges.len(), MAX_EDGES)?;
    let ends: Vec<[u32; 2]> = edges.iter().map(|&(ends, _)| ends).collect();
    input::check_ends(&ends, ids.len()).map_err(Error::damaged)?;
    let costs = edges.into_iter().map(|(ends, cost)| input::check_cost_or_closed(cost, &ids, ends));
    let costs = costs.collect::<Result<Vec<_>, _>>().map_err(Error::damaged)?;
    let mut edges = Edges { ends, ..Edges::default() };
    if input.version >= 2 {
        let placed_edges = if spots.is_empty() { 0 } else { costs.len() };
        edges.bends = read_bends(input, placed_edges, up)?;
        edges.restrictions = read_restrictions(input, costs.len())?;
    }
    let (mut layout, mut next) = (Layout::new(ids, spots, edges, up), input.u8()?);
    if next == PLANT && input.version >= 3 {
        (layout.plant, next) = (Plant::read(input, &layout)?, input.u8()?);
    }
    let graph = Graph::assemble(layout, &costs);
    let index = match next {
        NO_INDEX => None,
        HIERARCHY => Some(GraphIndex::read(input, &graph)?),
        kind => return Err(codec::newer(format_args!("has an index of kind {kind}"))),
    };
    Ok((graph, index))
}

fn read_bends(input: &mut Reader, edges: usize, up: Up) -> Result<Vec<Bends>, Error> {
    let all: Vec<Bends> = input.list(8, |input| {
        let [edge] = input.u32s()?;
        Ok((edge, input.list(24, |input| Ok(up.spot(input.coordinates()?)))?))
    })?;
    limits::check_count("bends", all.iter().map(|it| it.1.len()).sum(), MAX_BENDS)?;
    if !all.is_sorted_by(|a, b| a.0 < b.0) || all.last().is_some_and(|it| it.0 as usize >= edges) {
        return Err(Error::damaged("its bends do not match its edges"));
    }
    Ok(all)
}

fn read_restrictions(input: &mut Reader, edges: usize) -> Result<Vec<LoadRestriction>, Error> {
    let mismatch = || Error::damaged("its load restrictions do not match its edges");
    let all = input.list(1, |input| {
        LoadRestriction::ALL.get(usize::from(input.u8()?)).copied().ok_or_else(mismatch)
    })?;
    if all.is_empty() || all.len() == edges { Ok(all) } else { Err(mismatch()) }
}
