//! One square of an editable navmesh, and its bytes.

use std::fmt;

use crate::base::codec::{Reader, Writer};
use crate::base::hash::hash;
use crate::geometry::Vec2;
use crate::limits;
use crate::model::bytes::{read_link, write_link};
use crate::model::restriction_list::Restrictions;
use crate::navmesh::mesh::{EdgeId, Mesh};
use crate::navmesh::{NavMesh, build, storage};
use crate::{AgentSize, Error, Link, MeshOptions, PolygonMesh, Restriction, Up};

/// Joining two tiles compares each seam of one with each of the other.
const MAX_SEAMS: usize = 4096;

/// What all tiles of a map share. A baker sets these.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileSettings {
    /// Which axis points up.
    pub up: Up,
    /// The agent that the tiles are made for.
    pub agent: AgentSize,
    /// As [`MeshOptions::weld`].
    pub weld: f64,
    /// As [`MeshOptions::seam_height`].
    pub seam_height: f64,
    /// For the baker: the cells along a tile's side.
    pub cells: u32,
    /// For the baker: whether there is floor inside closed solids.
    pub hollow_solids: bool,
}

/// What a baker found in one square of a level.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TileParts {
    /// Its column and its row, which rise along the two plan axes.
    pub key: [i32; 2],
    /// Its least and its greatest corner, in plan view. Neighbours must give their border the same bits.
    pub square: [[f64; 2]; 2],
    /// Its polygons, if it has any. A [`Side::Seam`](crate::Side::Seam) on the border leads to the next tile.
    pub mesh: PolygonMesh,
    /// As [`Map::restrictions`](crate::Map::restrictions).
    pub restrictions: Vec<Restriction>,
    /// The links that come and go with it, by id.
    pub links: Vec<(String, Link)>,
    /// For the baker: its cells of floor, and how many of those may be a ceiling.
    pub floor_cells: [u32; 2],
}

/// One square of a map that takes [pieces](crate::Piece), ready to be joined to its neighbours.
pub struct Tile {
    pub(super) key: [i32; 2],
    /// The bits of the key, interleaved. Tiles are in this order.
    pub(in crate::navmesh) code: u64,
    pub(super) square: [[f64; 2]; 2],
    pub(in crate::navmesh) navmesh: NavMesh,
    /// On the sides toward +x, +y, -x and -y.
    pub(super) seams: [Vec<Seam>; 4],
    restrictions: Restrictions,
    pub(crate) links: Vec<(String, Link)>,
    floor_cells: [u32; 2],
    pub(super) hash: u64,
}

/// A stretch of an edge on the border, past which the floor goes on.
#[derive(Clone, Copy)]
pub(in crate::navmesh) struct Seam {
    pub(in crate::navmesh) edge: EdgeId,
    /// From and to, rising along the border.
    pub(in crate::navmesh) span: [f64; 2],
}

impl TileSettings {
    fn mesh_options(&self) -> MeshOptions {
        let Self { up, agent, weld, seam_height, .. } = *self;
        MeshOptions { up, agent, weld, seam_height, ..MeshOptions::default() }
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        out.u8(u8::from(self.up == Up::Z));
        out.f64s([self.agent.radius, self.agent.height, self.weld, self.seam_height]);
        out.u32s([self.cells]);
        out.u8(self.hollow_solids.into());
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, Error> {
        let up = if input.u8()? == 0 { Up::Y } else { Up::Z };
        let [radius, height, weld, seam_height] = input.coordinates()?.map(f64::abs);
        let ([cells], hollow_solids) = (input.u32s()?, input.u8()? != 0);
        let agent = AgentSize { radius, height };
        Ok(Self { up, agent, weld, seam_height, cells, hollow_solids })
    }
}

impl Tile {
    /// Joins and merges the polygons of `parts`. With none, and no cells of floor, it is no tile at all,
    /// and takes the place of one that has gone.
    ///
    /// # Errors
    /// As [`Map::from_polygons`](crate::Map::from_polygons).
    #[cfg(feature = "navmesh")]
    pub fn new(parts: TileParts, settings: &TileSettings) -> Result<Self, Error> {
        let TileParts { key, square, mesh, restrictions, links, floor_cells } = parts;
        if let Some(fault) = limits::coordinate_fault(square.as_flattened()) {
            return Err(Error::map(format!("a tile {fault}")));
        }
        let (navmesh, seams) = build::tile(&mesh, square, &settings.mesh_options())?;
        let (code, restrictions) = (code_of(key), Restrictions::new(restrictions)?);
        let (all, seams) = (seams, Default::default());
        Self { key, code, square, navmesh, seams, restrictions, links, floor_cells, hash: 0 }
            .with_seams(all)
    }

    /// What takes its place once it has gone.
    #[cfg(feature = "navmesh")]
    pub(super) fn blank(&self, settings: &TileSettings) -> Result<Self, Error> {
        Self::new(
            TileParts { key: self.key, square: self.square, ..TileParts::default() },
            settings,
        )
    }

    /// As [`TileParts::key`].
    pub fn key(&self) -> [i32; 2] {
        self.key
    }

    /// As [`TileParts::floor_cells`].
    pub fn floor_cells(&self) -> [u32; 2] {
        self.floor_cells
    }

    /// How many polygons it has.
    pub fn polygon_count(&self) -> usize {
        self.navmesh.size()
    }

    #[cfg(feature = "any-agent")]
    pub(super) fn restrictions(&self) -> &[Restriction] {
        self.restrictions.list().unwrap_or_default()
    }

    pub(super) fn is_blank(&self) -> bool {
        self.polygon_count() == 0 && self.floor_cells[0] == 0
    }

    /// The code of the tile beyond a side.
    pub(super) fn beyond(key: [i32; 2], side: usize) -> Option<u64> {
        let mut next = key;
        next[side % 2] = key[side % 2].checked_add(if side < 2 { 1 } else { -1 })?;
        Some(code_of(next))
    }

    /// Checks each seam, and lists it under its side. That finishes the tile.
    fn with_seams(mut self, seams: Vec<Seam>) -> Result<Self, Error> {
        limits::check_count("seams on a tile's border", seams.len(), MAX_SEAMS)?;
        for seam in seams {
            let side = side_of(&self.navmesh.mesh, seam, self.square);
            self.seams[side.ok_or_else(|| Error::map("a tile has a seam off its border"))?]
                .push(seam);
        }
        let mut out = Writer::starting_with(&[]);
        self.write(&mut out);
        Ok(Self { hash: hash(&out.finish()), ..self })
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.u32s(self.key.map(i32::cast_unsigned));
        self.square.into_iter().for_each(|corner| out.f64s(corner));
        storage::write_polygons(&self.navmesh, out);
        self.navmesh.floor_edges.write(out);
        out.list(self.seams.concat(), |out, seam| {
            out.u32s([seam.edge.0]);
            out.f64s(seam.span);
        });
        self.restrictions.write(out);
        out.list(&self.links, |out, (id, link)| {
            out.text(id);
            write_link(link, out);
        });
        out.u32s(self.floor_cells);
    }

    pub(super) fn read_list(
        input: &mut Reader,
        settings: &TileSettings,
    ) -> Result<Vec<Self>, Error> {
        input.list(72, |input| {
            let key = input.u32s()?.map(u32::cast_signed);
            let (code, square) = (code_of(key), input.array(Reader::coordinates)?);
            let parts = storage::read_polygons(input)?;
            let mut navmesh =
                NavMesh::assemble(parts, settings.up, settings.agent).map_err(Error::damaged)?;
            navmesh.floor_edges = crate::navmesh::FloorEdges::read(input)?.into();
            let all = input.list(20, |input| {
                Ok(Seam { edge: EdgeId(input.u32s::<1>()?[0]), span: input.coordinates()? })
            })?;
            let restrictions = Restrictions::read(input)?;
            let links = input.list(23, |input| Ok((input.text()?, read_link(input)?)))?;
            let (floor_cells, seams) = (input.u32s()?, Default::default());
            Self { key, code, square, navmesh, seams, restrictions, links, floor_cells, hash: 0 }
                .with_seams(all)
                .map_err(Error::damaged)
        })
    }
}

/// The side of `square` that a line runs along, with the square on its left.
pub(in crate::navmesh) fn side_along(ends: [Vec2; 2], square: [[f64; 2]; 2]) -> Option<usize> {
    (0..4).find(|&side| {
        let (axis, [from, to]) = (side % 2, ends.map(|end| end.along(1 - side % 2)));
        let line = square[usize::from(side < 2)][axis];
        ends.iter().all(|end| end.along(axis) == line) && (from < to) == rises_along(side)
    })
}

/// Whether an edge on this side runs toward higher coordinates.
pub(super) fn rises_along(side: usize) -> bool {
    side == 0 || side == 3
}

fn side_of(mesh: &Mesh, Seam { edge, span }: Seam, square: [[f64; 2]; 2]) -> Option<usize> {
    mesh.all_edges().get(edge.index()).filter(|edge| edge.twin().is_none())?;
    let side = side_along(mesh.ends(edge), square)?;
    let [a, b] = mesh.ends(edge).map(|end| end.along(1 - side % 2));
    (a.min(b) <= span[0] && span[0] < span[1] && span[1] <= a.max(b)).then_some(side)
}

fn code_of(key: [i32; 2]) -> u64 {
    let [x, y] = key.map(|at| {
        let at = u64::from(at.cast_unsigned() ^ 1 << 31);
        (0..32).fold(0, |bits, bit| bits | (at >> bit & 1) << (2 * bit))
    });
    x | y << 1
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tile = f.debug_struct("Tile");
        tile.field("key", &self.key).field("polygons", &self.polygon_count());
        tile.finish_non_exhaustive()
    }
}
