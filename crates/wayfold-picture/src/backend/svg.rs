//! Shapes as SVG. Text stays text, so that it can be selected and searched.

use std::fmt::{self, Display, Formatter, Write};

use base64::display::Base64Display;
use base64::prelude::BASE64_STANDARD;

use crate::Error;
use crate::shapes::{Anchor, Drawing, Image, Line, Shape};
use crate::style::{Colour, Stroke};

/// Text is laid out for the first. Verdana is as wide, and others are narrower.
const FONTS: &str = "'DejaVu Sans',Verdana,sans-serif";
/// The attribute keeps an image's pixels sharp in editors, and the style does in browsers.
const SHARP: &str = r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;

pub(super) fn svg(drawing: &Drawing) -> Result<Vec<u8>, Error> {
    let mut text = String::new();
    write!(text, "{}", fmt::from_fn(|f| document(drawing, f)))
        .map_err(|_| Error::new("the image of the cells could not be encoded".to_owned()))?;
    Ok(text.into_bytes())
}

fn document(drawing: &Drawing, f: &mut Formatter<'_>) -> fmt::Result {
    let [width, height] = drawing.pixels;
    let [across, down] = drawing.pixels.map(|side| number(f64::from(side) / drawing.zoom));
    writeln!(
        f,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {across} {down}\" font-family=\"{FONTS}\" fill=\"none\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\" text-rendering=\"geometricPrecision\">"
    )?;
    if !drawing.title.is_empty() {
        writeln!(f, "<title>{}</title>", escaped(&drawing.title))?;
    }
    drawing.shapes.iter().try_for_each(|shape| element(shape, f))?;
    writeln!(f, "</svg>")
}

fn element(shape: &Shape, f: &mut Formatter<'_>) -> fmt::Result {
    match shape {
        Shape::Path { lines, .. } if lines.is_empty() => Ok(()),
        Shape::Path { lines, fill, stroke } => {
            writeln!(f, "<path{} d=\"{}\"/>", paint(*fill, *stroke), path_data(lines))
        }
        Shape::Disc { centre, radius, fill, stroke } => {
            let [x, y, radius] = [centre[0], centre[1], *radius].map(number);
            writeln!(f, "<circle{} cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"/>", paint(*fill, *stroke))
        }
        Shape::Image(image) => embedded(image, f),
        Shape::Text { at, text, font, colour, anchor } => {
            let [x, y, size] = [at[0], at[1], font.size].map(number);
            let weight = if font.bold { " font-weight=\"bold\"" } else { "" };
            let anchor = match anchor {
                Anchor::Start => "",
                Anchor::Middle => " text-anchor=\"middle\"",
                Anchor::End => " text-anchor=\"end\"",
            };
            writeln!(
                f,
                "<text{} x=\"{x}\" y=\"{y}\" font-size=\"{size}\"{weight}{anchor}>{}</text>",
                paint(Some(*colour), None),
                escaped(text)
            )
        }
    }
}

fn embedded(image: &Image, f: &mut Formatter<'_>) -> fmt::Result {
    let file = super::png::image_file(image).ok_or(fmt::Error)?;
    let ([width, height], [a, b, c, d, x, y]) = (image.size, image.matrix());
    writeln!(
        f,
        "<image width=\"{width}\" height=\"{height}\" transform=\"matrix({a} {b} {c} {d} {x} {y})\"{} \
         href=\"data:image/png;base64,{}\"/>",
        if image.is_fine { "" } else { SHARP },
        Base64Display::new(&file, &BASE64_STANDARD)
    )
}

fn path_data(lines: &[Line]) -> impl Display {
    fmt::from_fn(move |f| {
        for line in lines {
            let (corners, closed) = super::corners(line);
            for (index, [x, y]) in corners.iter().enumerate() {
                write!(f, "{}{},{}", if index == 0 { 'M' } else { ' ' }, number(*x), number(*y))?;
            }
            f.write_str(if closed { "Z" } else { "" })?;
        }
        Ok(())
    })
}

fn paint(fill: Option<Colour>, stroke: Option<Stroke>) -> impl Display {
    fmt::from_fn(move |f| {
        if let Some(fill) = fill {
            colour("fill", fill, f)?;
        }
        let Some(stroke) = stroke else { return Ok(()) };
        colour("stroke", stroke.colour, f)?;
        write!(f, " stroke-width=\"{}\"", number(stroke.width))?;
        match stroke.dashes {
            Some([dash, gap]) => write!(f, " stroke-dasharray=\"{dash} {gap}\""),
            None => Ok(()),
        }
    })
}

fn colour(attribute: &str, colour: Colour, f: &mut Formatter<'_>) -> fmt::Result {
    let [red, green, blue, opacity] = colour.0;
    write!(f, " {attribute}=\"#{red:02x}{green:02x}{blue:02x}\"")?;
    match opacity {
        255 => Ok(()),
        _ => write!(f, " {attribute}-opacity=\"{}\"", number(f64::from(opacity) / 255.0)),
    }
}

/// Hundredths of a unit leave room to zoom in fifty times.
fn number(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

fn escaped(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            other => f.write_char(other),
        })
    })
}
