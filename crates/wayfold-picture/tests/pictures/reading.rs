//! Reading a picture back: places from the SVG's coordinates, and their colours from the PNG.

use tiny_skia::Pixmap;
use wayfold::{Query, Searcher, World};
use wayfold_picture::{ImageFormat, PictureOptions, draw};

pub type Rgb = [u8; 3];

pub const VOID: Rgb = [0xf7, 0xf8, 0xfa];
pub const GHOST: Rgb = [0xe6, 0xe8, 0xec];
pub const ROUTE: Rgb = [0x17, 0x46, 0xc8];
pub const FAULT: Rgb = [0xd4, 0x1f, 0x2f];

pub struct Picture {
    pub svg: String,
    pub pixels: Pixmap,
    pub texts: Vec<String>,
    /// For each plan axis, the numbers printed along it and the pixels that they are at.
    ticks: [Vec<(f64, f64)>; 2],
}

pub fn options(change: impl FnOnce(&mut PictureOptions)) -> PictureOptions {
    let mut options = PictureOptions::default();
    options.size = Some(1000);
    change(&mut options);
    options
}

impl Picture {
    pub fn of(world: &World) -> Self {
        Self::new(world, None, &options(|_| {}))
    }

    pub fn of_route(world: &World, query: &Query) -> Self {
        Self::new(world, Some(query), &options(|_| {}))
    }

    pub fn new(world: &World, query: Option<&Query>, options: &PictureOptions) -> Self {
        let route = query.map(|query| Searcher::new().find_path(world, query).unwrap());
        Self::read(|format| draw(world, query.zip(route.as_ref()), options, format).unwrap())
    }

    /// The picture whose file, in each format, `bytes` gives.
    pub fn read(bytes: impl Fn(ImageFormat) -> Vec<u8>) -> Self {
        let pixels = Pixmap::decode_png(&bytes(ImageFormat::Png)).unwrap();
        let svg = String::from_utf8(bytes(ImageFormat::Svg)).unwrap();

        let document = roxmltree::Document::parse(&svg).unwrap();
        let view_box = document.root_element().attribute("viewBox").unwrap();
        let units: f64 = view_box.split(' ').nth(2).unwrap().parse().unwrap();
        let zoom = f64::from(pixels.width()) / units;
        let (mut texts, mut ticks) = (Vec::new(), [Vec::new(), Vec::new()]);
        for node in document.descendants().filter(|node| node.has_tag_name("text")) {
            let text = node.text().unwrap();
            let number = |name| node.attribute(name).unwrap().parse::<f64>().unwrap();
            match (text.parse(), node.attribute("text-anchor")) {
                (Ok(value), Some("middle")) => ticks[0].push((value, number("x") * zoom)),
                (Ok(value), Some("end")) => {
                    ticks[1].push((value, (number("y") - 0.35 * number("font-size")) * zoom));
                }
                _ => texts.push(text.to_owned()),
            }
        }
        Self { svg, pixels, texts, ticks }
    }

    pub fn pixels_a_metre(&self) -> f64 {
        let [(first, left), .., (last, right)] = self.ticks[0][..] else { panic!("too few ticks") };
        (right - left) / (last - first)
    }

    /// The colour at a place in the plan axes.
    pub fn at(&self, first: f64, second: f64) -> Rgb {
        let [(left, x), (low, y)] = [self.ticks[0][0], self.ticks[1][0]];
        let scale = self.pixels_a_metre();
        let [x, y] = [x + (first - left) * scale, y - (second - low) * scale];
        let pixel = self.pixels.pixel(x as u32, y as u32).unwrap();
        [pixel.red(), pixel.green(), pixel.blue()]
    }

    /// The colours from one value of the first axis to another.
    pub fn along(&self, [from, to]: [f64; 2], second: f64) -> Vec<Rgb> {
        (0..400).map(|step| self.at(from + (to - from) * f64::from(step) / 400.0, second)).collect()
    }

    /// The colour of the swatch that the legend gives `label`.
    pub fn swatch(&self, label: &str) -> Rgb {
        let document = roxmltree::Document::parse(&self.svg).unwrap();
        let text =
            document.descendants().find(|node| node.is_element() && node.text() == Some(label));
        let swatch = text.expect(label).prev_sibling_element().unwrap();
        let code = swatch.attribute("fill").or(swatch.attribute("stroke")).unwrap();
        [1, 3, 5].map(|start| u8::from_str_radix(&code[start..start + 2], 16).unwrap())
    }

    /// How many pixels have this colour.
    pub fn count(&self, colour: Rgb) -> usize {
        self.pixels.data().chunks(4).filter(|pixel| pixel[..3] == colour).count()
    }

    pub fn says(&self, text: &str) -> bool {
        self.texts.iter().any(|line| line == text)
    }
}

pub fn brightness(colour: Rgb) -> u32 {
    colour.into_iter().map(u32::from).sum()
}
