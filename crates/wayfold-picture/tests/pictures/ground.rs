//! The map itself: colours, walls, repairs and awkward shapes.

use wayfold::{Map, MeshOptions, PolygonMesh, Side, SourcePolygon, Triangles, Up, World};
use wayfold_picture::ColourBy;

use crate::reading::{Picture, VOID, brightness, options};
use crate::scenes::{floor, triangles, two_islands, world, world_of};

#[test]
fn each_island_has_the_colour_that_the_legend_gives_it() {
    let picture = Picture::of(&two_islands());
    assert_eq!(picture.at(2.3, 6.3), picture.swatch("island 0"));
    assert_eq!(picture.at(14.3, 6.3), picture.swatch("island 1"));
    assert_ne!(picture.swatch("island 0"), picture.swatch("island 1"));
    assert_eq!(picture.at(11.3, 6.3), VOID);
    assert_eq!(picture.at(13.0, 6.3), picture.swatch("wall"));
}

#[test]
fn the_legend_leaves_out_what_is_not_shown() {
    let picture = Picture::of(&two_islands());
    for absent in ["route", "corridor", "repaired seam", "near miss", "wall under a floor"] {
        assert!(!picture.says(absent), "{absent}");
    }
}

#[test]
fn islands_past_the_palette_share_one_colour() {
    let lefts = (0..12).map(|index| f64::from(index) * 3.0);
    let quads: Vec<_> = lefts.map(|x| floor([x, x + 2.0], [0.0, 40.0 - x], 0.0)).collect();
    let picture = Picture::of(&world(&quads));
    assert_eq!(picture.at(34.4, 1.3), picture.swatch("6 other islands"));
}

#[test]
fn areas_can_be_coloured_in_place_of_islands() {
    let mut mesh =
        triangles(&[floor([0.0, 9.0], [0.0, 9.0], 0.0), floor([9.0, 14.0], [0.0, 9.0], 0.0)]);
    mesh.areas = vec![0, 0, 200, 200];
    let by_area = options(|options| options.colour_by = ColourBy::Areas);
    let picture = Picture::new(&world_of(&mesh, Up::Y), None, &by_area);
    assert_eq!(picture.at(12.3, 2.3), picture.swatch("area 200"));
    assert_ne!(picture.at(2.3, 5.3), picture.swatch("area 200"));
}

#[test]
fn a_mesh_too_fine_for_edges_has_no_cracks() {
    // Areas in a chequer keep the polygons from being merged.
    let cells = || (0..120).flat_map(|x| (0..120).map(move |z| (f64::from(x), f64::from(z))));
    let quads: Vec<_> = cells().map(|(x, z)| floor([x, x + 1.0], [z, z + 1.0], 0.0)).collect();
    let mut mesh = triangles(&quads);
    mesh.areas = cells().flat_map(|(x, z)| [((x + z) % 2.0) as u8; 2]).collect();
    let picture = Picture::of(&world_of(&mesh, Up::Y));
    assert!(!picture.says("polygon edge"));
    assert_eq!(picture.along([2.0, 118.0], 33.3), [picture.swatch("island 0"); 400]);
    assert!(picture.svg.len() < 20_000, "the polygons were not joined into one outline");
}

#[test]
fn a_slope_darkens_steadily_with_no_cracks_between_its_shades() {
    let slope = [[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [20.0, 8.0, 9.0], [20.0, 8.0, 0.0]];
    let picture = Picture::of(&world(&[slope]));
    let shades: Vec<_> = picture.along([2.0, 18.0], 0.3).into_iter().map(brightness).collect();
    assert!(shades.windows(2).all(|pair| pair[1] <= pair[0] + 2), "{shades:?}");
    assert!(shades[0] > shades[399] + 100);
    assert!(picture.says("height 0 to 8"));
}

#[test]
fn seams_and_near_misses_are_marked_where_they_are() {
    let picture = Picture::of(&world(&[
        floor([0.0, 5.0], [0.0, 8.0], 0.0),
        floor([5.0, 10.0], [0.0, 8.0], 0.2),
        floor([10.1, 15.0], [0.0, 8.0], 0.2),
    ]));
    assert_eq!(picture.at(5.0, 3.3), picture.swatch("repaired seam"));
    let ring = picture.swatch("near miss");
    assert!(picture.along([9.8, 10.3], 4.0).contains(&ring));
    assert!(!picture.along([9.8, 10.3], 6.0).contains(&ring));
}

#[test]
fn walls_stay_whole_where_detail_bulges_over_them() {
    let tiles = [0.0, 10.0].map(|x| floor([x, x + 10.0], [0.0, 10.0], 0.0));
    let polygons = (0..).step_by(4).zip(tiles).map(|(first, [a, b, c, d])| {
        let sides = [Side::Seam, Side::Wall, Side::Seam, Side::Wall];
        let mut polygon = SourcePolygon::new((first..).zip(sides).collect());
        let [left, right] = [a, d].map(|corner| [corner[0], 1.2, 5.0]);
        polygon.detail = vec![[a, left, right], [a, right, d], [left, b, c], [left, c, right]];
        polygon
    });
    let mesh = PolygonMesh::new(tiles.concat(), polygons.collect());
    let world = World::new(Map::from_polygons(&mesh, &MeshOptions::default()).unwrap());
    let picture = Picture::new(&world, None, &options(|options| options.size = Some(2000)));
    for z in [1.0, 3.0, 5.0, 7.0] {
        assert_eq!(picture.at(0.0, z), picture.swatch("wall"));
    }
    assert!(!picture.says("repaired seam"), "a declared border is no repair");
}

#[test]
fn one_triangle_is_drawn_in_place_whichever_axis_is_up_and_however_far_out() {
    for (up, far) in [(Up::Y, 0.0), (Up::Z, 0.0), (Up::Y, -7e6), (Up::Z, 9e8)] {
        let corners = [[0.0, 0.0], [10.0, 0.0], [0.0, 10.0]].map(|[a, b]| match up {
            Up::Y => [far + a, 50.0, far + b],
            Up::Z => [far + a, far + b, 50.0],
        });
        let picture =
            Picture::of(&world_of(&Triangles::new(corners.to_vec(), vec![[0, 1, 2]]), up));
        assert_eq!(picture.at(far + 1.3, far + 8.5), picture.swatch("island 0"));
        assert_eq!(picture.at(far + 1.7, far + 8.5), VOID);
        assert!(picture.says(if up == Up::Y { "y is height" } else { "z is height" }));
    }
}

#[test]
fn a_long_thin_map_can_still_be_seen() {
    let wide = Picture::of(&world(&[floor([0.0, 50_000.0], [0.0, 1.0], 0.0)]));
    let tall = Picture::of(&world(&[floor([0.0, 1.0], [0.0, 50_000.0], 0.0)]));
    assert!(wide.pixels.width() == 1000 && wide.pixels.height() < 400);
    assert!(tall.pixels.height() == 1000 && tall.pixels.width() < 700);
    assert!(brightness(wide.at(23_000.0, 0.5)) < 600);
    assert!(brightness(tall.at(0.5, 23_000.0)) < 600);
}
