//! What a file holds beside its map: the areas' defaults and the links.

use std::collections::BTreeMap;

use super::{Reader, Writer};
use crate::{Area, Error, Link, Map, Place};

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
}

pub(super) fn read(map: Map, input: &mut Reader) -> Result<Map, Error> {
    let areas = input.list(14, |input| {
        let (number, name, [cost]) = (input.u8()?, input.text()?, input.f64s()?);
        Ok((number, Area { name, cost, excluded: input.u8()? != 0 }))
    })?;
    let links = input.list(23, |input| Ok((input.text()?, read_link(input)?)))?;
    let whole = map.with_areas(BTreeMap::from_iter(areas)).and_then(|map| map.with_links(links));
    whole.map_err(Error::damaged)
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
    })
}
