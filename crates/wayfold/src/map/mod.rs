//! The immutable map, whatever its kind, and the ways to make one.

mod by_kind;
mod edits;
mod file;
#[cfg(feature = "any-agent")]
mod fitting;
mod index;
mod islands;
#[cfg(feature = "navmesh")]
mod pieces;
#[cfg(feature = "any-agent")]
mod restrictions;
mod shape;
mod stored;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use edits::Stored;
#[cfg(feature = "any-agent")]
pub(crate) use fitting::Fitting;
#[cfg(feature = "navmesh")]
pub use pieces::Baker;

use crate::base::hash::hash;
use crate::contract::Setting;
use crate::kinds::{AnyData, AnyLive};
use crate::model::areas::AreaCosts;
use crate::model::restriction_list::Restrictions;
use crate::{AgentSize, Algorithm, Area, BakeSettings, Bounds, Error, MapKind, Query, Up};

/// Walkable space, with or without an index. It never changes, and clones share their data.
///
/// Build and index it once, and keep its bytes as a `.wayfold` file:
///
/// ```
/// use wayfold::{IndexOptions, Map, MeshOptions, Triangles};
///
/// let corners = vec![[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
/// let map = Map::from_triangles(&Triangles::new(corners, vec![[0, 1, 2]]), &MeshOptions::default())?;
/// let bytes = map.with_index(&IndexOptions::default())?.to_bytes();
///
/// assert!(Map::from_bytes(&bytes)?.index().is_some());
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone)]
pub struct Map {
    data: AnyData,
    bake_settings: Option<BakeSettings>,
    restrictions: Restrictions,
    is_left_handed: bool,
    areas: Arc<BTreeMap<u8, Area>>,
    stored: Stored,
    #[cfg(feature = "navmesh")]
    baker: Option<Arc<dyn Baker>>,
    /// As the stored obstacles leave it, once a world has needed that.
    live: Arc<OnceLock<Arc<AnyLive>>>,
    /// Of its file without an index.
    hash: Arc<OnceLock<u64>>,
    #[cfg(feature = "any-agent")]
    fittings: Arc<fitting::Fittings>,
}

impl Map {
    /// The bytes that every `.wayfold` file starts with.
    pub const MAGIC: [u8; 8] = file::MAGIC;

    /// Reads the content of a `.wayfold` file.
    ///
    /// # Errors
    /// If the bytes are damaged, or were written by a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        file::read(bytes)
    }

    /// The content of a `.wayfold` file of this map and its index. Equal maps give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(self)
    }

    /// This map, remembering that it was baked with `settings`. They change nothing about it.
    /// A baker calls this, so that a saved file can say how it was made.
    ///
    /// # Errors
    /// If a setting is negative or not finite.
    pub fn with_bake_settings(&self, settings: BakeSettings) -> Result<Self, Error> {
        settings.validate()?;
        Ok(Self { bake_settings: Some(settings), ..self.altered() })
    }

    /// This map with these defaults for its areas, in place of any that it had.
    ///
    /// # Errors
    /// If a cost or a speed is out of range.
    pub fn with_areas(&self, areas: BTreeMap<u8, Area>) -> Result<Self, Error> {
        match areas.iter().find_map(|(&number, area)| area.fault(number)) {
            Some(fault) => Err(Error::map(fault)),
            None => Ok(Self { areas: Arc::new(areas), ..self.altered() }),
        }
    }

    /// The defaults for its areas. An area that is not listed costs 1.
    pub fn areas(&self) -> &BTreeMap<u8, Area> {
        &self.areas
    }

    /// This map, knowing whether its axes are left-handed, as Unity's are. By default they are not. It changes no
    /// route, only what is called left in [directions](crate::Query::directions) and by one who follows.
    pub fn with_left_handed_axes(&self, is_left_handed: bool) -> Self {
        Self { is_left_handed, ..self.altered() }
    }

    /// See [`with_left_handed_axes`](Self::with_left_handed_axes).
    pub fn is_left_handed(&self) -> bool {
        self.is_left_handed
    }

    /// What the map is made of.
    pub fn kind(&self) -> MapKind {
        self.data.kind()
    }

    /// Which axis points up.
    pub fn up(&self) -> Up {
        self.data.up()
    }

    /// The box round all walkable space.
    pub fn bounds(&self) -> Bounds {
        self.data.bounds()
    }

    /// The agent that the map was made for.
    pub fn agent(&self) -> AgentSize {
        self.data.agent()
    }

    /// The settings that the map was baked with, if it was baked.
    pub fn bake_settings(&self) -> Option<BakeSettings> {
        self.bake_settings
    }

    /// The algorithms that can answer `query` on this map, `Auto` first. There are none if the map
    /// cannot honour the query's other options.
    pub fn algorithms(&self, query: &Query) -> Vec<Algorithm> {
        let (live, mut area_costs) = (self.starting_live(), AreaCosts::FLAT);
        let mut fits = |&algorithm: &Algorithm| {
            self.check(&live, &self.stored, &Query { algorithm, ..query.clone() }, &mut area_costs)
                .is_ok()
        };
        Algorithm::NAMES.into_iter().map(|(algorithm, _)| algorithm).filter(&mut fits).collect()
    }

    /// Refuses what `live`, which is this map with `stored` on it, cannot honour; and sets `area_costs` to
    /// the query's.
    #[inline]
    pub(crate) fn check(
        &self,
        live: &AnyLive,
        stored: &Stored,
        query: &Query,
        area_costs: &mut AreaCosts,
    ) -> Result<(), Error> {
        query.validate()?;
        self.shape_for(query)?;
        area_costs.set(stored.areas_on(self), &query.area_costs, &query.excluded_areas);
        let is_on_a_link = |area| stored.links.iter().any(|it| it.value.link.area == Some(area));
        live.check(
            Setting::new(query, area_costs, &stored.obstacles, &*stored.links),
            &is_on_a_link,
        )
    }

    fn new(data: AnyData) -> Self {
        let (bake_settings, restrictions, areas, stored, live, hash) = Default::default();
        Self {
            data,
            bake_settings,
            restrictions,
            is_left_handed: false,
            areas,
            stored,
            #[cfg(feature = "navmesh")]
            baker: None,
            live,
            hash,
            #[cfg(feature = "any-agent")]
            fittings: Arc::default(),
        }
    }

    /// Whether `other` is this map, but for its index.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.hash, &other.hash)
    }

    /// A clone that is about to differ in more than its index.
    fn altered(&self) -> Self {
        Self {
            hash: Arc::default(),
            live: Arc::default(),
            #[cfg(feature = "any-agent")]
            fittings: Arc::default(),
            ..self.clone()
        }
    }

    /// `None` unless it is a grid.
    pub(crate) fn cell_size(&self) -> Option<f64> {
        #[cfg(feature = "grid")]
        if let Some(grid) = self.grid() {
            return Some(grid.cell_size());
        }
        None
    }

    pub(crate) fn hash(&self) -> u64 {
        #[cfg(feature = "navmesh")]
        if let Some(tiling) = self.tiling() {
            return *self.hash.get_or_init(|| self.hash_of_tiles(tiling));
        }
        *self.hash.get_or_init(|| hash(&self.without_index().to_bytes()))
    }

    pub(crate) fn data(&self) -> &AnyData {
        &self.data
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_struct("Map");
        map.field("kind", &self.kind()).field("index", &self.index()).finish_non_exhaustive()
    }
}
