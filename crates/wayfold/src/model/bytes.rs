//! Links, obstacles and areas as bytes, for files and digests.

use std::collections::BTreeMap;

use crate::base::codec::{Reader, Writer};
use crate::{Area, Clearance, Error, Link, LinkKind, Obstacle, Place, Shape};

/// The flags of a link. With the second, its kind and its clearances follow its width, and with the third its
/// duration and its capacity come last.
const BIDIRECTIONAL: u8 = 1;
const HAS_FLIGHT: u8 = 2;
const HAS_TIMING: u8 = 4;
const MANUAL: u8 = 8;

/// The flags of an area. With the second, its speed follows.
const EXCLUDED: u8 = 1;
const HAS_SPEED: u8 = 2;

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
    let has_timing = link.duration.is_some() || link.capacity.is_some();
    out.u8(u8::from(link.bidirectional) * BIDIRECTIONAL
        + u8::from(has_flight) * HAS_FLIGHT
        + u8::from(has_timing) * HAS_TIMING
        + u8::from(link.manual) * MANUAL);
    out.list(link.area, Writer::u8);
    out.f64s([link.width]);
    if has_flight {
        out.u8(link.kind.map_or(0, |kind| kind as u8 + 1));
        out.list(&link.clearances, |out, it| {
            out.f64s([it.radius, it.height]);
            out.f64s(it.between);
        });
    }
    if has_timing {
        out.list(link.duration, |out, it| out.f64s([it]));
        out.list(link.capacity, |out, it| out.u32s([it]));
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
    link.manual = flags & MANUAL != 0;
    if flags & HAS_TIMING != 0 {
        link.duration = input.list(8, Reader::f64s)?.first().map(|&[seconds]| seconds);
        link.capacity = input.list(4, Reader::u32s)?.first().map(|&[count]| count);
    }
    Ok(link)
}

pub(crate) fn write_obstacle(obstacle: &Obstacle, out: &mut Writer) {
    out.list(obstacle.area, Writer::u8);
    if !obstacle.enabled {
        out.u8(b'D');
    }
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
    let enabled = kind != b'D';
    if !enabled {
        kind = input.u8()?;
    }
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
    Ok(Obstacle { shape, area, cost: marks[0], speed: marks[1], enabled })
}

pub(crate) fn write_areas(areas: &BTreeMap<u8, Area>, out: &mut Writer) {
    out.list(areas, |out, (&number, area)| {
        out.u8(number);
        out.text(&area.name);
        out.f64s([area.cost]);
        out.u8(u8::from(area.excluded) * EXCLUDED + u8::from(area.speed != 1.0) * HAS_SPEED);
        if area.speed != 1.0 {
            out.f64s([area.speed]);
        }
    });
}

pub(crate) fn read_areas(input: &mut Reader) -> Result<BTreeMap<u8, Area>, Error> {
    let mut areas = BTreeMap::new();
    input.list(14, |input| {
        let (number, name, [cost], flags) =
            (input.u8()?, input.text()?, input.f64s()?, input.u8()?);
        let [speed] = if flags & HAS_SPEED != 0 { input.f64s()? } else { [1.0] };
        areas.insert(number, Area { name, cost, excluded: flags & EXCLUDED != 0, speed });
        Ok(())
    })?;
    Ok(areas)
}
