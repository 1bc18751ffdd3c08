//! Polyanya's `.mesh`, versions 2 and 3: flat polygons that name their neighbours.
//!
//! Version 2 counts from 0, lists only walkable polygons, and has -1 for a wall. Version 3 counts
//! from 1, lists obstacles too, and negates a neighbour that lies across a closed edge. In both,
//! neighbour i lies across the edge that ends at corner i.

use std::ops::RangeInclusive;

use wayfold::limits::{MAX_POLYGON_CORNERS, MAX_TRIANGLES, MAX_VERTICES};
use wayfold::{Point, PolygonMesh, Side, SourcePolygon};

use crate::error::{Fault, quoted};
use crate::text::{self, Coordinates, Line};

pub(crate) fn is_telling(line: &str) -> bool {
    let (keyword, rest) = text::first_word(line);
    keyword.eq_ignore_ascii_case("mesh") && rest.split_whitespace().all(text::is_number)
}

pub(crate) fn read(text: &str) -> Result<PolygonMesh, Fault> {
    let words = text::lines(text)
        .skip_while(|(_, line)| !is_telling(line))
        .filter(|(_, line)| !text::is_comment(line))
        .flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)));
    let mut words = Words { words: words.skip(1), line: 1, coordinates: Coordinates::default() };
    let header = words.header()?;
    let vertices = (0..header.vertices).map(|_| words.vertex(&header)).collect::<Result<_, _>>()?;
    let polygons: Vec<_> =
        (0..header.polygons).map(|_| words.polygon(&header)).collect::<Result<_, _>>()?;
    if let Some((line, word)) = words.words.next() {
        let (count, word) = (header.polygons, quoted(word));
        let cause = format!("the header's {count} polygons have ended, but {word} follows them");
        return Err(Fault::at(line, cause));
    }
    Ok(PolygonMesh::new(vertices, walkable(&polygons, &header)?))
}

struct Header {
    version: i64,
    vertices: i64,
    polygons: i64,
}

impl Header {
    /// The number of the first vertex, and of the first polygon.
    fn first(&self) -> i64 {
        self.version - 2
    }
}

/// A polygon as the file lists it, but counting from 0.
struct Listed {
    line: usize,
    is_walkable: bool,
    /// Each corner, with the polygon across the edge to the next if that edge is open.
    corners: Vec<(u32, Option<usize>)>,
}

impl Listed {
    /// The vertices of each edge, in rising order, with the polygon across it.
    fn edges(&self) -> impl Iterator<Item = ([u32; 2], Option<usize>)> {
        let ends = self.corners.iter().cycle().skip(1);
        let edges = self.corners.iter().zip(ends);
        edges.map(|(&(a, across), &(b, _))| ([a.min(b), a.max(b)], across))
    }
}

struct Words<I> {
    words: I,
    /// The line of the last word.
    line: usize,
    coordinates: Coordinates,
}

impl<'a, I: Iterator<Item = Line<'a>>> Words<I> {
    fn header(&mut self) -> Result<Header, Fault> {
        Ok(Header {
            version: self.whole("the version", 2..=3)?,
            vertices: self.whole("the number of vertices", 3..=MAX_VERTICES as i64)?,
            polygons: self.whole("the number of polygons", 1..=MAX_TRIANGLES as i64)?,
        })
    }

    fn vertex(&mut self, header: &Header) -> Result<Point, Fault> {
        let point = [self.coordinate()?, 0.0, self.coordinate()?];
        if header.version == 2 {
            for _ in 0..self.whole("a vertex's number of polygons", 0..=i64::from(u32::MAX))? {
                self.whole("a vertex's polygon", -1..=header.polygons - 1)?;
            }
        }
        Ok(point)
    }

    fn polygon(&mut self, header: &Header) -> Result<Listed, Fault> {
        let first = header.first();
        let is_walkable =
            header.version == 2 || self.whole("a polygon's walkable flag", 0..=1)? == 1;
        let count = self.whole("a polygon's number of corners", 3..=MAX_POLYGON_CORNERS as i64)?;
        let line = self.line;
        let mut corners = Vec::with_capacity(count as usize);
        for _ in 0..count {
            let vertex = self.whole("a polygon's vertex", first..=header.vertices - 1 + first)?;
            corners.push(((vertex - first) as u32, None));
        }
        let lowest = if header.version == 2 { -1 } else { -header.polygons };
        for edge_end in 0..count {
            let across =
                self.whole("a polygon's neighbour", lowest..=header.polygons - 1 + first)?;
            corners[((edge_end + count - 1) % count) as usize].1 = (across - first).try_into().ok();
        }
        Ok(Listed { line, is_walkable, corners })
    }

    fn coordinate(&mut self) -> Result<f64, Fault> {
        let word = self.next("a vertex's coordinate")?;
        self.coordinates.read(word, self.line)
    }

    fn whole(&mut self, what: &str, range: RangeInclusive<i64>) -> Result<i64, Fault> {
        let word = self.next(what)?;
        let number = text::whole_number(word, what, self.line)?;
        if range.contains(&number) {
            return Ok(number);
        }
        let (least, most) = range.into_inner();
        Err(Fault::at(self.line, format!("{what} is {number}, but must be from {least} to {most}")))
    }

    fn next(&mut self, what: &str) -> Result<&'a str, Fault> {
        let (line, word) = self.words.next().ok_or_else(|| {
            Fault::at(self.line, format!("the file is cut short: {what} should follow"))
        })?;
        self.line = line;
        Ok(word)
    }
}

/// The walkable polygons, numbered afresh. An edge is open only if both its sides say so.
fn walkable(listed: &[Listed], header: &Header) -> Result<Vec<SourcePolygon>, Fault> {
    let mut new_numbers = vec![None; listed.len()];
    let kept = || listed.iter().enumerate().filter(|(_, polygon)| polygon.is_walkable);
    for (new_number, (number, _)) in (0..).zip(kept()) {
        new_numbers[number] = Some(new_number);
    }
    let side = |number: usize, edge: [u32; 2], across: Option<usize>| {
        let Some((other, new_number)) = across.and_then(|other| Some((other, new_numbers[other]?)))
        else {
            return Ok(Side::Wall);
        };
        match listed[other].edges().find(|(vertices, _)| *vertices == edge) {
            Some((_, Some(back))) if back == number && other != number => {
                Ok(Side::Neighbour(new_number))
            }
            Some((_, None)) if header.version == 3 => Ok(Side::Wall),
            _ => Err(disagreement(listed, [number, other], edge, header.first())),
        }
    };
    let polygons = kept().map(|(number, polygon)| {
        let corners = polygon.corners.iter().zip(polygon.edges());
        let corners =
            corners.map(|(corner, (edge, across))| Ok((corner.0, side(number, edge, across)?)));
        corners.collect::<Result<_, _>>().map(SourcePolygon::new)
    });
    polygons.collect()
}

fn disagreement(listed: &[Listed], polygons: [usize; 2], edge: [u32; 2], first: i64) -> Fault {
    let [line, other_line] = polygons.map(|polygon| listed[polygon].line);
    let [number, other] = polygons.map(|polygon| polygon as i64 + first);
    let [a, b] = edge.map(|vertex| i64::from(vertex) + first);
    let cause = format!(
        "polygon {number} has polygon {other} across the edge between vertices {a} and {b}, but \
         that one (line {other_line}) does not say the same"
    );
    Fault::at(line, cause)
}
