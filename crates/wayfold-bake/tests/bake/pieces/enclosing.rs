//! What one piece encloses can depend on others, near or far.

use wayfold_bake::BakeOptions;

use super::{Site, fresh};
use crate::shapes::Shapes;

const INSIDE: [f64; 3] = [20.0, 0.0, 20.0];

/// It is wide enough to have tiles that see none of its walls.
fn hall() -> Shapes {
    Shapes::default().block([4.0, 0.0, 4.0], [36.0, 3.0, 36.0])
}

fn faces(shapes: &Shapes) -> Vec<Shapes> {
    shapes.triangles.chunks(2).map(|face| Shapes { triangles: face.to_vec() }).collect()
}

fn plain() -> Site {
    Site::new([("ground", Shapes::ground(44.0, 44.0))])
}

#[test]
fn faces_that_are_pieces_of_their_own_close_a_solid_and_open_it_again() {
    let mut site = plain();
    for (face, number) in faces(&hall()).into_iter().zip(0..) {
        assert!(site.has_floor(INSIDE), "with {number} faces");
        site.put(&format!("face {number}"), face);
    }
    assert!(!site.has_floor(INSIDE));
    site.assert_is_fresh();
    site.remove("face 0");
    assert!(site.has_floor(INSIDE));
    site.assert_is_fresh();
}

#[test]
fn walls_are_solid_once_they_have_a_roof_and_until_they_are_furnished() {
    let (mut site, mut walls) = (plain(), hall());
    walls.triangles.retain(|[a, b, c]| a[1] != b[1] || b[1] != c[1]);
    site.put("walls", walls);
    assert!(site.has_floor(INSIDE));
    site.put("roof", Shapes::default().block([3.8, 3.0, 3.8], [36.2, 3.2, 36.2]));
    assert!(!site.has_floor(INSIDE));
    site.assert_is_fresh();
    site.put("table", Shapes::default().block([5.0, 0.0, 5.0], [6.0, 0.7, 6.0]));
    assert!(site.has_floor(INSIDE));
    site.assert_is_fresh();
    site.remove("table");
    assert!(!site.has_floor(INSIDE));
    site.assert_is_fresh();
}

#[test]
fn a_shell_round_the_whole_level_is_a_solid_once_the_level_outgrows_it() {
    let mut site = Site::new([("hall", hall().and(hall().turned_over()))]);
    assert!(site.has_floor(INSIDE));
    site.put("far", Shapes::default().sheet([200.0; 2], [205.0; 2], [0.0; 2]));
    assert!(!site.has_floor(INSIDE));
    site.assert_is_fresh();
}

#[test]
fn a_ceiling_is_floor_only_while_it_is_a_small_part_of_the_level() {
    let (room, top) = (Shapes::default().room([0.0; 3], [12.0, 3.0, 12.0]), [6.0, 3.0, 6.0]);
    let mut site = Site::new([("room", room.clone())]);
    assert!(!site.has_floor(top));
    site.put("annex", room.map(|[x, y, z]| [x + 20.0, y, z]));
    assert!(!site.has_floor([26.0, 3.0, 6.0]));
    site.assert_is_fresh();
    site.put("field", Shapes::default().sheet([40.0, 0.0], [80.0, 40.0], [0.0; 2]));
    assert!(site.has_floor(top));
    site.assert_is_fresh();
    site.remove("field");
    assert!(!site.has_floor(top));
    site.assert_is_fresh();
}

#[test]
fn the_winding_and_the_base_height_of_the_level_follow_its_pieces() {
    let high = |shapes: Shapes| shapes.map(|[x, y, z]| [x, y + 3000.0, z]);
    let mut site = Site::new([("ground", high(Shapes::ground(12.0, 12.0).turned_over()))]);
    site.put("field", high(Shapes::default().sheet([12.0, 0.0], [24.0, 12.0], [0.0; 2])));
    site.assert_is_fresh();
    site.put("valley", Shapes::ground(5.0, 5.0));
    site.assert_is_fresh();
    assert_eq!(site.cost([1.0, 3000.0, 6.0], [23.0, 3000.0, 6.0]), Some(22.0));
}

#[test]
fn chunks_become_a_landscape_and_stop_being_one() {
    let hill = |x: f64, z: f64| (3.0 - 0.4 * (x - 15.0).abs().max((z - 15.0).abs())).max(0.0);
    let chunk =
        |at: u32| Shapes::terrain(30, hill).map(|[x, y, z]| [x + 30.0 * f64::from(at), y, z]);
    let mut site = Site::new([
        ("0", chunk(0)),
        ("far", Shapes::ground(3.0, 3.0).map(|[x, y, z]| [x, y, z + 50.0])),
    ]);
    for at in [2, 1] {
        site.put(&at.to_string(), chunk(at));
        site.assert_is_fresh();
    }
    assert_eq!(site.cost([1.0, 0.0, 1.0], [89.0, 0.0, 1.0]), Some(88.0));
    site.remove("0");
    site.assert_is_fresh();
}

#[test]
fn how_triangles_are_divided_into_pieces_makes_no_difference_to_the_ground() {
    let all = Shapes::ground(44.0, 44.0).and(hall()).stairs([0.5, 0.0, 0.5], 2.0, 0.18, 8);
    let apart =
        faces(&all).into_iter().zip(0..).map(|(face, at)| (format!("{at}"), face)).collect();
    let [whole, apart] =
        [[("all".to_owned(), all)].into(), apart].map(|it| fresh(&it, &BakeOptions::default()));
    assert!(
        whole.without_pieces().unwrap().to_bytes() == apart.without_pieces().unwrap().to_bytes()
    );
}
