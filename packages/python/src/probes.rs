//! One question about each row of an array, on all cores. A row with no answer gets NaN.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use wayfold::{Error, Filter, Point, Searcher, Sphere, World};

use crate::arrays::{self, NOWHERE, Rows};
use crate::threads::try_for_each;
use crate::{error, value};

pub(crate) fn each<'py, T: Copy + Sync, const N: usize>(
    world: &World,
    keys: &Bound<'py, PyDict>,
    rows: &[T],
    probe: impl Fn(&mut Searcher, &World, T, &Filter) -> Result<[f64; N], Error> + Sync,
) -> error::Result<Rows<'py>> {
    let filter = value::filter(keys, world)?;
    let found = try_for_each(keys.py(), rows, |&row, searcher| {
        Ok(probe(searcher, world, row, &filter)?.map(|number| number + 0.0))
    })?;
    Ok(arrays::rows(keys.py(), found))
}

pub(crate) fn nearest_point(
    searcher: &mut Searcher,
    world: &World,
    point: Point,
    filter: &Filter,
) -> Result<Point, Error> {
    Ok(searcher.nearest_point(world, point, filter)?.unwrap_or(NOWHERE))
}

pub(crate) fn ground_height(
    searcher: &mut Searcher,
    world: &World,
    point: Point,
    filter: &Filter,
) -> Result<[f64; 1], Error> {
    Ok([searcher.ground_height(world, point, filter)?.unwrap_or(f64::NAN)])
}

/// The point, the share and the normal.
pub(crate) fn raycast(
    searcher: &mut Searcher,
    world: &World,
    [x, y, z, to @ ..]: [f64; 6],
    filter: &Filter,
) -> Result<[f64; 7], Error> {
    Ok(searcher.raycast(world, [x, y, z], to, filter)?.map_or([f64::NAN; 7], |ray| {
        let ([x, y, z], [u, v, w]) = (ray.point, ray.normal.unwrap_or(NOWHERE));
        [x, y, z, ray.share, u, v, w]
    }))
}

pub(crate) fn slide(
    searcher: &mut Searcher,
    world: &World,
    [x, y, z, to @ ..]: [f64; 6],
    filter: &Filter,
) -> Result<Point, Error> {
    Ok(searcher.slide(world, [x, y, z], to, filter)?.unwrap_or(NOWHERE))
}

pub(crate) fn random_point(
    searcher: &mut Searcher,
    world: &World,
    seed: u64,
    within: Option<Sphere>,
    filter: &Filter,
) -> Result<Point, Error> {
    Ok(searcher.random_point(world, seed, within, filter)?.ok().flatten().unwrap_or(NOWHERE))
}
