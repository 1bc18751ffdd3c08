//! Shapes as PNG, with text from the outlines of the embedded font.

use tiny_skia::{
    FillRule, IntSize, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint,
    StrokeDash, Transform,
};

use crate::Error;
use crate::shapes::{Anchor, Drawing, Image, Line, Position, Shape};
use crate::style::{Colour, Stroke};
use crate::text::Font;

pub(super) fn png(drawing: &Drawing) -> Result<Vec<u8>, Error> {
    let [width, height] = drawing.pixels;
    let failed = |cause: &str| Error::new(format!("no {width} by {height} PNG was made: {cause}"));
    let pixmap = Pixmap::new(width, height).ok_or_else(|| failed("that is not a usable size"))?;
    let zoom = drawing.zoom as f32;
    let mut canvas = Canvas { pixmap, transform: Transform::from_scale(zoom, zoom) };
    for shape in &drawing.shapes {
        canvas.shape(shape);
    }
    canvas.pixmap.encode_png().map_err(|error| failed(&error.to_string()))
}

/// An image on its own, as a PNG file.
pub(super) fn image_file(image: &Image) -> Option<Vec<u8>> {
    pixmap(image)?.encode_png().ok()
}

fn pixmap(image: &Image) -> Option<Pixmap> {
    let bytes = image.pixels.iter().flat_map(|colour| colour.0).collect();
    Pixmap::from_vec(bytes, IntSize::from_wh(image.size[0], image.size[1])?)
}

struct Canvas {
    pixmap: Pixmap,
    transform: Transform,
}

impl Canvas {
    fn shape(&mut self, shape: &Shape) {
        let (path, fill, stroke) = match shape {
            Shape::Path { lines, fill, stroke } => (path(lines), *fill, *stroke),
            Shape::Disc { centre: [x, y], radius, fill, stroke } => {
                (PathBuilder::from_circle(*x as f32, *y as f32, *radius as f32), *fill, *stroke)
            }
            Shape::Image(image) => return self.image(image),
            Shape::Text { at, text, font, colour, anchor } => {
                (lettering(*at, text, *font, *anchor), Some(*colour), None)
            }
        };
        let Some(path) = path else { return };
        if let Some(fill) = fill {
            self.pixmap.fill_path(&path, &paint(fill), FillRule::Winding, self.transform, None);
        }
        if let Some(stroke) = stroke {
            let paint = paint(stroke.colour);
            self.pixmap.stroke_path(&path, &paint, &pen(stroke), self.transform, None);
        }
    }

    fn image(&mut self, image: &Image) {
        let Some(pixels) = pixmap(image) else { return };
        let [a, b, c, d, x, y] = image.matrix().map(|value| value as f32);
        let transform = self.transform.pre_concat(Transform::from_row(a, b, c, d, x, y));
        self.pixmap.draw_pixmap(0, 0, pixels.as_ref(), &PixmapPaint::default(), transform, None);
    }
}

fn paint(colour: Colour) -> Paint<'static> {
    let [red, green, blue, opacity] = colour.0;
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

fn pen(stroke: Stroke) -> tiny_skia::Stroke {
    let dashes = |[dash, gap]: [f64; 2]| StrokeDash::new(vec![dash as f32, gap as f32], 0.0);
    tiny_skia::Stroke {
        width: stroke.width as f32,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        dash: stroke.dashes.and_then(dashes),
        ..tiny_skia::Stroke::default()
    }
}

fn path(lines: &[Line]) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for line in lines {
        let (corners, closed) = super::corners(line);
        for (index, corner) in corners.iter().enumerate() {
            let step = if index == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
            step(&mut builder, corner[0] as f32, corner[1] as f32);
        }
        if closed {
            builder.close();
        }
    }
    builder.finish()
}

fn lettering(at: Position, text: &str, font: Font, anchor: Anchor) -> Option<Path> {
    let before = match anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => font.width(text) / 2.0,
        Anchor::End => font.width(text),
    };
    let mut glyphs = Glyphs {
        builder: PathBuilder::new(),
        origin: [(at[0] - before) as f32, at[1] as f32],
        scale: font.scale() as f32,
    };
    for character in text.chars() {
        let (glyph, width) = font.glyph(character);
        font.face().outline_glyph(glyph, &mut glyphs);
        glyphs.origin[0] += width as f32;
    }
    glyphs.builder.finish()
}

/// Gathers the outlines of glyphs into one path.
struct Glyphs {
    builder: PathBuilder,
    origin: [f32; 2],
    scale: f32,
}

impl Glyphs {
    fn place(&self, x: f32, y: f32) -> [f32; 2] {
        [self.origin[0] + x * self.scale, self.origin[1] - y * self.scale]
    }
}

impl ttf_parser::OutlineBuilder for Glyphs {
    fn move_to(&mut self, x: f32, y: f32) {
        let [x, y] = self.place(x, y);
        self.builder.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let [x, y] = self.place(x, y);
        self.builder.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ([x1, y1], [x, y]) = (self.place(x1, y1), self.place(x, y));
        self.builder.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ([x1, y1], [x2, y2]) = (self.place(x1, y1), self.place(x2, y2));
        let [x, y] = self.place(x, y);
        self.builder.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.builder.close();
    }
}
