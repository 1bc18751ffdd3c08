//! Answering a query on a graph: find the ends, search each leg, list what is passed.

use super::index::Climb;
use super::leg::{self, Leg, Outcome};
use super::locate::Station;
use super::search::Search;
use super::{Graph, GraphIndex, NodeIds, dead_end, suggest};
use crate::geometry::Spot;
use crate::journey::{self, LegEnd, Planner};
use crate::query::Role;
use crate::work::Work;
use crate::{Algorithm, Error, Path, Place, Query, Reason, Route};

/// One searcher's memory for graphs.
#[derive(Default)]
pub(crate) struct Scratch {
    search: Search,
    climb: Climb,
    /// Of the leg in hand.
    edges: Vec<u32>,
    /// Of the path so far.
    nodes: Vec<u32>,
    spots: Vec<Spot>,
}

pub(crate) fn find_path(
    graph: &Graph,
    index: Option<&GraphIndex>,
    query: &Query,
    scratch: &mut Scratch,
    work: &mut Work,
) -> Result<Route, Error> {
    let index = index.filter(|_| query.algorithm == Algorithm::Auto);
    journey::travel(GraphPlanner { graph, index, query, scratch, cost: 0.0 }, query, work)
}

/// Refuses what a graph cannot honour.
pub(crate) fn check_options(graph: &Graph, query: &Query) -> Result<(), Error> {
    use Algorithm::{AStar, Bfs, Dfs, Dijkstra};
    query.check_algorithm("a graph", &[AStar, Dijkstra, Bfs, Dfs])?;
    let fault = if !query.diagonal {
        "diagonal is for grids, and this map is a graph"
    } else if query.any_angle {
        "any_angle is for grids; routes on a graph keep to its edges"
    } else if query.polygons {
        "polygons is for navmeshes; a route on a graph lists its nodes"
    } else if query.area_costs.values().any(|&cost| cost != 1.0) {
        "area_costs other than 1 cannot be honoured on a graph, whose edges have their own costs"
    } else if query.radius.is_some_and(|radius| radius > 0.0) {
        "a radius cannot be honoured on a graph, whose edges have no width"
    } else if query.partial && !graph.has_positions() {
        "partial ends at the point nearest the goal, but this graph has no positions"
    } else {
        return Ok(());
    };
    Err(Error::query(fault))
}

struct GraphPlanner<'a> {
    graph: &'a Graph,
    index: Option<&'a GraphIndex>,
    query: &'a Query,
    scratch: &'a mut Scratch,
    cost: f64,
}

impl Planner for GraphPlanner<'_> {
    type Station = Station;

    fn locate(&mut self, role: Role, place: &Place) -> Result<Result<Station, Reason>, Error> {
        let layout = &*self.graph.layout;
        match place {
            Place::Node(id) => match layout.ids.find(id) {
                Some(node) => Ok(Ok(Station::Node(node))),
                None => Err(suggest::unknown_id(&layout.ids, role, id)),
            },
            Place::Point(_) if layout.spots.is_empty() => Err(Error::query(format!(
                "{role} is a point, but this graph has no positions; give a node's id, such as {:?}",
                layout.ids.get(0)
            ))),
            Place::Point(point) => {
                let spot = layout.up.spot(*point);
                let off_map = || Reason::off_map(role, spot, layout.nearest_spot(spot), layout.up);
                Ok(layout.snap(spot, &self.query.snap).ok_or_else(off_map))
            }
        }
    }

    fn begin(&mut self, start: Station) {
        self.scratch.nodes.clear();
        self.scratch.spots.clear();
        self.pass(start);
    }

    fn add_leg(
        &mut self,
        from: Station,
        to: Station,
        role: Role,
        work: &mut Work,
    ) -> Result<LegEnd, Error> {
        if from == to {
            return Ok(LegEnd::Arrived);
        }
        let leg = Leg::between(self.graph, from, to);
        match self.search(&leg, work) {
            Outcome::Found { first } => {
                let last = self.follow(from, &leg, first);
                if to != Station::Node(last) {
                    self.cost += leg.entries.cost_at(last);
                    self.pass(to);
                }
            }
            Outcome::Direct => {
                self.cost += leg.direct;
                self.pass(to);
            }
            Outcome::Stopped { first } => return Ok(self.stop(from, &leg, first)),
            Outcome::NoWay => {
                return Ok(LegEnd::Barred(dead_end::explain(self.graph, [from, to], &leg, role)));
            }
        }
        Ok(LegEnd::Arrived)
    }

    fn approach(&mut self, from: Station, place: &Place, work: &mut Work) -> Result<LegEnd, Error> {
        let Some(aim) = self.spot(place) else { return Ok(LegEnd::Arrived) };
        let leg = Leg::endless(self.graph, from, aim);
        let Scratch { search, edges, .. } = self.scratch;
        edges.clear();
        match search.run(self.graph, &leg, Algorithm::Bfs, work, edges) {
            Outcome::Stopped { first } => Ok(self.stop(from, &leg, first)),
            _ => self.add_leg(from, self.nearest_reached(from, aim), Role::Goal, work),
        }
    }

    fn end_index(&self) -> usize {
        let Scratch { nodes, spots, .. } = &*self.scratch;
        (if spots.is_empty() { nodes.len() } else { spots.len() }) - 1
    }

    fn finish(self) -> Path {
        let (layout, Scratch { nodes, spots, .. }) = (&self.graph.layout, &*self.scratch);
        let shortfall = spots.last().and_then(|end| Some(end.distance(self.spot(&self.query.to)?)));
        Path {
            cost: self.cost,
            nodes: NodeIds::new(&layout.ids, nodes),
            goal_moved: shortfall.unwrap_or(0.0),
            ..Path::along(spots, layout.up, self.query)
        }
    }
}

impl GraphPlanner<'_> {
    fn spot(&self, place: &Place) -> Option<Spot> {
        let layout = &self.graph.layout;
        match place {
            Place::Point(point) => Some(layout.up.spot(*point)),
            Place::Node(id) => layout.spots.get(layout.ids.find(id)? as usize).copied(),
        }
    }

    fn search(&mut self, leg: &Leg, work: &mut Work) -> Outcome {
        let islands = &self.graph.layout.islands;
        let may_arrive = |(exit, _)| leg.entries.iter().any(|(to, _)| islands.may_lead(exit, to));
        if !leg.exits.iter().any(may_arrive) {
            return Outcome::without_nodes(leg);
        }
        let Scratch { search, climb, edges, .. } = self.scratch;
        edges.clear();
        match self.index {
            Some(index) => climb.run(index, self.graph, leg, work, edges),
            None => search.run(self.graph, leg, self.query.algorithm, work, edges),
        }
    }

    /// The station nearest to `aim` among those that the last search, from `from`, can lead to.
    fn nearest_reached(&self, from: Station, aim: Spot) -> Station {
        let (graph, search) = (self.graph, &self.scratch.search);
        let distance = |station: &Station| graph.layout.spot(*station).distance_squared(aim);
        let by_distance = |a: &Station, b: &Station| distance(a).total_cmp(&distance(b));
        let enters = |a, b| search.has_reached(a) && graph.cost_between(a, b).is_finite();
        let nearest = graph.layout.nearest(aim, |[a, b], station| {
            if enters(a, b) || enters(b, a) || leg::direct_cost(graph, from, station).is_finite() {
                return Some(station);
            }
            let reached = [a, b].into_iter().filter(|&node| search.has_reached(node));
            reached.map(Station::Node).min_by(by_distance)
        });
        nearest.filter(|nearest| by_distance(nearest, &from).is_lt()).unwrap_or(from)
    }

    fn stop(&mut self, from: Station, leg: &Leg, first: Option<u32>) -> LegEnd {
        if let Some(first) = first {
            self.follow(from, leg, first);
        }
        LegEnd::Stopped
    }

    /// Adds the way from `from` to the node `first` and along the leg's edges, and gives its end.
    fn follow(&mut self, from: Station, leg: &Leg, first: u32) -> u32 {
        if from != Station::Node(first) {
            self.cost += leg.exits.cost_at(first);
            self.pass(Station::Node(first));
        }
        let (graph, Scratch { edges, nodes, spots, .. }) = (self.graph, &mut *self.scratch);
        let known = nodes.len();
        nodes.extend(edges.iter().map(|&edge| graph.layout.ends[edge as usize][1]));
        self.cost = edges.iter().fold(self.cost, |sum, &edge| sum + graph.cost(edge));
        if graph.has_positions() {
            spots.extend(nodes[known..].iter().map(|&node| graph.layout.spots[node as usize]));
        }
        nodes[nodes.len() - 1]
    }

    fn pass(&mut self, station: Station) {
        if let Station::Node(node) = station {
            self.scratch.nodes.push(node);
        }
        if self.graph.has_positions() {
            self.scratch.spots.push(self.graph.layout.spot(station));
        }
    }
}
