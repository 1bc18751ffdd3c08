//! Obstacles, closed lanes and links.

use wayfold::{Link, LinkKind, Obstacle, Query, Shape};

use crate::reading::{Picture, ROUTE, Rgb, VOID};
use crate::scenes::{cells, floor, graph, grid, world};

fn is_red([red, green, blue]: Rgb) -> bool {
    red > 190 && green < 90 && blue < 90
}

#[test]
fn obstacles_are_drawn_where_they_stand_and_those_to_blame_are_red() {
    for mut world in
        [world(&[floor([0.0, 20.0], [0.0, 20.0], 0.0)]), grid(&cells(20, |_, _| false))]
    {
        let bare = Picture::of(&world).at(6.5, 16.5);
        let wall = Shape::Box { center: [10.0, 1.0, 10.0], size: [2.0, 2.0, 1e6], yaw: 0.0 };
        let plank = Shape::Box { center: [4.0, 1.0, 14.0], size: [8.0, 2.0, 1.0], yaw: 0.8 };
        let mut mud =
            Obstacle::from(Shape::Cylinder { center: [16.0, 0.0, 15.0], radius: 3.0, height: 1.0 });
        mud.area = Some(3);
        for (id, obstacle) in [("wall", wall.into()), ("<plank>", plank.into()), ("mud", mud)] {
            world.put_obstacle(id, obstacle).unwrap();
        }
        let picture = Picture::of_route(&world, &Query::new([1.5, 0.0, 1.5], [18.5, 0.0, 1.5]));
        assert!(is_red(picture.at(10.0, 4.0)) && !is_red(picture.at(6.0, 12.0)));
        assert!(![bare, VOID].contains(&picture.at(6.0, 12.0)) && picture.at(6.5, 16.5) == bare);
        let words =
            ["obstacle in the way", "obstacle", "marked with an area", "<plank>", "mud: area 3"];
        assert!(words.iter().all(|text| picture.says(text)), "{:?}", picture.texts);
    }
}

#[test]
fn drops_and_jumps_are_bands_of_their_own_colours_with_no_labels() {
    let mut world = world(&[floor([0.0, 20.0], [0.0, 20.0], 0.0)]);
    let bare = Picture::of(&world).at(10.0, 6.5);
    for (id, z, kind) in [("first", 5.0, LinkKind::Drop), ("second", 15.0, LinkKind::Jump)] {
        let mut link = Link::new([8.0, 0.0, z], [12.0, 0.0, z]);
        (link.width, link.kind) = (6.0, Some(kind));
        world.put_link(id, link).unwrap();
    }
    let picture = Picture::of(&world);
    let [drop, jump] = [6.5, 16.5].map(|z| picture.at(10.0, z));
    assert!(drop != jump && drop != bare && jump != bare);
    assert!(picture.says("drop") && picture.says("jump") && !picture.says("first"));
}

#[test]
fn a_route_by_a_link_is_told_from_one_on_foot() {
    let mut world =
        world(&[floor([0.0, 4.0], [0.0, 4.0], 0.0), floor([8.0, 12.0], [0.0, 4.0], 0.0)]);
    world.put_link("jump", Link::new([3.0, 0.0, 2.0], [9.0, 0.0, 2.0])).unwrap();
    let picture = Picture::of_route(&world, &Query::new([0.5, 0.0, 2.0], [11.5, 0.0, 2.0]));
    assert_eq!([picture.at(2.0, 2.0), picture.at(10.0, 2.0)], [ROUTE; 2]);
    assert_eq!(picture.at(5.0, 2.0), picture.swatch("route by a link"));
    assert!(picture.says("jump"));
}

#[test]
fn a_wide_link_is_a_band_and_the_route_crosses_it_where_it_does() {
    let mut world =
        world(&[floor([0.0, 4.0], [0.0, 8.0], 0.0), floor([8.0, 12.0], [0.0, 8.0], 0.0)]);
    let mut link = Link::new([3.0, 0.0, 3.0], [9.0, 0.0, 3.0]);
    link.width = 5.0;
    world.put_link("jump", link).unwrap();
    let picture = Picture::of_route(&world, &Query::new([0.5, 0.0, 1.0], [11.5, 0.0, 1.0]));
    assert_eq!(picture.at(5.0, 1.0), picture.swatch("route by a link"));
    assert_ne!(picture.at(5.3, 4.7), picture.at(5.3, 6.7));
}

#[test]
fn closed_lanes_are_drawn_whatever_closes_them() {
    let places = [[0.0, 0.0], [10.0, 0.0], [10.0, 6.0], [0.0, 6.0]];
    let mut world =
        graph(&["a", "b", "c", "d"], &places, &[[0, 1], [1, 0], [1, 2], [2, 3], [3, 0]]);
    let spill = Shape::Edge { from: "a".into(), to: "b".into(), one_way: false };
    let post = Shape::Cylinder { center: [5.0, 0.0, 6.0], radius: 0.3, height: 2.0 };
    world.put_obstacle("spill", spill).unwrap();
    world.put_obstacle("post", post).unwrap();
    let picture = Picture::of(&world);
    let closed = picture.swatch("closed lane");
    assert_eq!([picture.at(2.0, 0.0), picture.at(2.0, 6.0)], [closed; 2]);
    assert_ne!(picture.at(10.0, 1.5), closed);
}
