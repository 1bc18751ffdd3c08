//! One Detour tile, in version 7 of its layout.

use wayfold::{AgentSize, Point, Side, SourcePolygon};

use super::TILE_MAGIC;
use super::bytes::Bytes;
use super::connections::Connection;
use crate::error::Fault;

const HEADER_SIZE: u64 = 100;
/// The size of a link with a 32-bit reference, and with a 64-bit one.
const LINK_SIZES: [u64; 2] = [12, 16];
const MOST_CORNERS: usize = 6;
/// The bit of a neighbour that marks an edge on the tile's border.
const PORTAL: u16 = 0x8000;
/// Detour looks for polygons in a tree of whole numbers, and so finds some this many steps further.
const TREE_ROUNDING: f64 = 2.0;

pub(super) struct Tile {
    pub(super) vertices: Vec<Point>,
    pub(super) polygons: Vec<TilePolygon>,
    pub(super) connections: Vec<Connection>,
    pub(super) agent: AgentSize,
    pub(super) climb: f64,
}

pub(super) struct TilePolygon {
    /// Its vertices and neighbours are numbered within the tile, and exist.
    pub(super) shape: SourcePolygon,
    pub(super) flags: u16,
    /// False for the stand-in of an off-mesh connection, which has no corners here, and for a
    /// polygon that has been left out.
    pub(super) is_ground: bool,
}

/// How many elements each section has, in the order of the header.
struct Counts {
    polygons: u32,
    vertices: u32,
    links: u32,
    details: u32,
    detail_vertices: u32,
    detail_triangles: u32,
    tree_nodes: u32,
    off_mesh_connections: u32,
}

impl Tile {
    pub(super) fn read(data: &[u8]) -> Result<Self, Fault> {
        let mut bytes = Bytes::new(data);
        let mut header = Bytes::new(bytes.take(HEADER_SIZE as usize)?);
        if header.take(4)? != TILE_MAGIC {
            return Err(Fault::new("the data does not start as a tile does"));
        }
        let [version, _x, _y, _layer, _user] = header.many(Bytes::u32)?;
        if version != 7 {
            return Err(Fault::new(format!("the tile has version {version}; only 7 is supported")));
        }
        let counts = Counts::read(&mut header)?;
        let _first_off_mesh_polygon = header.u32()?;
        let [height, radius, climb] = header.many(Bytes::f32)?.map(as_typed);
        let _bounds: [Point; 2] = header.many(Bytes::point)?;
        let steps_per_metre = f64::from(header.f32()?);
        let mut agent = AgentSize::default();
        (agent.radius, agent.height) = (radius, height);

        let link_bytes = counts.link_bytes(data.len() as u64)?;
        let vertices = bytes.list(counts.vertices, Bytes::point)?;
        let mut polygons = bytes.list(counts.polygons, |bytes| polygon(bytes, &counts))?;
        bytes.take(link_bytes as usize)?;
        read_detail(&mut bytes, &counts, &vertices, &mut polygons)?;
        bytes.take(counts.tree_nodes as usize * 16)?;
        let has_tree = counts.tree_nodes > 0 && steps_per_metre > 0.0;
        let rise = climb + if has_tree { TREE_ROUNDING / steps_per_metre } else { 0.0 };
        let connection = |bytes: &mut Bytes| Connection::read(bytes, &polygons, rise);
        let connections = bytes.list(counts.off_mesh_connections, connection)?;
        Ok(Self { vertices, polygons, connections, agent, climb })
    }
}

/// The shortest decimal that rounds to `setting`, so that a radius of 0.35 is not 0.34999999.
pub(super) fn as_typed(setting: f32) -> f64 {
    setting.to_string().parse().unwrap_or(f64::from(setting))
}

impl Counts {
    fn read(header: &mut Bytes) -> Result<Self, Fault> {
        Ok(Self {
            polygons: header.u32()?,
            vertices: header.u32()?,
            links: header.u32()?,
            details: header.u32()?,
            detail_vertices: header.u32()?,
            detail_triangles: header.u32()?,
            tree_nodes: header.u32()?,
            off_mesh_connections: header.u32()?,
        })
    }

    /// The size of the links, which is what the other sections leave of the tile.
    fn link_bytes(&self, tile_size: u64) -> Result<u64, Fault> {
        let sections = [
            (self.vertices, 12),
            (self.polygons, 32),
            (self.details, 12),
            (self.detail_vertices, 12),
            (self.detail_triangles, 4),
            (self.tree_nodes, 16),
            (self.off_mesh_connections, 36),
        ];
        let others: u64 = sections.iter().map(|&(count, size)| u64::from(count) * size).sum();
        let link_bytes = LINK_SIZES.map(|size| u64::from(self.links) * size);
        let totals = link_bytes.map(|links| HEADER_SIZE + others + links);
        totals.iter().position(|&total| total == tile_size).map(|width| link_bytes[width]).ok_or_else(|| {
            Fault::new(format!(
                "the tile has {tile_size} bytes, but its header calls for {} (or {} with 64-bit \
                 references); it is damaged, or from a modified Detour such as Unreal's",
                totals[0], totals[1]
            ))
        })
    }
}

fn polygon(bytes: &mut Bytes, counts: &Counts) -> Result<TilePolygon, Fault> {
    let _first_link = bytes.u32()?;
    let vertices: [u16; MOST_CORNERS] = bytes.many(Bytes::u16)?;
    let neighbours: [u16; MOST_CORNERS] = bytes.many(Bytes::u16)?;
    let flags = bytes.u16()?;
    let [corner_count, type_and_area] = bytes.many(Bytes::u8)?;
    let is_ground = type_and_area >> 6 == 0;
    let mut shape = SourcePolygon::default();
    shape.area = type_and_area & 0x3f;
    if is_ground {
        if !(3..=MOST_CORNERS).contains(&usize::from(corner_count)) {
            return Err(Fault::new(format!("a polygon has {corner_count} corners, not 3 to 6")));
        }
        for (vertex, neighbour) in vertices.into_iter().zip(neighbours).take(corner_count.into()) {
            let side = match neighbour {
                0 => Side::Wall,
                PORTAL.. => Side::Seam,
                _ => Side::Neighbour(existing(neighbour - 1, "neighbour", counts.polygons)?),
            };
            shape.corners.push((existing(vertex, "vertex", counts.vertices)?, side));
        }
    }
    Ok(TilePolygon { shape, flags, is_ground })
}

fn existing(index: u16, what: &str, count: u32) -> Result<u32, Fault> {
    Some(u32::from(index)).filter(|&index| index < count).ok_or_else(|| {
        Fault::new(format!(
            "a polygon has {what} {index}, but the tile has {count}, numbered from 0"
        ))
    })
}

/// Gives each polygon the triangles that follow the ground under it.
fn read_detail(
    bytes: &mut Bytes,
    counts: &Counts,
    vertices: &[Point],
    polygons: &mut [TilePolygon],
) -> Result<(), Fault> {
    let details = bytes.list(counts.details, |bytes| bytes.many::<_, 3>(Bytes::u32))?;
    let extra_vertices = bytes.list(counts.detail_vertices, Bytes::point)?;
    let triangles = bytes.list(counts.detail_triangles, |bytes| bytes.many::<_, 4>(Bytes::u8))?;
    let mut unclaimed = triangles.len();
    for (number, (polygon, detail)) in polygons.iter_mut().zip(details).enumerate() {
        let [first_vertex, first_triangle, sizes] = detail;
        let count = usize::from(sizes.to_le_bytes()[1]);
        let corners = &polygon.shape.corners;
        // A detail triangle numbers the polygon's own corners first, then its extra vertices.
        let point = |index: u8| match corners.get(usize::from(index)) {
            Some(&(vertex, _)) => Some(vertices[vertex as usize]),
            None => {
                let extra = extra_vertices.get(first_vertex as usize..)?;
                extra.get(usize::from(index) - corners.len()).copied()
            }
        };
        let mut gather = || -> Option<Vec<_>> {
            unclaimed = unclaimed.checked_sub(count)?;
            let own = triangles.get(first_triangle as usize..)?.get(..count)?;
            own.iter().map(|&[a, b, c, _]| Some([point(a)?, point(b)?, point(c)?])).collect()
        };
        polygon.shape.detail = gather().ok_or_else(|| {
            Fault::new(format!("the detail of polygon {number} is not within the tile"))
        })?;
    }
    Ok(())
}
