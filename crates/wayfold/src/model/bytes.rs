//! Links and obstacles as bytes, for files and digests.

use crate::base::codec::{Reader, Writer};
use crate::{Error, Link, Obstacle, Place, Shape};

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

pub(crate) fn read_link(input: &mut Reader) -> Result<Link, Error> {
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

pub(crate) fn read_obstacle(input: &mut Reader) -> Result<Obstacle, Error> {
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
