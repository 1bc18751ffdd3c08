//! Cutting triangles and segments by height.

use crate::shapes::distance;
use crate::view::Spot;

/// Enough for a ramp to look smooth. It is odd, so that the middle of a band is inside a level.
const MIN_LEVELS: usize = 25;
const MAX_LEVELS: usize = 255;

/// A range of heights, with both ends.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub(super) low: f64,
    pub(super) high: f64,
}

/// A band in equal slices. The first and the last also take what is beyond it.
pub(super) struct Levels {
    band: Band,
    count: usize,
}

impl Band {
    pub(super) fn of<'a>(spots: impl IntoIterator<Item = &'a Spot>) -> Self {
        let empty = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };
        spots.into_iter().fold(empty, |band, spot| Self {
            low: band.low.min(spot.height),
            high: band.high.max(spot.height),
        })
    }

    pub(super) fn depth(self) -> f64 {
        self.high - self.low
    }

    pub(super) fn middle(self) -> f64 {
        (self.low + self.high) / 2.0
    }

    pub(super) fn contains(self, height: f64) -> bool {
        (self.low..=self.high).contains(&height)
    }

    /// The part of a convex outline, or of a segment, that is in this band. A slope that only
    /// touches the band has none.
    pub(super) fn part(self, corners: &[Spot]) -> Option<Vec<Spot>> {
        let own = Self::of(corners);
        if self.contains(own.low) && self.contains(own.high) {
            return Some(corners.to_vec());
        }
        let crosses = own.low < self.high && own.high > self.low;
        crosses.then(|| clip(&clip(corners, self.low, 1.0), self.high, -1.0))
    }
}

/// What is above `limit` if `side` is 1, or below it if `side` is -1.
fn clip(corners: &[Spot], limit: f64, side: f64) -> Vec<Spot> {
    let beyond = |spot: Spot| (spot.height - limit) * side;
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for (index, &from) in corners.iter().enumerate() {
        let to = corners[(index + 1) % corners.len()];
        if beyond(from) >= 0.0 {
            kept.push(from);
        }
        let goes_back = corners.len() == 2 && index == 1;
        if beyond(from) * beyond(to) < 0.0 && !goes_back {
            // Always from the lower end, so that both sides of an edge get the same point.
            let (lower, upper) = if from.height < to.height { (from, to) } else { (to, from) };
            let share = (limit - lower.height) / (upper.height - lower.height);
            kept.push(Spot { height: limit, ..lower.towards(upper, share) });
        }
    }
    kept
}

impl Levels {
    /// Levels no thicker than `thickest`, unless that would take too many.
    pub(super) fn new(band: Band, thickest: f64) -> Self {
        let count = ((band.depth() / thickest).ceil() as usize).clamp(MIN_LEVELS, MAX_LEVELS);
        Self { band, count }
    }

    pub(super) fn single(band: Band) -> Self {
        Self { band, count: 1 }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// How high the middle of a level is, from 0 to 1.
    pub(super) fn share(&self, level: usize) -> f64 {
        (level as f64 + 0.5) / self.count as f64
    }

    /// Hands over the part of a convex outline, or of a segment, in each level that it reaches.
    pub(super) fn slice(&self, corners: &[Spot], mut take: impl FnMut(usize, &[Spot])) {
        let own = Band::of(corners);
        let (first, last) = (self.level(own.low), self.level(own.high));
        // Slices thinner than a page unit cannot be seen, and a huge map would have millions.
        let across = corners.iter().map(|corner| distance(corners[0].at, corner.at));
        let most = across.fold(1.0, f64::max) as usize;
        let stride = (last - first + 1).div_ceil(most);
        if first + stride > last {
            return take(self.level(own.middle()), corners);
        }
        for level in (first..=last).step_by(stride) {
            let low = if level == first { own.low } else { self.floor(level) };
            let high = if level + stride > last { own.high } else { self.floor(level + stride) };
            if let Some(piece) = (Band { low, high }).part(corners) {
                take((level + stride / 2).min(last), &piece);
            }
        }
    }

    pub(super) fn level(&self, height: f64) -> usize {
        let share = (height - self.band.low) / self.band.depth().max(f64::MIN_POSITIVE);
        ((share * self.count as f64) as usize).min(self.count - 1)
    }

    fn floor(&self, level: usize) -> f64 {
        self.band.low + self.band.depth() * level as f64 / self.count as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shapes::cross;

    fn spot(x: f64, y: f64, height: f64) -> Spot {
        Spot { at: [x, y], height }
    }

    #[test]
    fn the_slices_of_a_slope_cover_it_once() {
        let slope = [spot(0.0, 0.0, 1.0), spot(90.0, 0.0, 7.0), spot(0.0, 40.0, 4.0)];
        let (mut area, mut levels) = (0.0, Vec::new());
        Levels::new(Band { low: 0.0, high: 25.0 }, 1.0).slice(&slope, |level, piece| {
            let fan = piece.windows(2).map(|edge| cross(piece[0].at, edge[0].at, edge[1].at));
            area += fan.sum::<f64>() / 2.0;
            levels.push(level);
        });
        assert!((area - 1800.0).abs() < 1e-9, "{area}");
        assert_eq!(levels, [1, 2, 3, 4, 5, 6]);
    }

    #[test]
    fn a_cut_segment_keeps_its_direction() {
        let band = Band { low: 1.0, high: 3.0 };
        let part = band.part(&[spot(0.0, 0.0, 4.0), spot(8.0, 0.0, 0.0)]).unwrap();
        assert_eq!(part.iter().map(|spot| spot.at[0]).collect::<Vec<_>>(), [2.0, 6.0]);
    }
}
