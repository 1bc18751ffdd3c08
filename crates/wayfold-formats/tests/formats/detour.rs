//! Detour tile sets.

use wayfold::{Query, Searcher, World};

use crate::support::*;

/// A tile of 4 m by 4 m: two triangles, with portals to the west and east.
#[derive(Clone, Copy)]
pub struct Tile {
    west: f32,
    height: f32,
    /// How much higher its far side is.
    tilt: f32,
    flags: [u16; 2],
    /// How far a detail vertex lifts the middle of the first triangle.
    bump: f32,
    connection: Option<Connection>,
}

/// It starts in its tile, 3 m from the western side.
#[derive(Clone, Copy)]
struct Connection {
    /// How far east of that side it ends, and how high.
    end: [f32; 2],
    radius: f32,
    flags: u16,
}

const HOP: Connection = Connection { end: [9.0, 0.0], radius: 0.6, flags: 1 };

const WEST: Tile =
    Tile { west: 0.0, height: 0.0, tilt: 0.0, flags: [1, 1], bump: 0.0, connection: None };
const EAST: Tile = Tile { west: 4.0, ..WEST };
pub const BUSY_TILES: [Tile; 2] = [Tile { bump: 1.0, connection: Some(HOP), ..WEST }, EAST];

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn polygon(vertices: &[u16], neighbours: [u16; 3], flags: u16, type_and_area: u8) -> Vec<u8> {
    let mut fields = [0; 15];
    fields[2..2 + vertices.len()].copy_from_slice(vertices);
    fields[8..11].copy_from_slice(&neighbours);
    fields[14] = flags;
    let fields = fields.iter().flat_map(|field| field.to_le_bytes());
    fields.chain([vertices.len() as u8, type_and_area]).collect()
}

impl Tile {
    fn bytes(self, reference_size: usize) -> Vec<u8> {
        let (west, east, y) = (self.west, self.west + 4.0, self.height);
        let connections = usize::from(self.connection.is_some());
        let Connection { end: [reach, rise], radius, flags } = self.connection.unwrap_or(HOP);
        let extra = connections as u32;
        let sections = [
            b"VAND".to_vec(),
            words(&[7, 0, 0, 0, 0, 2 + extra, 4, 5, 2, 1, 4, 0, extra, 2]),
            floats(&[1.8, 0.35, 0.4, west, y, 0.0, east, y, 4.0, 1.0]),
            floats(&[
                west,
                y,
                0.0,
                west,
                y + self.tilt,
                4.0,
                east,
                y + self.tilt,
                4.0,
                east,
                y,
                0.0,
            ]),
            polygon(&[0, 1, 2], [0x8004, 0, 2], self.flags[0], 0),
            polygon(&[0, 2, 3], [1, 0x8000, 0], self.flags[1], 5),
            polygon(&[0, 3], [0; 3], flags, 0x40).repeat(connections),
            vec![0xee; 5 * (8 + reference_size)],
            words(&[0, 0, 0x0301, 1, 3, 0x0100]),
            floats(&[west + 1.0, y + self.bump, 3.0]),
            vec![0, 1, 3, 0, 1, 2, 3, 0, 2, 0, 3, 0, 0, 1, 2, 0],
            [
                floats(&[west + 3.0, y, 1.0, west + reach, y + rise, 1.0, radius]),
                vec![2, 0, 1, 0],
                words(&[1000]),
            ]
            .concat()
            .repeat(connections),
        ];
        sections.concat()
    }
}

pub fn tile_set(tiles: &[Tile], reference_size: usize) -> Vec<u8> {
    let mut file = [b"TESM".to_vec(), words(&[1, tiles.len() as u32]), vec![0; 28]].concat();
    for tile in tiles {
        let data = tile.bytes(reference_size);
        let padding = vec![0xcc; reference_size - 4];
        file.extend([vec![1; reference_size], words(&[data.len() as u32]), padding, data].concat());
    }
    file
}

#[test]
fn tiles_are_joined_with_either_size_of_reference() {
    let map = load(tile_set(&[WEST, EAST], 4));
    assert_eq!(distance(&map, [1.0, 0.0, 1.0], [7.0, 0.0, 1.0]), Some(6.0));
    assert_eq!((map.agent().radius, map.agent().height, areas(&map)), (0.35, 1.8, vec![0, 5]));
    assert_same(tile_set(&[WEST, EAST], 8), tile_set(&[WEST, EAST], 4));
}

#[test]
fn a_single_tile_is_a_map() {
    assert_same(WEST.bytes(8), tile_set(&[WEST], 4));
}

#[test]
fn the_climb_decides_which_portals_join_unless_the_user_does() {
    let stepped = |height| tile_set(&[WEST, Tile { height, ..EAST }], 4);
    assert_eq!(islands(&load(stepped(0.75))), 1);
    assert_eq!(islands(&load(stepped(0.9))), 2);
    let higher = options(|options| options.seam_height = Some(1.0));
    assert_eq!(islands(&load_with(stepped(0.9), &higher).map), 1);
}

#[test]
fn portals_join_if_they_are_close_at_one_end_or_cross() {
    for (height, tilt, count) in [(0.7, 3.0, 1), (-2.0, 4.0, 1), (0.9, 3.0, 2)] {
        let map = load(tile_set(&[WEST, Tile { height, tilt, ..EAST }], 4));
        assert_eq!(islands(&map), count, "{height} {tilt}");
        let over = distance(&map, [3.0, 0.0, 0.0], [7.0, height.into(), 0.0]);
        assert_eq!(over.is_some(), count == 1);
    }
}

#[test]
fn routes_follow_the_detail_mesh() {
    let map = load(tile_set(&BUSY_TILES, 8));
    let over_the_bump = distance(&map, [0.0, 0.0, 3.0], [3.0, 0.0, 3.0]).unwrap();
    assert_near(over_the_bump, 2f64.sqrt() + 5f64.sqrt(), 1e-9);
}

#[test]
fn an_off_mesh_connection_is_a_link_if_both_its_ends_land() {
    let apart = tile_set(&[BUSY_TILES[0], Tile { west: 8.0, ..WEST }], 4);
    let map = load(apart.clone());
    assert_eq!(distance(&map, [10.0, 0.0, 1.0], [2.0, 0.0, 1.0]), Some(8.0));
    assert_eq!(map.links().next().unwrap().0, "1000");
    let mirrored = load_with(apart, &options(|options| options.mirror_x = true)).map;
    assert_eq!(distance(&mirrored, [-2.0, 0.0, 1.0], [-10.0, 0.0, 1.0]), Some(8.0));

    let alone = load_with(tile_set(&BUSY_TILES[..1], 4), &as_navmesh());
    assert_eq!(alone.map.links().len(), 0);
    assert_says(&alone.notes[0], "left out 1 off-mesh connection:");
}

#[test]
fn polygons_without_flags_are_left_out_unless_none_has_any() {
    let some = load_with(tile_set(&[Tile { flags: [1, 0], ..WEST }, EAST], 4), &as_navmesh());
    assert_eq!((ground(&some.map), islands(&some.map)), (24.0, 2));
    assert_says(&some.notes[0], "left out 1 polygon with flags 0");
    let all = load_with(tile_set(&[Tile { flags: [0, 0], ..WEST }], 4), &as_navmesh());
    assert_eq!(ground(&all.map), 16.0);
    assert_says(&all.notes[0], "all were kept");
}

/// Two tiles 4 m apart, with this connection from the western one.
fn bridged(connection: Connection) -> Vec<u8> {
    tile_set(&[Tile { connection: Some(connection), ..WEST }, Tile { west: 8.0, ..WEST }], 4)
}

#[test]
fn a_connection_attaches_within_its_radius_and_the_climb() {
    let cases = [
        ([6.5, 0.0], 2.0, true),
        ([7.5, 0.0], 0.6, true),
        ([7.5, 0.0], 0.4, false),
        ([9.0, 0.35], 0.0, true),
        ([9.0, 0.9], 2.0, false),
        ([9.0, -0.9], 2.0, false),
        ([9.0, 0.0], f32::NAN, false),
    ];
    for (end, radius, attaches) in cases {
        for scale in [1.0, 10.0] {
            let file = bridged(Connection { end, radius, ..HOP });
            let loaded = load_with(file, &options(|options| options.scale = Some(scale)));
            let [from, to] = [2.0, 10.0].map(|x| [x * scale, 0.0, scale]);
            let expected = attaches.then_some(8.0 * scale);
            assert_eq!(distance(&loaded.map, from, to), expected, "{end:?} {radius} {scale}");
            assert_eq!(loaded.notes.len(), usize::from(!attaches));
        }
    }
}

#[test]
fn what_the_demo_has_disabled_is_an_excluded_area() {
    let shut = tile_set(&[Tile { flags: [1, 0x11], ..WEST }, EAST], 4);
    for (file, to, area) in
        [(shut, 7.0, 69), (bridged(Connection { flags: 0x18, ..HOP }), 10.0, 64)]
    {
        let loaded = load_with(file, &as_navmesh());
        assert_says(&loaded.notes[0], "with the flag 0x10");
        let (world, mut query) =
            (World::new(loaded.map), Query::new([0.5, 0.0, 1.0], [to, 0.0, 1.0]));
        let route = Searcher::new().find_path(&world, &query).unwrap();
        assert_says(&route.reason().unwrap().to_string(), &format!("area {area} (\"disabled\")"));
        query.area_costs.insert(area, 1.0);
        let route = Searcher::new().find_path(&world, &query).unwrap();
        assert_near(route.path().unwrap().length, to - 0.5, 1e-9);
    }
    let all = load_with(tile_set(&[Tile { flags: [0x10; 2], ..WEST }], 4), &as_navmesh());
    assert_eq!((areas(&all.map), all.map.areas().len()), (vec![0, 5], 0));
    assert_eq!(load(bridged(Connection { flags: 0, ..HOP })).links().len(), 0);
}

#[test]
fn faults_name_their_tile() {
    let file = tile_set(&[WEST, EAST], 4);
    assert_refused(&file[..file.len() - 1], "tile 2 of 2: the file is cut short");
    let faults = [
        (4, 2, "the tile set has version 2"),
        (8, 0, "has no tiles"),
        (8, u32::MAX, "tile 3 of 4294967295: the file is cut short"),
        (52, 6, "tile 1 of 2: the tile has version 6"),
        (72, u32::MAX, "its header calls for"),
        (200, 9, "a polygon has vertex 9, but the tile has 4"),
    ];
    for (offset, value, cause) in faults {
        let mut file = file.clone();
        file[offset..offset + 4].copy_from_slice(&value.to_le_bytes());
        assert_refused(file, cause);
    }
}
