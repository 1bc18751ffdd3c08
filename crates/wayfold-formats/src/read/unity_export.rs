//! The JSON that Wayfold's Unity package writes: a JSON mesh with its agent, areas and links.

use std::collections::BTreeMap;

use wayfold::{Area, Link, MeshOptions, Point, Triangles, limits};

use super::graph::value::{Object, Value};
use super::json;
use crate::error::{Fault, quoted};
use crate::text::strict_json;

const VERSION_KEY: &str = "wayfold_unity";
const VERSION: f64 = 1.0;
/// The keys that [`json::read`] takes.
const MESH_KEYS: [&str; 3] = ["vertices", "indices", "areas"];

pub(crate) struct Export {
    pub(crate) triangles: Triangles,
    pub(crate) settings: MeshOptions,
    pub(crate) areas: BTreeMap<u8, Area>,
    pub(crate) links: BTreeMap<String, Link>,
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
    if version.number()? != VERSION {
        return Err(version.fault(format!(
            "this export has version {}, but this release reads version {VERSION}; use the Unity \
             package and the engine of one release",
            version.text()?
        )));
    }
    let settings = settings(file.require(&["agent"])?)?;
    let areas = by_key(file.take_list("area_defaults")?, area)?;
    let links = by_key(file.take_list("links")?, link)?;
    let keep = file.take(&["keep_island"])?.map(point).transpose()?;
    MESH_KEYS.iter().try_for_each(|key| file.require(&[key]).map(drop))?;
    finish(&file)?;
    Ok(Export { triangles: json::read(text)?, settings, areas, links, keep })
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
    Ok((entry.require(&["id"])?.text()?.into_owned(), link))
}

fn point(value: Value) -> Result<Point, Fault> {
    match value.list()?[..] {
        [x, y, z] => Ok([x.number()?, y.number()?, z.number()?]),
        _ => Err(value.fault("a point needs three coordinates")),
    }
}

fn amount(value: Value, most: f64) -> Result<f64, Fault> {
    let number = value.number()?;
    let fault = || value.fault(format!("expected a number from 0 to {most:e}, but found {number}"));
    (0.0..=most).contains(&number).then_some(number).ok_or_else(fault)
}

fn area_number(value: Value) -> Result<u8, Fault> {
    let number = value.number()?;
    let fault = || value.fault(format!("expected an area from 0 to 255, but found {number}"));
    (f64::from(number as u8) == number).then_some(number as u8).ok_or_else(fault)
}

/// A misspelled `cost` or `keep_island` must not pass for an absent one.
fn finish(object: &Object) -> Result<(), Fault> {
    match object.rest().next() {
        Some((key, value)) => Err(value.fault(format!("{} is not a known key", quoted(key)))),
        None => Ok(()),
    }
}
