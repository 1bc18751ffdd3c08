//! Numbers as a picture shows them.

/// `value` to at most `places` decimals, without trailing zeros or a negative zero.
pub(crate) fn decimal(value: f64, places: usize) -> String {
    if value.abs() >= 1e15 {
        return format!("{value:e}");
    }
    let text = format!("{value:.places$}");
    let text = if places > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

/// A distance with its unit, to about three figures.
pub(crate) fn distance(metres: f64) -> String {
    if metres >= 10_000.0 {
        format!("{} km", decimal(metres / 1000.0, 1))
    } else {
        format!("{} m", decimal(metres, 3 - [1.0, 10.0, 100.0].partition_point(|x| *x <= metres)))
    }
}

/// A number with commas between its thousands.
pub(crate) fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A count of things whose plural ends in "s".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The least of 1, 2 or 5 times a power of ten that reaches `least`, from a millimetre up.
pub(crate) fn round_step(least: f64) -> f64 {
    let decades = std::iter::successors(Some(1.0), |decade| Some(decade * 10.0)).take(18);
    let millimetres = decades.flat_map(|decade| [decade, 2.0 * decade, 5.0 * decade]);
    millimetres.map(|step| step / 1000.0).find(|step| *step >= least).unwrap_or(least)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!([decimal(-0.001, 2), decimal(100.0, 0), decimal(2.50, 2)], ["0", "100", "2.5"]);
        assert_eq!([distance(0.04), distance(25_000.0)], ["0.04 m", "25 km"]);
        assert_eq!([count(1, "stop"), count(1_002_030, "stop")], ["1 stop", "1,002,030 stops"]);
        assert_eq!([0.0, 0.11, 2.0, 501.0].map(round_step), [0.001, 0.2, 2.0, 1000.0]);
    }
}
