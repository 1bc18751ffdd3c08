//! The JSON that Wayfold's Unity package writes: a JSON mesh with its agent, areas, links,
//! obstacles and height detail.

use std::collections::BTreeMap;

use wayfold::{Area, Link, MeshOptions, Point, Shape, Triangles, limits};

use super::graph::value::{Object, Value};
use super::json;
use crate::error::{Fault, counted, quoted};
use crate::text::strict_json;

const VERSION_KEY: &str = "wayfold_unity";
const VERSIONS: [f64; 2] = [1.0, 2.0];
/// The keys that [`json::read`] takes.
const MESH_KEYS: [&str; 3] = ["vertices", "indices", "areas"];

pub(crate) struct Export {
    pub(crate) triangles: Triangles,
    pub(crate) settings: MeshOptions,
    pub(crate) areas: BTreeMap<u8, Area>,
    pub(crate) links: BTreeMap<String, Link>,
    /// How many generated links the exporter had to leave out.
    pub(crate) unread_links: usize,
    pub(crate) obstacles: BTreeMap<String, Shape>,
    /// A point on the island to keep.
    pub(crate) keep: Option<Point>,
}

pub(crate) fn is_telling(key: &str) -> bool {
    json::plain_key(key) == json::plain_key(VERSION_KEY)
}

pub(crate) fn read(text: &str) -> Result<Export, Fault> {
    let strict = strict_json(text);
    let mut file = Value::root(&strict)?.object()?;
    let version = file.require(&[VERSION_KEY])?;
    if !VERSIONS.contains(&version.number()?) {
        return Err(version.fault(format!(
            "this export has version {}, but this release reads versions 1 and 2; use the Unity \
             package and the engine of one release",
            version.text()?
        )));
    }
    let mut settings = settings(file.require(&["agent"])?)?;
    let areas = by_key(file.take_list("area_defaults")?, area)?;
    let links = by_key(file.take_list("links")?, link)?;
    let unread = file.take(&["unread_links"])?.map(|it| whole::<u32>(it, "a count")).transpose()?;
    let obstacles = by_key(file.take_list("obstacles")?, obstacle)?;
    let keep = file.take(&["keep_island"])?.map(point).transpose()?;
    MESH_KEYS.iter().try_for_each(|key| file.require(&[key]).map(drop))?;
    let (surfaces, details) = (file.take(&["surfaces"])?, file.take(&["detail"])?);
    finish(&file)?;

    let mut triangles = json::read(text)?;
    if let Some(surfaces) = surfaces {
        triangles.groups = groups(surfaces, triangles.indices.len())?;
    }
    // Even an empty list says that the ground was sampled.
    if let Some(details) = details {
        (triangles.detail, settings.exact_heights) = (by_key(details.list()?, detail)?, true);
    }
    let unread_links = unread.unwrap_or(0) as usize;
    Ok(Export { triangles, settings, areas, links, unread_links, obstacles, keep })
}

fn settings(agent: Value) -> Result<MeshOptions, Fault> {
    let (mut agent, mut settings) = (agent.object()?, MeshOptions::default());
    agent.take(&["name"])?;
    settings.agent.radius = amount(agent.require(&["radius"])?, limits::MAX_COORDINATE)?;
    settings.agent.height = amount(agent.require(&["height"])?, limits::MAX_COORDINATE)?;
    // Unity joins its tiles across any step that the agent can climb.
    if let Some(climb) = agent.take(&["climb"])? {
        settings.seam_height = settings.seam_height.max(amount(climb, limits::MAX_COORDINATE)?);
    }
    finish(&agent)?;
    Ok(settings)
}

/// Reads each of a list's objects into a key, which no other may have, and a value.
fn by_key<K: Ord + ToString, T>(
    items: Vec<Value>,
    read: fn(&mut Object) -> Result<(K, T), Fault>,
) -> Result<BTreeMap<K, T>, Fault> {
    let mut all = BTreeMap::new();
    for item in items {
        let mut object = item.object()?;
        let (key, value) = read(&mut object)?;
        finish(&object)?;
        if all.contains_key(&key) {
            return Err(item.fault(format!("{} is listed twice", quoted(&key.to_string()))));
        }
        all.insert(key, value);
    }
    Ok(all)
}

fn area(entry: &mut Object) -> Result<(u8, Area), Fault> {
    let mut area = Area::default();
    area.name = entry.require(&["name"])?.text()?.into_owned();
    area.cost = amount(entry.require(&["cost"])?, limits::MAX_AREA_COST)?;
    Ok((area_number(entry.require(&["area"])?)?, area))
}

fn link(entry: &mut Object) -> Result<(String, Link), Fault> {
    let mut link = Link::new(point(entry.require(&["from"])?)?, point(entry.require(&["to"])?)?);
    link.cost = entry.take(&["cost"])?.map(|cost| amount(cost, limits::MAX_COST)).transpose()?;
    link.bidirectional = entry.require(&["bidirectional"])?.boolean()?;
    link.area = entry.take(&["area"])?.map(area_number).transpose()?;
    if let Some(width) = entry.take(&["width"])? {
        link.width = amount(width, limits::MAX_LINK_WIDTH)?;
    }
    Ok((id(entry)?, link))
}

fn obstacle(entry: &mut Object) -> Result<(String, Shape), Fault> {
    let length = |it: &mut Object, key| amount(it.require(&[key])?, limits::MAX_COORDINATE);
    let shapes = (entry.take(&["box"])?, entry.take(&["cylinder"])?, entry.take(&["polygon"])?);
    let (shape, rest) = match shapes {
        (Some(value), None, None) => {
            let mut it = value.object()?;
            let (center, size) = (point(it.require(&["center"])?)?, point(it.require(&["size"])?)?);
            let yaw = it.take(&["yaw"])?.map_or(Ok(0.0), Value::number)?;
            (Shape::Box { center, size, yaw }, it)
        }
        (None, Some(value), None) => {
            let mut it = value.object()?;
            let center = point(it.require(&["center"])?)?;
            let (radius, height) = (length(&mut it, "radius")?, length(&mut it, "height")?);
            (Shape::Cylinder { center, radius, height }, it)
        }
        (None, None, Some(value)) => {
            let mut it = value.object()?;
            let points = each(it.require(&["points"])?, |corner| match corner.list()?[..] {
                [x, z] => Ok([coordinate(x)?, coordinate(z)?]),
                _ => Err(corner.fault("a point of an outline needs two coordinates, x and z")),
            })?;
            let bottom = coordinate(it.require(&["bottom"])?)?;
            (Shape::Polygon { points, bottom, top: coordinate(it.require(&["top"])?)? }, it)
        }
        _ => {
            return Err(entry
                .whole
                .fault(r#"an obstacle needs one "box", "cylinder" or "polygon""#));
        }
    };
    finish(&rest)?;
    Ok((id(entry)?, shape))
}

fn groups(surfaces: Value, triangles: usize) -> Result<Vec<u32>, Fault> {
    let groups = each(surfaces, |surface| whole(surface, "the number of a surface"))?;
    if groups.len() != triangles {
        let (given, triangles) = (counted(groups.len(), "surface"), counted(triangles, "triangle"));
        return Err(surfaces.fault(format!("this lists {given} for {triangles}; give one each")));
    }
    Ok(groups)
}

fn detail(entry: &mut Object) -> Result<(u32, Vec<[Point; 3]>), Fault> {
    let vertices = each(entry.require(&["vertices"])?, point)?;
    let vertex = |index: Value| {
        let (number, count) = (whole::<u32>(index, "a vertex number")?, vertices.len());
        vertices.get(number as usize).copied().ok_or_else(|| {
            index.fault(format!("this is vertex {number}, but the detail has {count}, from 0"))
        })
    };
    let facets = each(entry.require(&["indices"])?, |facet| match facet.list()?[..] {
        [a, b, c] => Ok([vertex(a)?, vertex(b)?, vertex(c)?]),
        _ => Err(facet.fault("a triangle needs three indices")),
    })?;
    Ok((whole(entry.require(&["triangle"])?, "the number of a triangle")?, facets))
}

fn each<T>(list: Value, read: impl Fn(Value) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
    list.list()?.into_iter().map(read).collect()
}

fn id(entry: &mut Object) -> Result<String, Fault> {
    let value = entry.require(&["id"])?;
    let (id, most) = (value.text()?.into_owned(), limits::MAX_ID_BYTES);
    let fault = || value.fault(format!("an id must have from 1 to {most} bytes"));
    (1..=most).contains(&id.len()).then_some(id).ok_or_else(fault)
}

fn point(value: Value) -> Result<Point, Fault> {
    match value.list()?[..] {
        [x, y, z] => Ok([coordinate(x)?, coordinate(y)?, coordinate(z)?]),
        _ => Err(value.fault("a point needs three coordinates")),
    }
}

fn coordinate(value: Value) -> Result<f64, Fault> {
    let (number, most) = (value.number()?, limits::MAX_COORDINATE);
    let fault = || value.fault(format!("the coordinate {number:e} is past the limit of {most:e}"));
    (number.abs() <= most).then_some(number).ok_or_else(fault)
}

fn amount(value: Value, most: f64) -> Result<f64, Fault> {
    let number = value.number()?;
    let fault = || value.fault(format!("expected a number from 0 to {most:e}, but found {number}"));
    (0.0..=most).contains(&number).then_some(number).ok_or_else(fault)
}

fn area_number(value: Value) -> Result<u8, Fault> {
    whole(value, "an area from 0 to 255")
}

fn whole<T: TryFrom<i64>>(value: Value, what: &str) -> Result<T, Fault> {
    let number = value.number()?;
    let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
    whole.ok_or_else(|| value.fault(format!("expected {what}, but found {number}")))
}

/// A misspelled `cost` or `keep_island` must not pass for an absent one.
fn finish(object: &Object) -> Result<(), Fault> {
    match object.rest().next() {
        Some((key, value)) => Err(value.fault(format!("{} is not a known key", quoted(key)))),
        None => Ok(()),
    }
}
