//! A graph with the edges that obstacles close.
//!
//! A closed edge costs infinity, in the index too. Only the ends of a route can use part of one,
//! so the stretches that are covered are kept beside the costs.

use std::sync::{Arc, OnceLock};

use super::lane::{Lane, Run, Station};
use super::marks::Marks;
use super::{Graph, GraphIndex, NONE, suggest};
use crate::Shape;
use crate::base::registry::{Changes, Entry};
use crate::base::sort::Sort;
use crate::base::sparse::Sparse;
use crate::contract::PlacedObstacle;
use crate::geometry::tolerance::SURFACE;
use crate::geometry::{Prism, Spot, closest_points};

/// The part of an edge, or the node, that an obstacle covers.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    /// An edge; or a node, counted on from the last edge.
    pub(super) slot: usize,
    shares: [f64; 2],
}

/// An obstacle's id, and the shares of an edge that it covers.
type Occupant = (Arc<str>, [f64; 2]);

#[derive(Clone)]
pub(super) struct Closed {
    /// With the costs that marks give it, and nothing closed.
    pub(super) open: Arc<Graph>,
    marks: Marks,
    /// By slot.
    covers: Sparse<Arc<Vec<Occupant>>>,
}

#[derive(Clone)]
pub(crate) struct Closures {
    unloaded: View,
    /// `None` if loads make no difference.
    loaded: Option<View>,
}

/// The graph as one kind of vehicle finds it.
#[derive(Clone)]
struct View {
    graph: Arc<Graph>,
    index: Option<Arc<GraphIndex>>,
}

impl Closures {
    pub(crate) fn new(graph: Arc<Graph>, index: Option<Arc<GraphIndex>>) -> Self {
        if !graph.has_load_restrictions() {
            return Self { unloaded: View { graph, index }, loaded: None };
        }
        let [unloaded, loaded] = [0, 1].map(|load| View {
            graph: Arc::clone(&graph.by_load()[load]),
            index: index.as_ref().map(|index| Arc::clone(&index.by_load(&graph)[load])),
        });
        Self { unloaded, loaded: Some(loaded) }
    }

    /// With no obstacles, and with the edges that the load bars open, as a last resort.
    pub(crate) fn lenient(graph: &Graph, loaded: bool) -> Self {
        Self { unloaded: View { graph: graph.lenient(loaded), index: None }, loaded: None }
    }

    pub(crate) fn without_index(&self) -> Self {
        let plain = |view: &View| View { graph: Arc::clone(&view.graph), index: None };
        Self { unloaded: plain(&self.unloaded), loaded: self.loaded.as_ref().map(plain) }
    }

    pub(crate) fn graph(&self, loaded: bool) -> &Graph {
        &self.view(loaded).graph
    }

    pub(super) fn index(&self, loaded: bool) -> Option<&GraphIndex> {
        self.view(loaded).index.as_deref()
    }

    fn view(&self, loaded: bool) -> &View {
        self.loaded.as_ref().filter(|_| loaded).unwrap_or(&self.unloaded)
    }

    pub(crate) fn update(&mut self, changes: &Changes<PlacedObstacle>) {
        self.loaded.iter_mut().chain([&mut self.unloaded]).for_each(|view| view.update(changes));
    }

    /// Panics unless just the edges that `obstacles` cover have been closed.
    #[cfg(feature = "check-invariants")]
    pub(super) fn check_invariants(&self, obstacles: &crate::contract::Obstacles) {
        let covers =
            obstacles.iter().filter_map(|it| it.value.cover.downcast_ref::<Vec<Stretch>>());
        let slots: Vec<usize> = covers.flatten().map(|stretch| stretch.slot).collect();
        for View { graph, .. } in self.loaded.iter().chain([&self.unloaded]) {
            let Some(Closed { open, covers, .. }) = &graph.closed else {
                assert!(slots.is_empty());
                continue;
            };
            assert_eq!(covers.values().map(|list| list.len()).sum::<usize>(), slots.len());
            assert!(slots.iter().all(|&slot| !covers.list(slot).is_empty()));
            for edge in 0..graph.layout.ends.len() {
                let cost =
                    if covers.list(edge).is_empty() { open.costs.get(edge) } else { f64::INFINITY };
                assert_eq!(graph.costs.get(edge), cost, "edge {edge}");
            }
        }
    }

    /// Whether `stretch` is at one of the sorted `nodes`, or on a lane that one of `spots` may be on.
    pub(crate) fn may_meet(&self, stretch: &Stretch, nodes: &[usize], spots: &[Spot]) -> bool {
        let layout = &self.unloaded.graph.layout;
        let lane = match stretch.slot.checked_sub(layout.ends.len()) {
            Some(node) => Lane { ends: [node as u32; 2], curve: NONE },
            None => layout.lane_of(stretch.slot as u32),
        };
        let may_be_on = |&spot: &Spot| {
            let chord @ [a, b] = layout.chord(lane.ends);
            if lane.curve == NONE {
                closest_points(chord, [spot; 2])[0].distance(spot) <= SURFACE
            } else {
                a.distance(spot) + spot.distance(b) <= layout.length(lane) + SURFACE
            }
        };
        lane.ends.iter().any(|&end| nodes.binary_search(&(end as usize)).is_ok())
            || spots.iter().any(may_be_on)
    }
}

impl View {
    fn update(&mut self, changes: &Changes<PlacedObstacle>) {
        let bare = || {
            let [open, bare] = [(); 2].map(|()| Arc::clone(&self.graph));
            Closed { open, marks: Marks::new(bare), covers: Sparse::default() }
        };
        let mut closed = self.graph.closed.clone().unwrap_or_else(bare);
        let marked = closed.marks.update(changes);
        if !marked.is_empty() {
            let open =
                closed.open.with_costs(&marked).expect("marks are checked when they are put");
            closed.open = Arc::new(Graph { loaded: self.graph.loaded, ..open });
        }
        for (id, stretch) in stretches(&changes.removed) {
            closed.covers.update_list(stretch.slot, |list| list.retain(|(other, _)| other != id));
        }
        for (id, stretch) in stretches(&changes.added) {
            closed
                .covers
                .update_list(stretch.slot, |list| list.push((Arc::clone(id), stretch.shares)));
        }
        let (layout, mut costs) = (Arc::clone(&self.graph.layout), self.graph.costs.clone());
        let slots =
            stretches(&changes.removed).chain(stretches(&changes.added)).map(|(_, it)| it.slot);
        let slots = slots.chain(marked.iter().map(|it| it.0));
        let cost = |edge| {
            if closed.covers.list(edge).is_empty() {
                closed.open.costs.get(edge)
            } else {
                f64::INFINITY
            }
        };
        let edges: Vec<usize> =
            slots.filter(|&slot| slot < layout.ends.len() && costs.set(slot, cost(slot))).collect();
        let least_cost_of_a_metre = OnceLock::from(closed.open.least_cost_of_a_metre());
        let (closed, loaded) = (Some(closed), self.graph.loaded);
        self.graph =
            Arc::new(Graph { least_cost_of_a_metre, closed, loaded, ..Graph::new(layout, costs) });
        self.index = self
            .index
            .as_ref()
            .map(|index| Arc::new(index.reweighed(&self.graph, edges.into_iter())));
    }
}

fn stretches<'a>(
    entries: &'a [&Arc<Entry<PlacedObstacle>>],
) -> impl Iterator<Item = (&'a Arc<str>, &'a Stretch)> {
    entries.iter().flat_map(|entry| {
        let all = entry.value.cover.downcast_ref::<Vec<Stretch>>();
        all.into_iter().flatten().map(|stretch| (&entry.id, stretch))
    })
}

/// With those that touch made one. A curve may still pass through an obstacle more than once.
fn merged(mut stretches: Vec<Stretch>) -> Vec<Stretch> {
    stretches.arrange_by(|a, b| a.slot.cmp(&b.slot).then(a.shares[0].total_cmp(&b.shares[0])));
    stretches.dedup_by(|next, kept| {
        let touches = next.slot == kept.slot && next.shares[0] <= kept.shares[1];
        if touches {
            kept.shares[1] = kept.shares[1].max(next.shares[1]);
        }
        touches
    });
    stretches
}

impl Graph {
    /// What `shape` covers. The error is the end of a sentence about the obstacle.
    pub(crate) fn stretches(
        &self,
        shape: &Shape,
        prism: Option<&Prism>,
    ) -> Result<Vec<Stretch>, String> {
        let layout = &*self.layout;
        let find = |id: &str| {
            let unknown =
                || format!("cannot be placed: {}", suggest::unknown_id(layout, "its node", id));
            layout.find(id).ok_or_else(unknown)
        };
        let along = |[from, to]: [u32; 2], shares| {
            layout
                .links_between(from, to)
                .map(move |link| Stretch { slot: link.edge as usize, shares })
        };
        let at_node =
            |node: u32| Stretch { slot: layout.ends.len() + node as usize, shares: [0.0; 2] };
        let mut found = Vec::new();
        match (shape, prism) {
            (Shape::Node(id), _) => {
                let node = find(id)?;
                found.push(at_node(node));
                for other in layout.neighbours(node) {
                    found.extend(
                        along([node, other], [0.0; 2]).chain(along([other, node], [1.0; 2])),
                    );
                }
            }
            (Shape::Edge { from, to, one_way }, _) => {
                let [a, b] = [find(from)?, find(to)?];
                found.extend(
                    along([a, b], [0.0, 1.0]).chain(along([b, a], [0.0, 1.0]).filter(|_| !one_way)),
                );
                if found.is_empty() {
                    return Err(format!("cannot be placed: no edge leads from {from:?} to {to:?}"));
                }
            }
            (_, Some(prism)) if self.has_positions() => {
                layout.segments().boxes.overlapping(&prism.bounds(), |segment| {
                    let segment = layout.segments().list[segment as usize];
                    let Some(parts) = prism.stretch(layout.line(segment)) else { return };
                    let [first, last] = parts.map(|part| layout.share_of_lane(segment, part));
                    let lane = segment.lane;
                    for (lane, shares) in
                        [(lane, [first, last]), (lane.reversed(), [1.0 - last, 1.0 - first])]
                    {
                        found.extend(
                            layout
                                .edges_on(lane)
                                .map(|edge| Stretch { slot: edge as usize, shares }),
                        );
                        found.extend((shares[0] == 0.0).then(|| at_node(lane.ends[0])));
                    }
                });
            }
            _ => {
                return Err(
                    "has a solid shape, but this graph has no positions; give an edge or a node"
                        .to_owned(),
                );
            }
        }
        Ok(merged(found))
    }

    /// The least cost of `run` by an edge that is open there; infinity if there is none.
    pub(super) fn cost_of(&self, run: Run) -> f64 {
        let open = self.closed.as_ref().map_or(self, |closed| &closed.open);
        let edges = self.layout.edges_on(run.lane);
        let clear = edges.filter(|&edge| self.covers(edge as usize, run.shares).next().is_none());
        let whole = clear.map(|edge| open.cost(edge)).fold(f64::INFINITY, f64::min);
        if whole.is_finite() {
            whole * (run.shares[1] - run.shares[0]) + self.climb_cost(run)
        } else {
            whole
        }
    }

    /// What an edge costs, whatever covers it.
    pub(super) fn open_cost(&self, edge: u32) -> f64 {
        self.closed.as_ref().map_or(self, |closed| &closed.open).cost(edge)
    }

    /// Infinity if there is none.
    pub(super) fn speed_limit(&self, edge: u32) -> f64 {
        let marked = self.closed.as_ref().and_then(|closed| closed.marks.speed_limit(edge));
        marked.unwrap_or(self.layout.plant.speed_limit(edge))
    }

    /// The shares of an edge at which it enters obstacles. It does not enter one that is on its first node.
    pub(super) fn entrances(&self, edge: u32) -> impl Iterator<Item = f64> {
        let start = Station::Node(self.layout.ends[edge as usize][0]);
        let is_entered = move |&(id, share): &(&Arc<str>, f64)| {
            share > 0.0 || self.obstacles_at(start).all(|other| other != id)
        };
        self.covers(edge as usize, [0.0, 1.0]).filter(is_entered).map(|(_, share)| share)
    }

    /// Each obstacle on `run`, with the share of its edge at which it is met.
    pub(super) fn obstacles_on(&self, run: Run) -> impl Iterator<Item = (&Arc<str>, f64)> {
        self.layout.edges_on(run.lane).flat_map(move |edge| self.covers(edge as usize, run.shares))
    }

    /// The obstacles that `station` is under. Inside a lane, none counts while one way is open.
    pub(super) fn obstacles_at(&self, station: Station) -> impl Iterator<Item = &Arc<str>> {
        let (node, runs) = match station {
            Station::Node(node) => (Some(self.layout.ends.len() + node as usize), None),
            Station::Lane { lane, share } => (
                None,
                Some([
                    Run { lane, shares: [share; 2] },
                    Run { lane: lane.reversed(), shares: [1.0 - share; 2] },
                ]),
            ),
        };
        let runs = runs.filter(|runs| runs.iter().all(|&run| self.cost_of(run).is_infinite()));
        let on_lane = runs.into_iter().flatten().flat_map(|run| self.obstacles_on(run));
        node.into_iter()
            .flat_map(|slot| self.covers(slot, [0.0; 2]))
            .chain(on_lane)
            .map(|(id, _)| id)
    }

    pub(super) fn is_covered(&self, station: Station) -> bool {
        self.closed.is_some() && self.obstacles_at(station).next().is_some()
    }

    /// How far one gets from a station toward another on `lane`.
    pub(super) fn furthest_toward(&self, lane: Lane, from: Station, to: Station) -> Station {
        let Some(run) = Run::on(lane, from, to).filter(|_| from != to) else { return from };
        if self.cost_of(run).is_finite() {
            return to;
        }
        let met = self.obstacles_on(run).map(|(_, share)| share).fold(run.shares[1], f64::min);
        let short =
            Run { shares: [run.shares[0], met - SURFACE / self.layout.length(lane)], ..run };
        let is_open = short.shares[0] < short.shares[1] && self.cost_of(short).is_finite();
        if is_open { Station::along(run.lane, short.shares[1]) } else { from }
    }

    fn covers(
        &self,
        slot: usize,
        [first, last]: [f64; 2],
    ) -> impl Iterator<Item = (&Arc<str>, f64)> {
        let all = self.closed.iter().flat_map(move |closed| closed.covers.list(slot));
        all.filter(move |(_, shares)| shares[0] <= last && first <= shares[1])
            .map(move |(id, shares)| (id, shares[0].max(first)))
    }
}
