//! Makes a map of the Unity package's export: its links and obstacles are placed, and stray islands
//! dropped.

use std::slice::from_mut;

use wayfold::{IslandChoice, Link, Map, Obstacle, Place, Shape, Up, World};
use wayfold_bake::NamedOption;

use super::{in_metres, place, place_triangles, refuse};
use crate::LoadOptions;
use crate::error::{Fault, counted};
use crate::notes::Notes;
use crate::read::unity_export::Export;

pub(super) fn map(export: Export, options: &LoadOptions, notes: &mut Notes) -> Result<Map, Fault> {
    refuse(&[(options.up == Some(Up::Z), NamedOption::up(Up::Z))], "Y is always up in Unity")?;
    let Export { mut triangles, settings, areas, links, unread_links, obstacles, mut keep } =
        export;
    place_triangles(&mut triangles, options);
    triangles.detail.values_mut().for_each(|detail| place(detail.as_flattened_mut(), options));
    let map = Map::from_triangles(&triangles, &options.over(in_metres(settings, options)))?;

    if unread_links > 0 {
        let links = counted(unread_links, "link");
        notes.push(format!(
            "left out {links} that Unity generated, but the exporter could not read"
        ));
    }
    let links = links.into_iter().map(|(id, link)| (id, place_link(link, options)));
    let links = Vec::from_iter(links.filter(|(id, link)| lands(&map, id, link, notes)));
    let mut map = map.with_areas(areas)?.with_links(links)?;

    place(keep.as_mut_slice(), options);
    if let Some(point) = keep {
        map = map
            .keep_island(IslandChoice::At(point))
            .map_err(|error| Fault::new(format!("\"keep_island\" marks no island: {error}")))?;
        let dropped = map.navmesh().map_or(0, |navmesh| navmesh.repairs().dropped_islands);
        if dropped > 0 {
            let islands = counted(dropped, "island");
            notes.push(format!(
                "dropped {islands} that no link joins to the one marked \"keep_island\""
            ));
        }
    }
    let obstacles = obstacles.into_iter().map(|(id, it)| (id, place_obstacle(it, options)));
    Ok(map.with_obstacles(obstacles)?)
}

/// Unity lets a link hang in the air, unused. Here it is left out with a note.
fn lands(map: &Map, id: &str, link: &Link, notes: &mut Notes) -> bool {
    let placed = World::new(map.clone()).put_link(id, link.clone());
    placed.map_err(|error| notes.push(format!("left out a link: {error}"))).is_ok()
}

fn place_link(mut link: Link, options: &LoadOptions) -> Link {
    let scale = options.scale.unwrap_or(1.0);
    for end in [&mut link.from, &mut link.to] {
        if let Place::Point(point) = end {
            place(from_mut(point), options);
        }
    }
    (link.cost, link.width) = (link.cost.map(|cost| cost * scale), link.width * scale);
    link
}

fn place_obstacle(mut shape: Shape, options: &LoadOptions) -> Obstacle {
    let scale = options.scale.unwrap_or(1.0);
    let sign = if options.mirror_x { -1.0 } else { 1.0 };
    match &mut shape {
        Shape::Box { center, size, yaw } => {
            place(from_mut(center), options);
            (*size, *yaw) = (size.map(|side| side * scale), *yaw * sign);
        }
        Shape::Cylinder { center, radius, height } => {
            place(from_mut(center), options);
            (*radius, *height) = (*radius * scale, *height * scale);
        }
        Shape::Polygon { points, bottom, top } => {
            points.iter_mut().for_each(|[x, z]| (*x, *z) = (*x * scale * sign, *z * scale));
            (*bottom, *top) = (*bottom * scale, *top * scale);
        }
        _ => {}
    }
    shape.into()
}
