//! JSON with a list of edges and perhaps one of nodes: Wayfold's own graphs, and road lists.

use wayfold::{Network, Point, SourceNode, Up};

use super::builder::{Builder, Direction, on_ground, point_of};
use super::value::{Object, Value};
use super::words::Tally;
use crate::error::{Fault, quoted};
use crate::notes::Notes;

const COST: [&str; 4] = ["cost", "weight", "length", "distance"];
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
    let edges = if root.is_list() { root } else { reader.all_but_edges(root.object()?)? };
    edges.list()?.into_iter().try_for_each(|edge| reader.edge(edge.object()?))?;
    if dialect.has_positions_in_ids && !reader.has_node_list {
        place_by_ids(reader.builder.nodes_mut(), up, notes);
    }
    reader.ignored.note("these keys were ignored", notes);
    reader.builder.finish(up, notes)
}

impl Reader<'_> {
    /// Reads the file's outer object, and gives back its edges.
    fn all_but_edges<'a>(&mut self, mut file: Object<'a>) -> Result<Value<'a>, Fault> {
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
        file.rest().for_each(|(key, _)| self.ignored.add(key, "file"));
        Ok(edges)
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
        let ends = [self.end(from?)?, self.end(to?)?];
        for (key, value) in edge.rest() {
            if self.dialect.is_strict && key != "id" {
                return Err(value.fault(format!(
                    "{} is not a key of an edge, which has \"from\", \"to\", \"cost\" and \
                     \"bidirectional\"",
                    quoted(key)
                )));
            }
            self.ignored.add(key, "edge");
        }
        edge.whole.locate(self.builder.connect(ends, cost, Direction::two_way_if(is_two_way)))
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
