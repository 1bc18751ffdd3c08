//! JSON with a list of edges and perhaps one of nodes: Wayfold's own graphs, and road lists.

use wayfold::{Block, Network, Point, SourceEdge, SourceNode, Up};

use super::builder::{Builder, Direction, checked_speed, on_ground, point_of};
use super::value::{Object, Value};
use super::words::Tally;
use crate::error::{Fault, quoted};
use crate::notes::Notes;

const COST: [&str; 4] = ["cost", "weight", "length", "distance"];
const SPEED: [&str; 3] = ["speed", "speed_limit", "max_speed"];
const TWO_WAY: [&str; 2] = ["bidirectional", "two_way"];

/// What sets one of the two formats apart. Messages use the first name of each key.
pub(super) struct Dialect {
    list: &'static str,
    ends: [[&'static str; 3]; 2],
    /// Whether an unknown key in an edge is an error. Road lists come from other programs, whose
    /// keys their users cannot choose.
    is_strict: bool,
    has_positions_in_ids: bool,
}

pub(super) const NODES_AND_EDGES: Dialect = Dialect {
    list: "edges",
    ends: [["from", "source", "begin"], ["to", "target", "end"]],
    is_strict: true,
    has_positions_in_ids: false,
};

pub(super) const ROAD_LIST: Dialect = Dialect {
    list: "roadList",
    ends: [["begin", "from", "start"], ["end", "to", "target"]],
    is_strict: false,
    has_positions_in_ids: true,
};

struct Reader<'a> {
    dialect: &'a Dialect,
    up: Up,
    builder: Builder,
    ignored: Tally,
    has_node_list: bool,
    /// For an edge that does not say.
    is_two_way: bool,
}

pub(super) fn read(
    root: Value,
    dialect: &Dialect,
    up: Up,
    notes: &mut Notes,
) -> Result<Network, Fault> {
    let (builder, ignored) = Default::default();
    let mut reader =
        Reader { dialect, up, builder, ignored, has_node_list: false, is_two_way: false };
    if root.is_list() {
        reader.edges(root)?;
    } else {
        reader.file(root.object()?)?;
    }
    if dialect.has_positions_in_ids && !reader.has_node_list {
        place_by_ids(reader.builder.nodes_mut(), up, notes);
    }
    reader.ignored.note("these keys were ignored", notes);
    reader.builder.finish(up, notes)
}

impl Reader<'_> {
    fn file(&mut self, mut file: Object) -> Result<(), Fault> {
        let edges = file.require(&[self.dialect.list])?;
        if let Some(nodes) = file.take(&["nodes", "nodeList"])? {
            for node in nodes.list()? {
                self.has_node_list = true;
                self.node(node)?;
            }
        }
        if let Some(flag) = file.take(&TWO_WAY)? {
            self.is_two_way = flag.boolean()?;
        } else if let Some(flag) = file.take(&["directed"])? {
            self.is_two_way = !flag.boolean()?;
        }
        let is_own = self.dialect.is_strict;
        let [locations, blocks] = ["locations", "blocks"]
            .map(|key| if is_own { file.take_list(key) } else { Ok(Vec::new()) });
        file.rest().for_each(|(key, _)| self.ignored.add(key, "file"));
        self.edges(edges)?;
        locations?.into_iter().try_for_each(|location| self.location(location.object()?))?;
        blocks?.into_iter().try_for_each(|block| self.block(block.object()?))
    }

    fn edges(&mut self, list: Value) -> Result<(), Fault> {
        list.list()?.into_iter().try_for_each(|edge| self.edge(edge.object()?))
    }

    fn location(&mut self, mut location: Object) -> Result<(), Fault> {
        let id = location.require(&["id"])?.text()?;
        let nodes = self.members(location.require(&["nodes"])?.list()?)?;
        location.rest().for_each(|(key, _)| self.ignored.add(key, "location"));
        location.whole.locate(self.builder.add_location(&id, nodes))
    }

    /// A slip in a key would leave a block without members, so an unknown one is an error.
    fn block(&mut self, mut block: Object) -> Result<(), Fault> {
        let nodes = self.members(block.take_list("nodes")?)?;
        let lane = |lane: Value| {
            let ends = self.members(lane.list()?)?.try_into();
            ends.map_err(|_| lane.fault("a lane of a block is a list of two nodes"))
        };
        let lanes = block.take_list("lanes")?.into_iter().map(lane).collect::<Result<_, _>>()?;
        if let Some((key, value)) = block.rest().find(|it| it.0 != "id") {
            return Err(value.fault(format!(
                "{} is not a key of a block, which has \"nodes\" and \"lanes\"",
                quoted(key)
            )));
        }
        self.builder.add_block(Block::new(nodes, lanes));
        Ok(())
    }

    fn members(&self, ids: Vec<Value>) -> Result<Vec<u32>, Fault> {
        let node = |value: Value| {
            let id = value.text()?;
            self.builder
                .find(&id)
                .ok_or_else(|| value.fault(format!("there is no node {}", quoted(&id))))
        };
        ids.into_iter().map(node).collect()
    }

    fn node(&mut self, value: Value) -> Result<u32, Fault> {
        if !value.is_object() {
            return value.locate(self.builder.declare(&value.text()?, None));
        }
        let mut node = value.object()?;
        let id = node.require(&["id"])?.text()?;
        let coordinates = match node.take(&["position"])? {
            Some(position) if position.is_object() => position.object()?.take_coordinates()?,
            Some(position) => position.coordinates()?,
            None => node.take_coordinates()?,
        };
        node.rest().for_each(|(key, _)| self.ignored.add(key, "node"));
        let position = value.locate(point_of(coordinates, self.up))?;
        value.locate(self.builder.declare(&id, position))
    }

    fn edge(&mut self, mut edge: Object) -> Result<(), Fault> {
        let [from, to] = self.dialect.ends.map(|names| edge.require(&names));
        let cost = edge.take(&COST)?.map(Value::cost).transpose()?;
        let is_two_way = edge.take(&TWO_WAY)?.map_or(Ok(self.is_two_way), Value::boolean)?;
        let mut read = SourceEdge::new(self.end(from?)?, self.end(to?)?, cost);
        if self.dialect.is_strict
            && let Some(limit) = edge.take(&SPEED)?
        {
            read.speed_limit = limit.locate(checked_speed(limit.number()?))?;
        }
        for (key, value) in edge.rest() {
            if self.dialect.is_strict && key != "id" {
                return Err(value.fault(format!(
                    "{} is not a key of an edge, which has \"from\", \"to\", \"cost\", \
                     \"speed\" and \"bidirectional\"",
                    quoted(key)
                )));
            }
            self.ignored.add(key, "edge");
        }
        edge.whole.locate(self.builder.add_edge(read, Direction::two_way_if(is_two_way)))
    }

    fn end(&mut self, value: Value) -> Result<u32, Fault> {
        let id = value.text()?;
        value.locate(if self.has_node_list {
            self.builder.declared(&id)
        } else {
            self.builder.mention(&id, None)
        })
    }
}

/// Places the nodes where their ids say, if every id has the shape `x.y`.
fn place_by_ids(nodes: &mut [SourceNode], up: Up, notes: &mut Notes) {
    let position = |node: &SourceNode| -> Option<Point> {
        let (x, y) = node.id.split_once('.')?;
        Some(on_ground([x.parse::<i32>().ok()?, y.parse().ok()?].map(f64::from), up))
    };
    match nodes.iter().find(|node| position(node).is_none()) {
        None => nodes.iter_mut().for_each(|node| node.position = position(node)),
        Some(odd) if nodes.iter().any(|node| position(node).is_some()) => {
            let id = quoted(&odd.id);
            notes.push(format!("the id {id} is not of the shape \"x.y\", so no node is placed"));
        }
        Some(_) => {}
    }
}
