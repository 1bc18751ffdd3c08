//! The values of flags, in the forms that people type and paste.

use std::ffi::OsString;

use wayfold::{IslandChoice, Point};

const POINT_FLAGS: [&str; 5] = ["--from", "--to", "--via", "--other-goal", "--keep-island"];

/// Mends `--from 1, 0, 3`, which the shell has cut into three arguments.
pub fn rejoin_points(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let mut index = 0;
    while let Some([flag, words @ ..]) = arguments.get(index..index + 4) {
        if POINT_FLAGS.iter().any(|name| flag == name) {
            let joined = words.join(" ".as_ref());
            if joined.to_str().and_then(point).is_some() {
                arguments.splice(index + 1..index + 4, [joined]);
            }
        }
        index += 1;
    }
    arguments
}

/// Three numbers, perhaps in brackets, as in `Vector3(1.5f, 0, 3)` or `x: 1,5; y: 0; z: 3`.
pub fn point(text: &str) -> Option<Point> {
    let text = text.trim();
    let inner =
        text.strip_suffix([')', ']', '}']).and_then(|text| text.split_once(['(', '[', '{']));
    let text = inner.map_or(text, |(_, inner)| inner);
    // Commas are decimal marks only if something else parts the numbers.
    coordinates(text.split(';'))
        .or_else(|| coordinates(text.split(',')))
        .or_else(|| coordinates(text.split_whitespace().map(|word| word.trim_end_matches(','))))
}

fn coordinates<'a>(parts: impl Iterator<Item = &'a str>) -> Option<Point> {
    let parts: [&str; 3] = parts.collect::<Vec<_>>().try_into().ok()?;
    let [x, y, z] = [0, 1, 2].map(|axis| coordinate(parts[axis], ["x", "y", "z"][axis]));
    Some([x?, y?, z?])
}

fn coordinate(text: &str, axis: &str) -> Option<f64> {
    let (label, digits) = text.split_once([':', '=']).unwrap_or((axis, text));
    let on_axis = label.trim().trim_matches('"').eq_ignore_ascii_case(axis);
    number(digits.trim().trim_end_matches('f')).ok().filter(|_| on_axis)
}

/// A number, with a decimal point or a decimal comma.
pub fn number(text: &str) -> Result<f64, String> {
    let number = text.trim().replace(',', ".").replace('\u{2212}', "-").parse().ok();
    number.filter(|number: &f64| number.is_finite()).ok_or_else(|| "expected a number".to_owned())
}

/// A length that is not negative.
pub fn distance(text: &str) -> Result<f64, String> {
    let distance = number(text).ok().filter(|distance| *distance >= 0.0);
    distance.ok_or_else(|| "expected a number of metres, 0 or more".to_owned())
}

/// An area's number and its cost, as in `3=10`. The engine judges the cost.
pub fn area_cost(text: &str) -> Result<(u8, f64), String> {
    let parts = text.split_once(['=', ':']);
    let pair = parts.and_then(|(area, cost)| area.trim().parse().ok().zip(number(cost).ok()));
    pair.ok_or_else(|| "expected an area from 0 to 255 and its cost, such as 3=10".to_owned())
}

/// An area's number and its speed, as in `3=0.5`.
pub fn area_speed(text: &str) -> Result<(u8, f64), String> {
    area_cost(text)
        .map_err(|_| "expected an area from 0 to 255 and its speed, such as 3=0.5".to_owned())
}

/// An area's number and its name, as in `3=mud`.
pub fn area_name(text: &str) -> Result<(u8, String), String> {
    let parts = text.split_once(['=', ':']);
    let pair =
        parts.and_then(|(area, name)| Some((area.trim().parse().ok()?, name.trim().to_owned())));
    pair.ok_or_else(|| "expected an area from 0 to 255 and its name, such as 3=mud".to_owned())
}

pub fn island(text: &str) -> Result<IslandChoice, String> {
    if text.eq_ignore_ascii_case("largest") {
        return Ok(IslandChoice::Largest);
    }
    let triangle = text.trim().parse().ok().map(IslandChoice::Triangle);
    triangle.or_else(|| point(text).map(IslandChoice::At)).ok_or_else(|| {
        "expected a point such as 1.5,0,-3, a triangle's number from 0, or `largest`".to_owned()
    })
}

/// A size such as `80MB`. The unit is required: a bare `80` is more likely a slip than 80 bytes.
pub fn bytes(text: &str) -> Result<u64, String> {
    let digits = text.trim().trim_end_matches(char::is_alphabetic);
    let unit = match text.trim()[digits.len()..].to_lowercase().as_str() {
        "b" => Some(1_u32),
        "k" | "kb" => Some(1_000),
        "m" | "mb" => Some(1_000_000),
        "g" | "gb" => Some(1_000_000_000),
        "kib" => Some(1 << 10),
        "mib" => Some(1 << 20),
        "gib" => Some(1 << 30),
        _ => None,
    };
    let size = unit.zip(distance(digits).ok()).map(|(unit, count)| count * f64::from(unit));
    size.map(|size| size.round() as u64)
        .ok_or_else(|| "expected a size with its unit, such as 80MB or 1.5GB".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_read_as_people_paste_them() {
        let forms = [
            "-1.5,0,3",
            " (-1.5, 0, 3) ",
            "[-1.5,0,3]",
            "-1.5 0 3",
            "-1.5\t0\t3",
            "-1,5;0;3",
            "-1,5 0,0 3",
            "(-1,50, 0,00, 3,00)",
            "\u{2212}15e-1,+0,3.",
            "new Vector3(-1.5f, 0f, 3f)",
            "x: -1.5,y: 0,z: 3",
            r#"{"x": -1.5, "y": 0, "z": 3}"#,
        ];
        for form in forms {
            assert_eq!(point(form), Some([-1.5, 0.0, 3.0]), "{form}");
        }
    }

    #[test]
    fn text_that_is_not_plainly_one_point_is_no_point() {
        for text in ["", "dock", "12.5", "1,2", "1,5,0,3", "1,,3", "nan,0,0", "z:1,y:2,x:3"] {
            assert_eq!(point(text), None);
        }
    }

    #[test]
    fn sizes_need_a_unit() {
        assert_eq!(bytes("80MB"), Ok(80_000_000));
        assert_eq!(bytes("1.5 g"), Ok(1_500_000_000));
        assert_eq!(bytes("2KiB"), Ok(2048));
        assert!(["80", "MB", "-1MB", "3 parsecs"].iter().all(|text| bytes(text).is_err()));
    }
}
