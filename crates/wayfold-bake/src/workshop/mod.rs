//! The baker of a map that takes pieces, which bakes again only the tiles that an edit touches.
//!
//! What a surface encloses can depend on others, so `stock.rs` keeps that up to date first. Then `plots.rs`
//! names the tiles that see a change, and `tile.rs` bakes each. A workshop never changes: an edit makes
//! another, which shares all that it has not touched.
//!
//! Invariant: each tile depends on the set of pieces alone. A first bake is an edit of an empty level.

mod bins;
mod measures;
mod plots;
mod stock;
mod surface;
mod tile;
mod welds;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use wayfold::{BakeSettings, Baker, ErrorCode, Map, Pieces, Tile, TileSettings};

use crate::scene::Scene;
use crate::{BakeOptions, Error, Message, jumps, level, navmesh, tiles};
use measures::{Census, Measures};
use plots::Plots;
use stock::Stock;
use surface::Source;
use tile::Regions;

/// A tile's column and row.
type Key = [i64; 2];

#[derive(Clone)]
struct Workshop {
    measures: Measures,
    pieces: Pieces,
    census: Census,
    stock: Stock,
    plots: Plots,
    /// Those of every tile, but only while so much faces down that some of it may be a ceiling.
    regions: Option<BTreeMap<Key, Arc<Regions>>>,
}

/// Makes its workshop when it is asked for tiles.
struct Unprepared;

/// `map` with a baker, if it takes pieces. A map needs one after [`Map::from_bytes`]. This takes no time, so
/// the first edit has to go through the whole level.
pub fn attach(map: &Map) -> Map {
    if map.pieces().is_some() { map.with_baker(Arc::new(Unprepared)) } else { map.clone() }
}

/// As [`attach`], going through the level now, so that the first edit is as quick as any.
///
/// # Errors
/// If the map's pieces or settings are past the baker's limits.
pub fn prepare(map: &Map) -> Result<Map, Error> {
    match map.pieces() {
        Some(_) => Ok(map.with_baker(Arc::new(Workshop::of(map)?))),
        None => Ok(map.clone()),
    }
}

/// `scene` is all of `pieces`.
pub(crate) fn bake(
    pieces: Pieces,
    scene: &Scene,
    options: &BakeOptions,
    notes: &mut Vec<Message>,
    progress: &mut dyn FnMut(f64),
) -> Result<Map, Error> {
    let settings = Measures::tiles_for(scene, options.hollow_solids);
    let mut workshop = Workshop::empty(scene.settings, settings);
    let keys = workshop.restock(&pieces)?;
    let tiles = workshop.bake(keys, progress)?;
    if tiles.iter().all(|tile| tile.polygon_count() == 0) {
        return Err(Error::nothing_walkable());
    }
    if workshop.regions.iter().flatten().any(|(_, regions)| regions.ceilings.contains(&true)) {
        notes.push(navmesh::CEILING_NOTE.into());
    }
    let map = jumps::name_area(Map::from_tiles(tiles, pieces, settings)?, &scene.settings)?;
    Ok(map.with_baker(Arc::new(workshop)))
}

/// An area as a whole number, so that sums of them depend on no order.
fn whole(square_metres: f64) -> i128 {
    (square_metres * 1e9) as i128
}

impl Workshop {
    fn empty(settings: BakeSettings, tiles: TileSettings) -> Self {
        let (pieces, census, stock, plots, regions) = Default::default();
        Self { measures: Measures::new(settings, tiles), pieces, census, stock, plots, regions }
    }

    /// The one that would have baked `map`.
    fn of(map: &Map) -> Result<Self, Error> {
        let unfit =
            || Error::invalid("the map's settings are not those of a bake that takes pieces");
        let ((tiles, settings), pieces) = map.tiles().zip(map.pieces()).ok_or_else(unfit)?;
        let baked_with = map.bake_settings().filter(|&it| BakeOptions::could_give(it));
        let mut workshop = Self::empty(baked_with.ok_or_else(unfit)?, settings);
        if !(1..=measures::MAX_TILE_CELLS).contains(&settings.cells) {
            return Err(unfit());
        }
        let mut plots = BTreeMap::from_iter(
            workshop.restock(pieces)?.into_iter().map(|key| (key, Some([0; 2]))),
        );
        plots.extend(tiles.iter().map(|it| (it.key().map(i64::from), Some(it.floor_cells()))));
        workshop.plots.set(&plots, &workshop.measures);
        workshop.bake(BTreeSet::new(), &mut |_| {})?;
        Ok(workshop)
    }

    /// Goes on with `pieces`, and gives the tiles that they change.
    fn restock(&mut self, pieces: &Pieces) -> Result<BTreeSet<Key>, Error> {
        let sources = |ids: Vec<&str>, pieces: &Pieces| {
            let source =
                |id: &str| Some(Source { id: id.into(), piece: Arc::clone(pieces.get(id)?) });
            Vec::from_iter(ids.into_iter().filter_map(source))
        };
        let [removed, added] = self.pieces.changes_to(pieces);
        let (mut removed, mut added) = (sources(removed, &self.pieces), sources(added, pieces));
        for Source { id, piece } in &added {
            level::check_range(&piece.vertices, 1.0).map_err(|error| error.of_piece(id))?;
            let settings = &self.measures.settings;
            jumps::check_areas(&piece.areas, settings).map_err(|error| error.of_piece(id))?;
            self.census.count(piece, 1, &self.measures);
        }
        removed.iter().for_each(|it| self.census.count(&it.piece, -1, &self.measures));
        let (frame, mut keys) = (self.census.frame(self.measures.frame), BTreeSet::new());
        if frame != self.measures.frame {
            (self.measures.frame, self.stock, keys) = (frame, Stock::default(), self.plots.keys());
            (removed, added) =
                (Vec::new(), sources(pieces.iter().map(|it| it.0).collect(), pieces));
        }
        self.pieces = pieces.clone();
        let changed = self.stock.change([&removed, &added], &self.measures);
        keys.append(&mut self.plots.touched(&changed, &self.measures)?);
        Ok(keys)
    }

    /// Those tiles, and any others in which a floor becomes a ceiling, or a ceiling a floor.
    fn bake(
        &mut self,
        keys: BTreeSet<Key>,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Vec<Tile>, Error> {
        // What looks like a ceiling is left out at first, unless the level is known to have none.
        let guesses = self.regions.is_some() || self.plots.floor_cells[0] == 0;
        let had_regions = self.regions.is_some();
        let mut regions = self.regions.take().unwrap_or_default();
        let mut tiles = BTreeMap::new();
        self.bake_into(&mut tiles, &mut regions, keys, &|_, _, looks| guesses && looks, progress)?;

        let may_have_ceilings = navmesh::may_have_ceilings(self.plots.floor_cells);
        if may_have_ceilings && !had_regions {
            let mut rest = self.plots.keys();
            rest.retain(|key| !regions.contains_key(key));
            self.bake_into(&mut tiles, &mut regions, rest, &|_, _, looks| looks, &mut |_| {})?;
        }
        let surveys = regions.values().flat_map(|it| &it.surveys).filter(|_| may_have_ceilings);
        let mut found = navmesh::find_ceilings(&Vec::from_iter(surveys)).into_iter();
        let mut mistaken = BTreeMap::new();
        for (&key, own) in &regions {
            let ceilings = Vec::from_iter(own.surveys.iter().map(|_| found.next() == Some(true)));
            mistaken.extend((ceilings != own.ceilings).then_some((key, ceilings)));
        }
        let is_ceiling = |key, region: usize, _| mistaken[&key].get(region) == Some(&true);
        let keys = mistaken.keys().copied().collect();
        self.bake_into(&mut tiles, &mut regions, keys, &is_ceiling, &mut |_| {})?;
        self.regions = may_have_ceilings.then_some(regions);
        Ok(tiles.into_values().collect())
    }

    fn bake_into(
        &mut self,
        tiles: &mut BTreeMap<Key, Tile>,
        regions: &mut BTreeMap<Key, Arc<Regions>>,
        keys: BTreeSet<Key>,
        is_ceiling: &(dyn Fn(Key, usize, bool) -> bool + Sync),
        progress: &mut dyn FnMut(f64),
    ) -> Result<(), Error> {
        let job = |&key: &Key| {
            tile::bake(&self.stock, &self.measures, key, &|at, looks| is_ceiling(key, at, looks))
        };
        let (mut plots, mut outcome) = (BTreeMap::new(), Ok(()));
        let take = |&key: &Key, baked: Result<tile::Baked, Error>| match baked {
            Ok(baked) => {
                plots.insert(key, baked.has_ground.then(|| baked.tile.floor_cells()));
                tiles.insert(key, baked.tile);
                regions.remove(&key);
                regions.extend(baked.has_ground.then(|| (key, Arc::new(baked.regions))));
            }
            Err(error) => outcome = Err(error),
        };
        tiles::for_each(&Vec::from_iter(keys), job, take, progress);
        self.plots.set(&plots, &self.measures);
        outcome
    }

    fn edited(mut self, pieces: &Pieces) -> Result<(Vec<Tile>, Arc<dyn Baker>), Error> {
        let keys = self.restock(pieces)?;
        Ok((self.bake(keys, &mut |_| {})?, Arc::new(self)))
    }
}

type Rebaked = Result<(Vec<Tile>, Arc<dyn Baker>), (ErrorCode, String)>;

fn refusal(error: Error) -> (ErrorCode, String) {
    let is_too_large = error.code() == ErrorCode::TooLarge;
    (if is_too_large { ErrorCode::TooLarge } else { ErrorCode::InvalidEdit }, error.to_string())
}

impl Baker for Workshop {
    fn rebake(&self, map: &Map, pieces: &Pieces) -> Rebaked {
        if map.pieces() != Some(&self.pieces) {
            return Unprepared.rebake(map, pieces);
        }
        self.clone().edited(pieces).map_err(refusal)
    }
}

impl Baker for Unprepared {
    fn rebake(&self, map: &Map, pieces: &Pieces) -> Rebaked {
        Workshop::of(map).and_then(|workshop| workshop.edited(pieces)).map_err(refusal)
    }
}
