//! VDMA's Layout Interchange Format: the tracks of a plant, for one type of vehicle.
//!
//! Ids are unique in the whole file and edges may cross between layouts, so all layouts make one
//! graph. Stations become locations: as a node, a station with two interaction nodes would be a
//! shortcut between them.

mod levels;
mod trajectory;

use std::borrow::Cow;
use std::collections::BTreeSet;

use wayfold::{LoadRestriction, Network, SourceEdge, Up};
use wayfold_bake::{NamedOption, message};

use self::levels::Clues;
use super::builder::{Builder, Direction, checked_cost, checked_speed};
use super::shape::{Shape, in_plan};
use super::spline::Plan;
use super::value::{Object, Value};
use super::words::{Tally, composed, is_same, listed};
use crate::error::{Fault, counted, quoted};
use crate::notes::Notes;

/// A node or an edge.
struct Element<'a> {
    object: Object<'a>,
    users: Users<'a>,
}

/// The vehicle types that may use an element, each with its restrictions.
type Users<'a> = Vec<(String, Object<'a>)>;

#[derive(Default)]
struct Layouts<'a> {
    clues: Vec<Clues>,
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
    /// By node: whether unloaded vehicles may use it, and whether loaded ones may.
    node_loads: Vec<[bool; 2]>,
    /// The edges whose trajectories lie elsewhere.
    astray: Vec<String>,
    nodes_left_out: usize,
    edges_left_out: usize,
}

pub(super) fn read(
    root: Value,
    vehicle_type: Option<&str>,
    notes: &mut Notes,
) -> Result<Network, Fault> {
    let layouts = Layouts::read(root)?;
    let mut tracks = Tracks {
        vehicle_type: layouts.choose(vehicle_type.map(composed).as_deref())?,
        ..Tracks::default()
    };
    let heights = levels::heights(&layouts.clues, notes)?;
    let places = layouts.clues.iter().flat_map(|layout| &layout.nodes).map(|node| node.1);
    for (node, (place, height)) in layouts.nodes.into_iter().zip(places.zip(heights)) {
        tracks.node(node, place, height)?;
    }
    layouts.edges.into_iter().try_for_each(|edge| tracks.edge(edge))?;
    layouts.stations.into_iter().try_for_each(|station| tracks.station(station))?;
    tracks.finish(notes)
}

impl<'a> Layouts<'a> {
    fn read(root: Value<'a>) -> Result<Self, Fault> {
        let mut all = Self::default();
        for layout in root.object()?.require(&["layouts"])?.list()? {
            let mut layout = layout.object()?;
            let layout_id = name(&mut layout, "layoutId")?.unwrap_or_default();
            let level_id = name(&mut layout, "layoutLevelId")?;
            let mut clues = Clues { layout_id, level_id, nodes: Vec::new() };
            for node in layout.require(&["nodes"])?.list()? {
                let mut node = Element::read(node, "vehicleTypeNodeProperties")?;
                let mut position = node.object.require(&["nodePosition"])?.object()?;
                let [x, y] = ["x", "y"].map(|axis| position.require(&[axis])?.number());
                clues.nodes.push((name(&mut node.object, "mapId")?, [x?, y?]));
                all.nodes.push(node);
            }
            all.clues.push(clues);
            for edge in layout.require(&["edges"])?.list()? {
                all.edges.push(Element::read(edge, "vehicleTypeEdgeProperties")?);
            }
            all.stations.extend(layout.take_list("stations")?);
        }
        Ok(all)
    }

    fn choose(&self, wanted: Option<&str>) -> Result<Option<String>, Fault> {
        let users = self.nodes.iter().chain(&self.edges).flat_map(|element| &element.users);
        let types = BTreeSet::from_iter(users.map(|(name, _)| name.as_str()));
        let names = listed(types.iter().map(|name| quoted(name)));
        let option = NamedOption::new("vehicle_type");
        match wanted {
            Some(wanted) if types.contains(wanted) => Ok(Some(wanted.to_owned())),
            None if types.len() <= 1 => Ok(types.first().map(|&name| name.to_owned())),
            None => Err(Fault::new(message!(
                "choose one of the file's vehicle types with ",
                option,
                ": ",
                names
            ))),
            Some(_) if types.is_empty() => {
                Err(Fault::inapplicable(option, "the file names no vehicle types"))
            }
            Some(wanted) => {
                let wanted = quoted(wanted);
                Err(Fault::new(format!("there is no vehicle type {wanted}; the file has {names}")))
            }
        }
    }
}

impl<'a> Element<'a> {
    fn read(value: Value<'a>, users_key: &str) -> Result<Self, Fault> {
        let mut object = value.object()?;
        let users = object.take_list(users_key)?.into_iter().map(|user| {
            let mut restrictions = user.object()?;
            let name = restrictions.require(&["vehicleTypeId"])?.text()?;
            Ok((composed(&name).into_owned(), restrictions))
        });
        Ok(Self { users: users.collect::<Result<_, Fault>>()?, object })
    }
}

impl Tracks {
    fn node(&mut self, mut node: Element, [x, y]: Plan, height: f64) -> Result<(), Fault> {
        let (id, whole) = (node.object.require(&["nodeId"])?.text()?, node.object.whole);
        whole.locate(self.all_nodes.declare(&id, None))?;
        let Some(mut properties) = self.properties(node.users, whole) else {
            self.nodes_left_out += 1;
            return Ok(());
        };
        whole.locate(self.builder.declare(&id, Some([x, y, height])))?;
        let loads = self.loads(&mut properties, "node")?;
        self.node_loads.push(loads);
        self.count_unhonoured(&properties, "node");
        Ok(())
    }

    fn edge(&mut self, mut edge: Element) -> Result<(), Fault> {
        let [from, to] = ["startNodeId", "endNodeId"].map(|key| {
            let value = edge.object.require(&[key])?;
            let id = value.text()?;
            value.locate(self.all_nodes.declared(&id)).map(|_| self.builder.find(&id))
        });
        let whole = edge.object.whole;
        let Some(((from, to), mut properties)) =
            from?.zip(to?).zip(self.properties(edge.users, whole))
        else {
            self.edges_left_out += 1;
            return Ok(());
        };
        let own = self.loads(&mut properties, "edge")?;
        let all = [own, self.node_loads[from as usize], self.node_loads[to as usize]];
        let load_restriction = match [0, 1].map(|load| all.iter().all(|it| it[load])) {
            [true, true] => LoadRestriction::Unrestricted,
            [true, false] => LoadRestriction::OnlyUnloaded,
            [false, true] => LoadRestriction::OnlyLoaded,
            [false, false] => {
                self.edges_left_out += 1;
                return Ok(());
            }
        };
        let Shape { bends, length } = self.shape([from, to], &mut properties)?;
        // The heights of levels are made up, so the climb between two costs nothing.
        let cost = whole.locate(checked_cost(length, &format!("{length:e}")))?;
        let mut edge = SourceEdge::new(from, to, Some(cost));
        (edge.bends, edge.load_restriction) = (bends, load_restriction);
        if let Some(limit) = properties.take(&["maxSpeed"])?.filter(|it| !it.is_empty()) {
            // Programs that must write a number write 0 for none.
            let speed = Some(limit.number()?).filter(|&speed| speed != 0.0);
            edge.speed_limit = limit.locate(speed.map_or(Ok(None), checked_speed))?;
        }
        self.count_unhonoured(&properties, "edge");
        whole.locate(self.builder.add_edge(edge, Direction::Forward))
    }

    /// It keeps the nodes that the vehicle may use.
    fn station(&mut self, value: Value) -> Result<(), Fault> {
        let (mut station, mut nodes) = (value.object()?, Vec::new());
        let id = station.require(&["stationId"])?.text()?;
        for node in station.take_list("interactionNodeIds")? {
            nodes.extend(self.builder.find(&node.text()?));
        }
        value.locate(self.builder.add_location(&id, nodes))
    }

    fn shape(&mut self, ends: [u32; 2], properties: &mut Object) -> Result<Shape, Fault> {
        let places = self.builder.positions(ends);
        let line = match properties.take(&["trajectory"])? {
            Some(value) => trajectory::read(value, places.map(in_plan))?,
            None => Some(Vec::new()),
        };
        if line.is_none() {
            let [from, to] = ends.map(|node| quoted(&self.builder.nodes_mut()[node as usize].id));
            self.astray.push(format!("{from} → {to}"));
        }
        Ok(Shape::new(places, &line.unwrap_or_default()))
    }

    /// What holds for the vehicle on the element `whole`, unless it may not use that.
    fn properties<'a>(&self, users: Users<'a>, whole: Value<'a>) -> Option<Object<'a>> {
        let Some(vehicle_type) = &self.vehicle_type else { return Some(Object::empty(whole)) };
        users.into_iter().find(|(name, _)| name == vehicle_type).map(|(_, properties)| properties)
    }

    /// Whether `properties` let unloaded vehicles pass, and whether loaded ones.
    fn loads(&mut self, properties: &mut Object, owner: &'static str) -> Result<[bool; 2], Fault> {
        let Some(value) = properties.take(&["loadRestriction"])? else { return Ok([true; 2]) };
        let mut restriction = value.object()?;
        let [unloaded, loaded] = ["unloaded", "loaded"]
            .map(|key| restriction.take(&[key])?.map_or(Ok(true), Value::boolean));
        let loads = [unloaded?, loaded?];
        if loads[1] {
            self.count_unhonoured(&restriction, owner);
        }
        Ok(loads)
    }

    fn count_unhonoured(&mut self, properties: &Object, owner: &'static str) {
        for (key, _) in properties.rest().filter(|&(key, value)| restricts(key, value)) {
            self.unhonoured.add(key, owner);
        }
    }

    fn finish(self, notes: &mut Notes) -> Result<Network, Fault> {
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
        if !self.astray.is_empty() {
            notes.push(format!(
                "these edges are taken as straight, since their trajectories lie far from their \
                 nodes: {}",
                listed(self.astray.into_iter())
            ));
        }
        self.unhonoured.note("routes do not honour", notes);
        self.builder.finish(Up::Z, notes)
    }
}

/// Takes an id, which some programs leave empty when they have none.
fn name(object: &mut Object, key: &str) -> Result<Option<String>, Fault> {
    let text = object.take(&[key])?.map(Value::text).transpose()?;
    Ok(text.filter(|text| !text.is_empty()).map(Cow::into_owned))
}

/// Whether an entry among a vehicle type's properties asks anything of the vehicle.
fn restricts(key: &str, value: Value) -> bool {
    let is_permission = key.ends_with("Allowed") && matches!(value.spelling(), "true" | "\"BOTH\"");
    // The type of an orientation only says how to read `vehicleOrientation`.
    !(is_permission || value.is_empty() || is_same(key, "orientationType"))
}
