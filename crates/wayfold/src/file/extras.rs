//! What a file holds beside its map: the areas' defaults, the links and the obstacles.

use std::collections::BTreeMap;

use super::{Reader, Writer};
use crate::{Area, Error, Link, Map, Obstacle, Place, Shape};

pub(super) fn write(map: &Map, out: &mut Writer) {
    out.list(map.areas(), |out, (&number, area)| {
        out.u8(number);
        out.text(&area.name);
        out.f64s([area.cost]);
        out.u8(area.excluded.into());
    });
    out.list(map.links(), |out, (id, link)| {
        out.text(id);
        write_link(link, out);
    });
    out.list(map.obstacles(), |out, (id, obstacle)| {
        out.text(id);
        write_obstacle(obstacle, out);
    });
}

pub(super) fn read(map: Map, input: &mut Reader) -> Result<Map, Error> {
    let areas = input.list(14, |input| {
        let (number, name, [cost]) = (input.u8()?, input.text()?, input.f64s()?);
        Ok((number, Area { name, cost, excluded: input.u8()? != 0 }))
    })?;
    let links = input.list(23, |input| Ok((input.text()?, read_link(input)?)))?;
    let obstacles = if input.version >= 2 {
        input.list(13, |input| Ok((input.text()?, read_obstacle(input)?)))?
    } else {
        Vec::new()
    };
    let whole =
        || map.with_areas(BTreeMap::from_iter(areas))?.with_links(links)?.with_obstacles(obstacles);
    whole().map_err(Error::damaged)
}

pub(crate) fn write_link(link: &Link, out: &mut Writer) {
    for end in [&link.from, &link.to] {
        out.u8(matches!(end, Place::Node(_)).into());
        match end {
            Place::Point(point) => out.f64s(*point),
            Place::Node(id) => out.text(id),
        }
    }
    out.list(link.cost, |out, cost| out.f64s([cost]));
    out.u8(link.bidirectional.into());
    out.list(link.area, Writer::u8);
    out.f64s([link.width]);
}

fn read_link(input: &mut Reader) -> Result<Link, Error> {
    let mut end = || match input.u8()? {
        0 => input.coordinates().map(Place::Point),
        _ => input.text().map(Place::Node),
    };
    Ok(Link {
        from: end()?,
        to: end()?,
        cost: input.list(8, Reader::f64s)?.first().map(|&[cost]| cost),
        bidirectional: input.u8()? != 0,
        area: input.list(1, Reader::u8)?.first().copied(),
        width: if input.version >= 2 { input.f64s::<1>()?[0] } else { 0.0 },
    })
}

pub(crate) fn write_obstacle(obstacle: &Obstacle, out: &mut Writer) {
    out.list(obstacle.area, Writer::u8);
    match &obstacle.shape {
        Shape::Box { center, size, yaw } => {
            out.u8(b'B');
            [*center, *size].into_iter().for_each(|vector| out.f64s(vector));
            out.f64s([*yaw]);
        }
        Shape::Cylinder { center, radius, height } => {
            out.u8(b'C');
            out.f64s(*center);
            out.f64s([*radius, *height]);
        }
        Shape::Polygon { points, bottom, top } => {
            out.u8(b'P');
            out.list(points, |out, point| out.f64s(*point));
            out.f64s([*bottom, *top]);
        }
        Shape::Edge { from, to, one_way } => {
            out.u8(if *one_way { b'e' } else { b'E' });
            [from, to].into_iter().for_each(|id| out.text(id));
        }
        Shape::Node(id) => {
            out.u8(b'N');
            out.text(id);
        }
    }
}

fn read_obstacle(input: &mut Reader) -> Result<Obstacle, Error> {
    let area = input.list(1, Reader::u8)?.first().copied();
    let shape = match input.u8()? {
        b'B' => {
            let (center, size, [yaw]) = (input.f64s()?, input.f64s()?, input.f64s()?);
            Shape::Box { center, size, yaw }
        }
        b'C' => {
            let (center, [radius, height]) = (input.f64s()?, input.f64s()?);
            Shape::Cylinder { center, radius, height }
        }
        b'P' => {
            let (points, [bottom, top]) = (input.list(16, Reader::f64s)?, input.f64s()?);
            Shape::Polygon { points, bottom, top }
        }
        kind @ (b'E' | b'e') => {
            Shape::Edge { from: input.text()?, to: input.text()?, one_way: kind == b'e' }
        }
        b'N' => Shape::Node(input.text()?),
        _ => return Err(Error::damaged("an obstacle has no known shape")),
    };
    Ok(Obstacle { shape, area })
}
