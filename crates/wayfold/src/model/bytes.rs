//! Links and obstacles as bytes, for files and digests.

use crate::base::codec::{Reader, Writer};
use crate::{Clearance, Error, Link, LinkKind, Obstacle, Place, Shape};

/// The flags of a link. With the second, its kind and its clearances follow its width.
const BIDIRECTIONAL: u8 = 1;
const HAS_FLIGHT: u8 = 2;

pub(crate) fn write_link(link: &Link, out: &mut Writer) {
    for end in [&link.from, &link.to] {
        out.u8(matches!(end, Place::Node(_)).into());
        match end {
            Place::Point(point) => out.f64s(*point),
            Place::Node(id) => out.text(id),
        }
    }
    out.list(link.cost, |out, cost| out.f64s([cost]));
    let has_flight = link.kind.is_some() || !link.clearances.is_empty();
    out.u8(u8::from(link.bidirectional) * BIDIRECTIONAL + u8::from(has_flight) * HAS_FLIGHT);
    out.list(link.area, Writer::u8);
    out.f64s([link.width]);
    if has_flight {
        out.u8(link.kind.map_or(0, |kind| kind as u8 + 1));
        out.list(&link.clearances, |out, it| {
            out.f64s([it.radius, it.height]);
            out.f64s(it.between);
        });
    }
}

pub(crate) fn read_link(input: &mut Reader) -> Result<Link, Error> {
    let mut end = || match input.u8()? {
        0 => input.coordinates().map(Place::Point),
        _ => input.text().map(Place::Node),
    };
    let mut link = Link::new(end()?, end()?);
    link.cost = input.list(8, Reader::f64s)?.first().map(|&[cost]| cost);
    let flags = input.u8()?;
    link.bidirectional = flags & BIDIRECTIONAL != 0;
    link.area = input.list(1, Reader::u8)?.first().copied();
    if input.version >= 2 {
        [link.width] = input.f64s()?;
    }
    if flags & HAS_FLIGHT != 0 {
        link.kind = match input.u8()? {
            0 => None,
            1 => Some(LinkKind::Drop),
            2 => Some(LinkKind::Jump),
            _ => return Err(Error::damaged("a link has no known kind")),
        };
        link.clearances = input.list(32, |input| {
            let [radius, height] = input.f64s()?;
            Ok(Clearance { radius, height, between: input.f64s()? })
        })?;
    }
    Ok(link)
}

pub(crate) fn write_obstacle(obstacle: &Obstacle, out: &mut Writer) {
    out.list(obstacle.area, Writer::u8);
    if obstacle.marks_lane() {
        out.u8(b'L');
        [obstacle.cost, obstacle.speed]
            .into_iter()
            .for_each(|it| out.list(it, |out, it| out.f64s([it])));
    }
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
    let (mut kind, mut marks) = (input.u8()?, [None; 2]);
    if kind == b'L' {
        for mark in &mut marks {
            *mark = input.list(8, Reader::f64s)?.first().map(|&[value]| value);
        }
        kind = input.u8()?;
    }
    let shape = match kind {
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
        b'E' | b'e' => {
            Shape::Edge { from: input.text()?, to: input.text()?, one_way: kind == b'e' }
        }
        b'N' => Shape::Node(input.text()?),
        _ => return Err(Error::damaged("an obstacle has no known shape")),
    };
    Ok(Obstacle { shape, area, cost: marks[0], speed: marks[1] })
}
