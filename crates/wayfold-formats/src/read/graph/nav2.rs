//! Nav2's route graphs: GeoJSON whose points are nodes and whose lines are one-way edges.

use std::collections::BTreeSet;

use wayfold::{Network, Up};

use super::builder::{Builder, Travel, point_of};
use super::value::{Object, Value};
use super::words::{Tally, is_same, listed};
use crate::error::{Fault, counted, quoted};

#[derive(Default)]
struct Reader {
    builder: Builder,
    unhonoured: Tally,
    frames: BTreeSet<String>,
    unset_costs: usize,
}

pub(super) fn read(root: Value, notes: &mut Vec<String>) -> Result<Network, Fault> {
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
        if let Some(frame) = properties.take(&["frame"])? {
            self.frames.insert(frame.text()?.into_owned());
        }
        self.count_unhonoured(properties, "node")
    }

    fn edge(&mut self, mut properties: Object) -> Result<(), Fault> {
        let [from, to] = ["startid", "endid"].map(|key| {
            let id = required_id(&mut properties, key)?;
            id.locate(self.builder.declared(whole(&id.text()?)))
        });
        let mut cost = properties.take(&["cost"])?.map(Value::cost).transpose()?;
        let is_overridable = properties.take(&["overridable"])?.map_or(Ok(true), Value::boolean)?;
        // Zero is Nav2's default, which its tools write out for an edge that is scored at run time.
        self.unset_costs += cost.take_if(|cost| *cost == 0.0 && is_overridable).iter().count();
        properties.whole.locate(self.builder.connect([from?, to?], cost, Travel::Forward))?;
        self.count_unhonoured(properties, "edge")
    }

    fn count_unhonoured(&mut self, mut feature: Object, owner: &'static str) -> Result<(), Fault> {
        if let Some(metadata) = feature.take(&["metadata"])?.filter(|value| value.is_object()) {
            metadata.object()?.rest().for_each(|(key, _)| self.unhonoured.add(key, owner));
        }
        if feature.take(&["operations"])?.is_some_and(|operations| !operations.is_empty()) {
            self.unhonoured.add("operations", owner);
        }
        let others = feature.rest().filter(|(key, _)| !is_same(key, "id"));
        others.for_each(|(key, _)| self.unhonoured.add(key, owner));
        Ok(())
    }

    fn finish(self, notes: &mut Vec<String>) -> Result<Network, Fault> {
        if self.frames.len() > 1 {
            let frames = listed(self.frames.iter().map(|frame| quoted(frame)));
            notes.push(format!("the frames {frames} were taken to be one frame"));
        }
        if self.unset_costs > 0 {
            let edges = counted(self.unset_costs, "edge");
            notes.push(format!("the distance replaces an overridable cost of 0 on {edges}"));
        }
        self.unhonoured.note("routes do not honour", notes);
        self.builder.finish(Up::Z, notes)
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
