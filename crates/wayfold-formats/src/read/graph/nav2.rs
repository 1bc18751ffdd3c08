//! Nav2's route graphs: GeoJSON whose points are nodes and whose lines are one-way edges.
//!
//! Edges cost what the route server's default scorers make of them. It drives straight from node to
//! node, so the drawn lines mean nothing.

use wayfold::{Network, Up};

use super::builder::{Builder, Direction, checked_cost, point_of};
use super::shape::in_plan;
use super::spline::distance;
use super::value::{Object, Value};
use super::words::{Tally, is_same};
use crate::error::{Fault, counted, quoted};
use crate::notes::Notes;

/// Of an edge's `metadata`, the only key that the default scorers look at.
const SPEED_LIMIT: &str = "speed_limit";

#[derive(Default)]
struct Reader {
    builder: Builder,
    unhonoured: Tally,
    frame: Option<String>,
    overridden_costs: usize,
    impassable: usize,
}

pub(super) fn read(root: Value, notes: &mut Notes) -> Result<Network, Fault> {
    let mut reader = Reader::default();
    let (mut edges, mut others) = (Vec::new(), 0);
    for value in root.object()?.require(&["features"])?.list()? {
        let mut feature = value.object()?;
        let mut geometry = feature.require(&["geometry"])?.object()?;
        let shape = geometry.require(&["type"])?.text()?;
        let mut properties = || feature.require(&["properties"])?.object();
        if is_same(&shape, "Point") {
            reader.node(properties()?, geometry.require(&["coordinates"])?)?;
        } else if is_same(&shape, "LineString") || is_same(&shape, "MultiLineString") {
            // An edge may come before its nodes.
            edges.push(properties()?);
        } else {
            others += 1;
        }
    }
    edges.into_iter().try_for_each(|edge| reader.edge(edge))?;
    if others > 0 {
        notes.push(format!("left out {} of other shapes", counted(others, "feature")));
    }
    reader.finish(notes)
}

impl Reader {
    fn node(&mut self, mut properties: Object, coordinates: Value) -> Result<(), Fault> {
        let id = required_id(&mut properties, "id")?;
        let position = coordinates.locate(point_of(coordinates.coordinates()?, Up::Z))?;
        id.locate(self.builder.declare(whole(&id.text()?), position))?;
        properties.take(&["frame"])?.map(|frame| self.check_frame(frame)).transpose()?;
        let metadata = metadata(&mut properties)?;
        metadata.iter().flat_map(Object::rest).for_each(|it| self.unhonoured.add(it.0, "node"));
        self.count_unhonoured(properties, "node")
    }

    /// Nav2 moves all nodes into one frame, by transforms that only the running robot has.
    fn check_frame(&mut self, value: Value) -> Result<(), Fault> {
        let text = value.text()?;
        let frame = text.trim_start_matches('/');
        if frame.is_empty() || self.frame.get_or_insert_with(|| frame.to_owned()) == frame {
            return Ok(());
        }
        let [frame, first] = [frame, self.frame.as_deref().unwrap_or_default()].map(quoted);
        Err(value.fault(format!(
            "this node is in the frame {frame} and others are in {first}, but the file does not \
             say how the two lie; give all nodes in one frame"
        )))
    }

    fn edge(&mut self, mut properties: Object) -> Result<(), Fault> {
        let [from, to] = ["startid", "endid"].map(|key| {
            let id = required_id(&mut properties, key)?;
            id.locate(self.builder.declared(whole(&id.text()?)))
        });
        let (ends, mut speed_limit) = ([from?, to?], None);
        for (key, value) in metadata(&mut properties)?.iter().flat_map(Object::rest) {
            match key {
                SPEED_LIMIT => speed_limit = Some(value),
                _ => self.unhonoured.add(key, "edge"),
            }
        }
        let stated = properties.take(&["cost"])?;
        let cost = match properties.take(&["overridable"])? {
            Some(flag) if !flag.boolean()? => Some(fixed_cost(stated, flag)?),
            _ => {
                // Zero is the default, which Nav2's tools write out.
                let stated = stated.map(Value::number).transpose()?;
                self.overridden_costs += usize::from(stated.is_some_and(|cost| cost != 0.0));
                let [from, to] = self.builder.positions(ends).map(in_plan);
                score(distance(from, to), speed_limit)?
            }
        };
        match cost {
            Some(_) => {
                properties.whole.locate(self.builder.connect(ends, cost, Direction::Forward))?
            }
            None => self.impassable += 1,
        }
        self.count_unhonoured(properties, "edge")
    }

    fn count_unhonoured(&mut self, mut feature: Object, owner: &'static str) -> Result<(), Fault> {
        if feature.take(&["operations"])?.is_some_and(|operations| !operations.is_empty()) {
            self.unhonoured.add("operations", owner);
        }
        let others = feature.rest().filter(|(key, _)| !is_same(key, "id"));
        others.for_each(|(key, _)| self.unhonoured.add(key, owner));
        Ok(())
    }

    fn finish(self, notes: &mut Notes) -> Result<Network, Fault> {
        if self.overridden_costs > 0 {
            let edges = counted(self.overridden_costs, "edge");
            notes.push(format!(
                "as in Nav2, the \"cost\" of {edges} is not used, since \"overridable\" is not false"
            ));
        }
        if self.impassable > 0 {
            let edges = counted(self.impassable, "edge");
            notes.push(format!("left out {edges} with a speed limit of 0"));
        }
        self.unhonoured.note("routes do not honour", notes);
        self.builder.finish(Up::Z, notes)
    }
}

fn metadata<'a>(properties: &mut Object<'a>) -> Result<Option<Object<'a>>, Fault> {
    properties.take(&["metadata"])?.filter(|it| it.is_object()).map(Value::object).transpose()
}

/// The cost of an edge that `flag` marks as not overridable. Nav2 fails at one that has none.
fn fixed_cost(stated: Option<Value>, flag: Value) -> Result<f64, Fault> {
    let cost = stated.map(Value::cost).transpose()?.filter(|&cost| cost > 0.0);
    cost.ok_or_else(|| flag.fault("an edge that is not overridable needs a \"cost\" above 0"))
}

/// What Nav2's `DistanceScorer` gives. `None` where that is infinite, so that no route goes there.
fn score(distance: f64, speed_limit: Option<Value>) -> Result<Option<f64>, Fault> {
    let Some(value) = speed_limit else { return Ok(Some(distance)) };
    match value.number()? {
        0.0 => Ok(None),
        speed @ ..0.0 => Err(value.fault(format!("the speed limit {speed} is negative"))),
        speed => {
            let cost = distance / speed;
            value.locate(checked_cost(cost, &format!("{cost:e}"))).map(Some)
        }
    }
}

/// Nav2's ids are whole numbers, which a GIS program with a column of reals writes as `7.0`.
fn whole(id: &str) -> &str {
    id.strip_suffix(".0").unwrap_or(id)
}

fn required_id<'a>(properties: &mut Object<'a>, key: &str) -> Result<Value<'a>, Fault> {
    properties.take(&[key])?.ok_or_else(|| {
        properties.whole.fault(format!(
            "this feature has no {key:?}; in a Nav2 route graph each point has an \"id\", and each \
             line a \"startid\" and an \"endid\""
        ))
    })
}
