//! The plant models of openTCS: points, and the paths between them, in millimetres.

mod layout;
mod resources;

use wayfold::{Network, SourceEdge, Up};

use self::layout::Layout;
use self::resources::Resources;
use super::builder::{Builder, Direction, checked_cost, checked_speed};
use super::shape::{Shape, in_plan};
use super::words::{Tally, listed};
use super::xml::{self, Element};
use crate::error::{Fault, counted, quoted};
use crate::notes::Notes;

const MILLIMETRES_IN_A_METRE: f64 = 1000.0;

/// Each coordinate's attribute, and its name in older models.
const AXES: [[&str; 2]; 3] =
    [["positionX", "xPosition"], ["positionY", "yPosition"], ["positionZ", "zPosition"]];

/// Children of a path that bear on who may use it. The last three are from the oldest models.
const RESTRICTIONS: [&str; 4] =
    ["peripheralOperation", "typeLock", "typeMaxVelocity", "typeMaxReverseVelocity"];

#[derive(Default)]
struct Reader {
    builder: Builder,
    unhonoured: Tally,
    locked: Vec<String>,
    impassable: usize,
    layout: Layout,
    resources: Resources,
}

pub(super) fn read(text: &str, notes: &mut Notes) -> Result<Network, Fault> {
    let text = xml::declaration_first(text);
    let document = xml::parse(&text)?;
    let model = Element(document.root_element());
    if model.children("point").next().is_none() {
        let root = quoted(model.name());
        return Err(Fault::new(format!(
            "this XML is not an openTCS plant model: its root, {root}, holds no <point>"
        )));
    }
    let mut reader = Reader { layout: Layout::of(model)?, ..Reader::default() };
    for point in model.children("point") {
        reader.point(point).map_err(|fault| point.place(fault))?;
    }
    for path in model.children("path") {
        reader.path(path).map_err(|fault| path.place(fault))?;
    }
    std::mem::take(&mut reader.resources).read(model, &mut reader.builder, notes)?;
    reader.finish(notes)
}

impl Reader {
    fn point(&mut self, point: Element) -> Result<(), Fault> {
        AXES[..2].iter().try_for_each(|names| point.require(names).map(drop))?;
        let mut position = [0.0; 3];
        for (coordinate, names) in position.iter_mut().zip(AXES) {
            *coordinate = point.number(&names)?.unwrap_or(0.0) / MILLIMETRES_IN_A_METRE;
        }
        self.builder.declare(point.require(&["name"])?, Some(position))?;
        self.layout.add_point(point, in_plan(position))
    }

    fn path(&mut self, path: Element) -> Result<(), Fault> {
        let end = |name| self.builder.declared(path.require(&[name])?);
        let ends = [end("sourcePoint")?, end("destinationPoint")?];
        self.resources.add_path(path, ends);
        let in_metres =
            |length| checked_cost(length / MILLIMETRES_IN_A_METRE, path.require(&["length"])?);
        let cost = path.number(&["length"])?.map(in_metres).transpose()?;
        if path.flag("locked")? {
            self.locked.push(quoted(path.get(&["name"]).unwrap_or("")));
        } else if let speeds @ ([Some(_), _] | [_, Some(_)]) = top_speeds(path)? {
            self.count_unhonoured(path);
            let (mut edge, places) =
                (SourceEdge::new(ends[0], ends[1], cost), self.builder.positions(ends));
            edge.bends =
                Shape::new(places, &self.layout.line(path, ends, places.map(in_plan))?).bends;
            for (speed, direction) in
                speeds.into_iter().zip([Direction::Forward, Direction::Backward])
            {
                if let Some(speed) = speed {
                    edge.speed_limit = checked_speed(speed)?;
                    self.builder.add_edge(edge.clone(), direction)?;
                }
            }
        } else {
            self.impassable += 1;
        }
        Ok(())
    }

    fn count_unhonoured(&mut self, path: Element) {
        let children = RESTRICTIONS.into_iter().filter(|name| path.children(name).count() > 0);
        let attribute = path.get(&["routingCost"]).filter(|cost| !matches!(*cost, "0" | "1"));
        let properties = path.children("property").filter_map(|property| property.get(&["name"]));
        let costs = properties.filter(|name| name.starts_with("tcs:routingCost"));
        for name in children.chain(attribute.map(|_| "routingCost")).chain(costs) {
            self.unhonoured.add(name, "path");
        }
    }

    fn finish(self, notes: &mut Notes) -> Result<Network, Fault> {
        if !self.locked.is_empty() {
            let paths = counted(self.locked.len(), "locked path");
            notes.push(format!("left out {paths}: {}", listed(self.locked.into_iter())));
        }
        if self.impassable > 0 {
            let paths = counted(self.impassable, "path");
            notes.push(format!("left out {paths} with a top speed of 0 in both directions"));
        }
        self.layout.note(notes);
        self.unhonoured.note("routes do not honour", notes);
        self.builder.finish(Up::Z, notes)
    }
}

/// In metres a second, forward and backward; `None` where `path` may not be driven.
fn top_speeds(path: Element) -> Result<[Option<f64>; 2], Fault> {
    let speed = |name, default: f64| match path.number(&[name])?.unwrap_or(default) {
        speed if speed < 0.0 => Err(Fault::new(format!("{name} is negative: {speed}"))),
        speed => Ok((speed > 0.0).then_some(speed / MILLIMETRES_IN_A_METRE)),
    };
    Ok([speed("maxVelocity", f64::INFINITY)?, speed("maxReverseVelocity", 0.0)?])
}
