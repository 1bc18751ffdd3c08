//! Which places have another floor over them.

use super::DrawnNavMesh;
use super::levels::Band;
use crate::shapes::cross;
use crate::sight::Sample;
use crate::view::Spot;

/// Metres to each side of a sample. It is covered only if both sides are, so a line along the
/// foot of a ledge stays in sight.
const ASIDE: f64 = 0.005;
/// The height of a row of probes, in page units.
const ROW: f64 = 2.0;

struct Probe {
    row: usize,
    spot: Spot,
    /// Twice the index of its sample, plus its side.
    number: usize,
}

/// For each sample, whether ground is more than `clearance` metres over it.
pub(super) fn covered(surface: &DrawnNavMesh<'_>, samples: &[Sample], clearance: f64) -> Vec<bool> {
    let probes = probes(samples, ASIDE * surface.view.scale);
    let rows: Vec<&[Probe]> = probes.chunk_by(|a, b| a.row == b.row).collect();
    let lowest = Band::of(samples.iter().map(|sample| &sample.spot)).low;
    let mut hits = vec![false; probes.len()];
    for corners in surface.facets.iter().map(|facet| &facet.corners) {
        if Band::of(corners).high <= lowest + clearance {
            continue;
        }
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let [a, b, c] = corners.map(|corner| corner.at[axis]);
            [a.min(b).min(c), a.max(b).max(c)]
        });
        let rows = &rows[rows.partition_point(|probes| probes[0].row < row(top))..];
        for probes in rows.iter().take_while(|probes| probes[0].row <= row(bottom)) {
            let probes = &probes[probes.partition_point(|probe| probe.spot.at[0] < left)..];
            for probe in probes.iter().take_while(|probe| probe.spot.at[0] <= right) {
                hits[probe.number] |=
                    rise(corners, probe.spot).is_some_and(|rise| rise > clearance);
            }
        }
    }
    hits.chunks(2).map(|sides| sides[0] && sides[1]).collect()
}

/// Two probes a sample, by row and then from left to right.
fn probes(samples: &[Sample], aside: f64) -> Vec<Probe> {
    let sides = samples.iter().flat_map(|Sample { spot, along }| {
        let [x, y] = spot.at;
        [aside, -aside].map(|by| Spot { at: [x - along[1] * by, y + along[0] * by], ..*spot })
    });
    let mut probes: Vec<_> = sides
        .enumerate()
        .map(|(number, spot)| Probe { row: row(spot.at[1]), spot, number })
        .collect();
    probes.sort_by(|a, b| a.row.cmp(&b.row).then(a.spot.at[0].total_cmp(&b.spot.at[0])));
    probes
}

fn row(y: f64) -> usize {
    (y / ROW) as usize
}

/// How far a triangle is above `spot`, if it is in line with it.
fn rise([a, b, c]: &[Spot; 3], spot: Spot) -> Option<f64> {
    let whole = cross(a.at, b.at, c.at);
    let shares = [(b, c), (c, a), (a, b)].map(|(from, to)| cross(from.at, to.at, spot.at) / whole);
    let inside = whole != 0.0 && shares.iter().all(|share| *share >= -1e-9);
    inside.then(|| shares[0] * a.height + shares[1] * b.height + shares[2] * c.height - spot.height)
}
