//! Answering a query on a graph: find the ends, search each leg, list what is passed.

use super::index::Climb;
use super::lane::{Run, Station};
use super::leg::{Leg, Outcome};
use super::search::Search;
use super::spread::Spread;
use super::{Closures, Graph, GraphIndex, dead_end};
use crate::NodeIds;
use crate::base::work::{Exhausted, Work};
use crate::contract::{
    ClosestSearch, DOCKING, LegEnd, LegSearch, LinkSearch, Locator, MultiSearch, TargetSet,
};
use crate::geometry::{Spot, Vec2};
use crate::model::query::Role;
use crate::{Algorithm, Error, Path, Place, Query, Reason};

/// One searcher's memory for graphs.
#[derive(Default)]
pub(crate) struct Scratch {
    search: Search,
    climb: Climb,
    spread: Spread,
    /// Of the leg in hand.
    edges: Vec<u32>,
    /// Of the path so far.
    nodes: Vec<u32>,
    spots: Vec<Spot>,
    /// The ends of its first edge that the load bars. Only a lenient search takes any.
    barred: Option<[u32; 2]>,
}

impl Scratch {
    /// The ids at the ends of the first edge of the last path that the load bars.
    pub(crate) fn barred_edge(&self, graph: &Graph) -> Option<[String; 2]> {
        Some(self.barred?.map(|node| graph.layout.ids.get(node).to_owned()))
    }
}

/// Refuses what a graph cannot honour.
pub(crate) fn check_options(
    graph: &Graph,
    is_on_a_link: &dyn Fn(u8) -> bool,
    query: &Query,
) -> Result<(), Error> {
    use Algorithm::{AStar, Bfs, Dfs, Dijkstra};
    query.check_algorithm("a graph", &[AStar, Dijkstra, Bfs, Dfs])?;
    let is_unused = |area: &u8| !is_on_a_link(*area);
    let fault = if !query.diagonal {
        "diagonal is for grids, and this map is a graph"
    } else if query.any_angle {
        "any_angle is for grids; routes on a graph keep to its edges"
    } else if query.polygons {
        "polygons is for navmeshes; a route on a graph lists its nodes"
    } else if query.excluded_areas.iter().any(is_unused) {
        "excluded_areas cannot be honoured on a graph, where only links have areas"
    } else if query.area_costs.iter().any(|(area, &cost)| cost != 1.0 && is_unused(area)) {
        "area_costs other than 1 cannot be honoured on a graph, whose edges have their own costs"
    } else if query.radius.is_some_and(|radius| radius > 0.0) {
        "a radius cannot be honoured on a graph, whose edges have no width"
    } else if query.smooth.is_some() && !graph.has_positions() {
        "smooth needs positions, and this graph has none"
    } else if query.relief().counts() && !graph.has_positions() {
        "measure and ascent_cost need positions, and this graph has none"
    } else if query.partial && !graph.has_positions() {
        "partial ends at the point nearest the goal, but this graph has no positions"
    } else {
        return Ok(());
    };
    Err(Error::query(fault))
}

pub(crate) struct GraphPlanner<'a> {
    graph: &'a Graph,
    index: Option<&'a GraphIndex>,
    query: &'a Query,
    scratch: &'a mut Scratch,
    cost: f64,
    is_turned_round: bool,
}

impl Locator for GraphPlanner<'_> {
    type Station = Station;

    fn locate(&mut self, role: Role, place: &Place) -> Result<Result<Station, Reason>, Error> {
        self.graph.locate(role, place, &self.query.snap)
    }

    fn dock(&mut self, end: &Place) -> Option<Station> {
        self.graph
            .locate(Role::End, end, &DOCKING)
            .ok()?
            .ok()
            .filter(|&it| !self.graph.is_covered(it))
    }

    /// One-way edges lead from one of a graph's own islands to another.
    fn island(&self, _: Station) -> u32 {
        0
    }

    fn plan(&self, station: Station) -> Vec2 {
        self.graph.layout.position(station).unwrap_or_default().plan
    }

    fn least_rate(&self) -> f64 {
        self.graph.least_cost_of_a_metre()
    }
}

impl LegSearch for GraphPlanner<'_> {
    fn begin(&mut self, start: Station) {
        self.scratch.nodes.clear();
        self.scratch.spots.clear();
        self.scratch.barred = None;
        self.cost = 0.0;
        self.pass(start);
    }

    async fn add_leg(
        &mut self,
        from: Station,
        to: Station,
        role: Role,
        work: &mut Work,
    ) -> Result<LegEnd, Error> {
        if self.graph.coincide(from, to) && !self.graph.is_covered(from) {
            return Ok(LegEnd::Arrived);
        }
        let leg = Leg::between(self.graph, from, to);
        match self.search(&leg, work).await {
            Outcome::Found { first } => {
                let last = self.follow(from, &leg, first);
                if to != Station::Node(last) {
                    self.cost += leg.entries.cost_at(last);
                    self.drive(Station::Node(last), to);
                }
            }
            Outcome::Direct => {
                self.cost += leg.direct;
                self.drive(from, to);
            }
            Outcome::Stopped { first } => return Ok(self.stop(from, &leg, first)),
            Outcome::NoWay => {
                return Ok(LegEnd::Barred(dead_end::explain(self.graph, [from, to], &leg, role)));
            }
        }
        Ok(LegEnd::Arrived)
    }

    fn jump(&mut self, to: Station) {
        self.pass(to);
    }

    fn cost(&self) -> f64 {
        self.cost
    }

    fn is_exact(&self) -> bool {
        !matches!(self.query.algorithm, Algorithm::Bfs | Algorithm::Dfs)
    }

    fn end_index(&self) -> usize {
        let Scratch { nodes, spots, .. } = &*self.scratch;
        (if spots.is_empty() { nodes.len() } else { spots.len() }) - 1
    }

    fn finish(&self, ends: [&Place; 2]) -> Path {
        let (layout, Scratch { nodes, spots, .. }) = (&self.graph.layout, &*self.scratch);
        let shortfall = spots.last().and_then(|end| Some(end.distance(self.spot(ends[1])?)));
        Path {
            nodes: NodeIds::new(&layout.ids, nodes),
            goal_moved: shortfall.unwrap_or(0.0),
            ..Path::along(spots, self.cost, layout.up, ends)
        }
    }
}

impl ClosestSearch for GraphPlanner<'_> {
    async fn closest(
        &mut self,
        sources: &[Station],
        aim: &Place,
        work: &mut Work,
    ) -> Result<Station, Exhausted> {
        let Some(aim) = self.spot(aim) else { return Ok(sources[0]) };
        let mut target_set = TargetSet::default();
        self.aim(&[]);
        sources.iter().for_each(|&source| self.seed(source, 0.0, 0, &mut target_set));
        work.sliced(|work| self.spread(&mut target_set, work)).await?;
        Ok(self.nearest_reached(sources, aim))
    }
}

impl LinkSearch for GraphPlanner<'_> {}

impl MultiSearch for GraphPlanner<'_> {
    fn prefers_pairs(&self) -> bool {
        self.index.is_some()
    }

    fn aim(&mut self, targets: &[Option<Station>]) {
        self.scratch.spread.aim(self.graph, targets, self.is_turned_round);
    }

    fn turn_round(&mut self) -> bool {
        self.is_turned_round = true;
        true
    }

    /// It keeps only costs.
    fn add_spread(&mut self, _: Station, _: usize, _: Station) -> bool {
        false
    }

    fn seed(&mut self, at: Station, cost: f64, tag: u32, target_set: &mut TargetSet) {
        self.scratch.spread.seed(self.graph, at, (cost, tag), target_set);
    }

    fn spread(
        &mut self,
        target_set: &mut TargetSet,
        work: &mut Work,
    ) -> Option<Result<(), Exhausted>> {
        self.scratch.spread.advance(self.graph, target_set, work)
    }
}

impl<'a> GraphPlanner<'a> {
    /// `climbing` stands in for the graph, if ascent changes its costs. The index knows nothing of those.
    pub(crate) fn new(
        closures: &'a Closures,
        climbing: Option<&'a Graph>,
        query: &'a Query,
        scratch: &'a mut Scratch,
    ) -> Self {
        let index = closures
            .index(query.loaded)
            .filter(|_| query.algorithm == Algorithm::Auto && climbing.is_none());
        Self {
            graph: climbing.unwrap_or(closures.graph(query.loaded)),
            index,
            query,
            scratch,
            cost: 0.0,
            is_turned_round: false,
        }
    }

    fn spot(&self, place: &Place) -> Option<Spot> {
        let layout = &self.graph.layout;
        match place {
            Place::Point(point) => Some(layout.up.spot(*point)),
            Place::Node(id) => layout.spots.get(layout.find(id)? as usize).copied(),
        }
    }

    async fn search(&mut self, leg: &Leg, work: &mut Work) -> Outcome {
        let islands = &self.graph.layout.islands;
        let may_arrive = |(exit, _)| leg.entries.iter().any(|(to, _)| islands.may_lead(exit, to));
        if !leg.exits.iter().any(may_arrive) {
            return Outcome::without_nodes(leg);
        }
        let Scratch { search, climb, edges, .. } = self.scratch;
        edges.clear();
        match self.index {
            Some(index) => climb.run(index, self.graph, leg, work, edges),
            None => search.run(self.graph, leg, self.query.algorithm, work, edges).await,
        }
    }

    /// The station nearest to `aim` among those that the last spread, from `sources`, leads to.
    fn nearest_reached(&self, sources: &[Station], aim: Spot) -> Station {
        let (graph, spread) = (self.graph, &self.scratch.spread);
        let distance = |station: &Station| graph.layout.spot(*station).distance_squared(aim);
        let by_distance = |a: &Station, b: &Station| distance(a).total_cmp(&distance(b));
        let nearest = graph.layout.nearest(aim, |lane, wanted| {
            let reached =
                lane.ends.into_iter().filter(|&node| spread.has_reached(node)).map(Station::Node);
            let starts = reached.chain(sources.iter().copied().filter(|source| source.is_on(lane)));
            starts.map(|from| graph.furthest_toward(lane, from, wanted)).min_by(by_distance)
        });
        nearest.filter(|nearest| by_distance(nearest, &sources[0]).is_lt()).unwrap_or(sources[0])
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
            self.drive(from, Station::Node(first));
        }
        let (graph, Scratch { edges, nodes, spots, barred, .. }) = (self.graph, &mut *self.scratch);
        let known = nodes.len();
        nodes.extend(edges.iter().map(|&edge| graph.layout.ends[edge as usize][1]));
        self.cost = edges.iter().fold(self.cost, |sum, &edge| sum + graph.fare(edge));
        if !graph.layout.curves.is_empty() {
            for (&edge, &node) in edges.iter().zip(&nodes[known..]) {
                graph.layout.add_bends(Run::whole(graph.layout.lane_of(edge)), spots);
                spots.push(graph.layout.spots[node as usize]);
            }
        } else if graph.has_positions() {
            spots.extend(nodes[known..].iter().map(|&node| graph.layout.spots[node as usize]));
        }
        if graph.has_load_restrictions() && barred.is_none() {
            let first = edges.iter().find(|&&edge| graph.is_barred(edge));
            *barred = first.map(|&edge| graph.layout.ends[edge as usize]);
        }
        nodes[nodes.len() - 1]
    }

    /// Adds the way between two stations, of which one at least is inside their lane.
    fn drive(&mut self, from: Station, to: Station) {
        if let Some(run) = Run::inside(from, to) {
            self.graph.layout.add_bends(run, &mut self.scratch.spots);
            if self.graph.is_barred_along(run.lane) {
                self.scratch.barred.get_or_insert(run.lane.ends);
            }
        }
        self.pass(to);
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
