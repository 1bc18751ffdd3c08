//! VDMA's Layout Interchange Format: the tracks of a plant, for one type of vehicle.
//!
//! Ids are unique in the whole file and edges may cross between layouts, so all layouts make one
//! graph. Stations stay out of it: as a node, a station with two interaction nodes would be a
//! shortcut between them.

use std::borrow::Cow;
use std::collections::BTreeSet;

use wayfold::{Network, Up};

use super::builder::{Builder, Travel, point_of};
use super::value::{Object, Value};
use super::words::{Tally, is_same, listed};
use crate::error::{Fault, counted, quoted};

/// A node or an edge.
struct Element<'a> {
    object: Object<'a>,
    /// The vehicle types that may use it, each with its restrictions.
    users: Vec<(Cow<'a, str>, Object<'a>)>,
}

#[derive(Default)]
struct Layouts<'a> {
    count: usize,
    nodes: Vec<Element<'a>>,
    edges: Vec<Element<'a>>,
    stations: Vec<Value<'a>>,
}

/// The part of the layouts that one vehicle type may use.
#[derive(Default)]
struct Tracks {
    /// None if the file names no types, and so restricts nothing.
    vehicle_type: Option<String>,
    /// With the nodes that are left out too, to tell those from the ones that do not exist.
    all_nodes: Builder,
    builder: Builder,
    unhonoured: Tally,
    nodes_left_out: usize,
    edges_left_out: usize,
}

pub(super) fn read(
    root: Value,
    vehicle_type: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<Network, Fault> {
    let layouts = Layouts::read(root)?;
    let mut tracks = Tracks { vehicle_type: layouts.choose(vehicle_type)?, ..Tracks::default() };
    layouts.nodes.into_iter().try_for_each(|node| tracks.node(node))?;
    layouts.edges.into_iter().try_for_each(|edge| tracks.edge(edge))?;
    if layouts.count > 1 {
        notes.push(format!(
            "all {} layouts lie at height 0, since LIF has no heights; where they overlap, give \
             node ids and not points",
            layouts.count
        ));
    }
    if !layouts.stations.is_empty() {
        let stations = layouts.stations.into_iter().map(station).collect::<Result<Vec<_>, _>>()?;
        let stations = listed(stations.into_iter());
        notes.push(format!("stations are not nodes, so route to their nodes: {stations}"));
    }
    tracks.finish(notes)
}

impl<'a> Layouts<'a> {
    fn read(root: Value<'a>) -> Result<Self, Fault> {
        let mut all = Self::default();
        for layout in root.object()?.require(&["layouts"])?.list()? {
            let mut layout = layout.object()?;
            all.count += 1;
            for node in layout.require(&["nodes"])?.list()? {
                all.nodes.push(Element::read(node, "vehicleTypeNodeProperties")?);
            }
            for edge in layout.require(&["edges"])?.list()? {
                all.edges.push(Element::read(edge, "vehicleTypeEdgeProperties")?);
            }
            all.stations.extend(layout.take_list("stations")?);
        }
        Ok(all)
    }

    fn choose(&self, wanted: Option<&str>) -> Result<Option<String>, Fault> {
        let users = self.nodes.iter().chain(&self.edges).flat_map(|element| &element.users);
        let types = BTreeSet::from_iter(users.map(|(name, _)| name.as_ref()));
        let names = listed(types.iter().map(|name| quoted(name)));
        let cause = match wanted {
            Some(wanted) if types.contains(wanted) => return Ok(Some(wanted.to_owned())),
            None if types.len() <= 1 => return Ok(types.first().map(|&name| name.to_owned())),
            None => format!("choose one of the file's vehicle types with --vehicle-type: {names}"),
            Some(_) if types.is_empty() => {
                "--vehicle-type does not apply: the file names no vehicle types".to_owned()
            }
            Some(wanted) => {
                format!("there is no vehicle type {}; the file has {names}", quoted(wanted))
            }
        };
        Err(Fault::new(cause))
    }
}

impl<'a> Element<'a> {
    fn read(value: Value<'a>, users_key: &str) -> Result<Self, Fault> {
        let mut object = value.object()?;
        let users = object.take_list(users_key)?.into_iter().map(|user| {
            let mut restrictions = user.object()?;
            Ok((restrictions.require(&["vehicleTypeId"])?.text()?, restrictions))
        });
        Ok(Self { users: users.collect::<Result<_, Fault>>()?, object })
    }
}

impl Tracks {
    fn node(&mut self, mut node: Element) -> Result<(), Fault> {
        let id = node.object.require(&["nodeId"])?.text()?;
        let coordinates = node.object.require(&["nodePosition"])?.object()?.take_coordinates()?;
        let whole = node.object.whole;
        let position = whole.locate(point_of(coordinates, Up::Z))?;
        whole.locate(self.all_nodes.declare(&id, position))?;
        if self.admit(&node, "node") {
            whole.locate(self.builder.declare(&id, position))?;
        } else {
            self.nodes_left_out += 1;
        }
        Ok(())
    }

    fn edge(&mut self, mut edge: Element) -> Result<(), Fault> {
        let [from, to] = ["startNodeId", "endNodeId"].map(|key| {
            let value = edge.object.require(&[key])?;
            let id = value.text()?;
            value.locate(self.all_nodes.declared(&id)).map(|_| self.builder.find(&id))
        });
        match from?.zip(to?).filter(|_| self.admit(&edge, "edge")) {
            Some(ends) => {
                edge.object.whole.locate(self.builder.connect(
                    ends.into(),
                    None,
                    Travel::Forward,
                ))?;
            }
            None => self.edges_left_out += 1,
        }
        Ok(())
    }

    /// Whether the vehicle may use `element`. If so, its restrictions there are counted.
    fn admit(&mut self, element: &Element, owner: &'static str) -> bool {
        let Some(vehicle_type) = &self.vehicle_type else { return true };
        let user = element.users.iter().find(|(name, _)| name == vehicle_type);
        let entries = user.iter().flat_map(|(_, restrictions)| restrictions.rest());
        for (key, _) in entries.filter(|&(key, value)| restricts(key, value)) {
            self.unhonoured.add(key, owner);
        }
        user.is_some()
    }

    fn finish(self, notes: &mut Vec<String>) -> Result<Network, Fault> {
        if let Some(name) = self.vehicle_type.as_deref().map(quoted) {
            if self.nodes_left_out == self.all_nodes.node_count() {
                return Err(Fault::new(format!("no node lists the vehicle type {name}")));
            }
            if self.nodes_left_out + self.edges_left_out > 0 {
                let nodes = counted(self.nodes_left_out, "node");
                let edges = counted(self.edges_left_out, "edge");
                notes.push(format!("left out {nodes} and {edges} that {name} may not use"));
            }
        }
        self.unhonoured.note("routes do not honour", notes);
        self.builder.finish(Up::Z, notes)
    }
}

/// Whether an entry among a vehicle type's properties asks anything of the vehicle.
fn restricts(key: &str, value: Value) -> bool {
    let is_permission = key.ends_with("Allowed") && matches!(value.spelling(), "true" | "\"BOTH\"");
    // The type of an orientation only says how to read `vehicleOrientation`.
    !(is_permission || value.is_empty() || is_same(key, "orientationType"))
}

/// A station and its nodes, for a note.
fn station(value: Value) -> Result<String, Fault> {
    let mut station = value.object()?;
    let id = quoted(&station.require(&["stationId"])?.text()?);
    let nodes = station.take_list("interactionNodeIds")?.into_iter();
    let nodes = nodes.map(|node| Ok(quoted(&node.text()?))).collect::<Result<Vec<_>, Fault>>()?;
    Ok(format!("{id} ({})", listed(nodes.into_iter())))
}
