//! Questions about a navmesh's surface that need no search.

use super::MeshView;
use super::mesh::PolygonId;
use crate::SnapLimits;
use crate::base::random::running_sums;
use crate::base::sort::Sort;
use crate::contract::{Ball, Draw, Reach, Scratch, SurfacePoint, Walkable};
use crate::geometry::tolerance::{GRAZE, SURFACE};
use crate::geometry::{Box3, Faces, Profile, Spot, Vec2, bounds_of};

impl Walkable for MeshView<'_> {
    fn surface_point(
        &self,
        point: Spot,
        limits: &SnapLimits,
        _: &mut Scratch,
    ) -> Option<SurfacePoint> {
        self.snap(point, limits)
            .map(|found| SurfacePoint { face: found.polygon.0, spot: found.spot })
    }

    fn nearest_open(&self, point: Spot, _: &mut Scratch) -> Option<Spot> {
        self.nearest(point, |_| true).map(|found| found.spot)
    }

    #[inline]
    fn area(&self, face: u32) -> u8 {
        MeshView::area(*self, PolygonId(face))
    }

    fn sample(&self, region: &Box3, spacing: f64, visit: &mut dyn FnMut(Spot)) {
        // A point on a side belongs to the polygon that it would be in if it moved this way.
        let nudge = Vec2::new(3.0, 2.0) * GRAZE;
        self.overlapping(region, |polygon| {
            let corners = self.mesh.edges(polygon).iter().map(|edge| edge.origin);
            let own = bounds_of(corners, [0.0; 2]);
            let steps = |low: f64, high: f64| {
                let [first, last] = [low - 4.0 * GRAZE, high].map(|it| it / spacing - 0.5);
                (first.ceil() as i64..=last.floor() as i64).map(|it| (it as f64 + 0.5) * spacing)
            };
            for y in steps(own.min[1].max(region.min[1]), own.max[1].min(region.max[1])) {
                let (level, mut across) = (y + nudge.y, [region.max[0], region.min[0]]);
                for (edge, end) in self.mesh.sides(polygon) {
                    let start = edge.origin;
                    if (start.y <= level) != (end.y <= level) {
                        let x = start.lerp(end, (level - start.y) / (end.y - start.y)).x;
                        across = [across[0].min(x), across[1].max(x)];
                    }
                }
                let row = steps(across[0].max(region.min[0]), across[1].min(region.max[0]));
                let inside = row.map(|x| Vec2::new(x, y));
                let inside = inside.filter(|&it| self.mesh.contains(polygon, it + nudge));
                let spots = inside.map(|plan| self.spot(polygon, plan));
                spots.filter(|&it| region.overlaps(&Box3::at(it))).for_each(&mut *visit);
            }
        });
    }

    #[inline]
    fn cast(
        &self,
        from: SurfacePoint,
        line: [Vec2; 2],
        tolerance: f64,
        scratch: &mut Scratch,
    ) -> Reach {
        let polygon = PolygonId(from.face);
        if self.mesh.contains(polygon, line[1]) {
            return Reach {
                end: SurfacePoint { spot: self.spot(polygon, line[1]), ..from },
                share: 1.0,
                wall: None,
            };
        }
        let wall = scratch.caster.cast(self, from.face, line, tolerance);
        let last = scratch.caster.last();
        let end = self.onto(PolygonId(last.face), line[0].lerp(line[1], last.leaves));
        Reach { end: SurfacePoint { face: last.face, spot: end.spot }, share: last.leaves, wall }
    }

    fn arrival(
        &self,
        from: SurfacePoint,
        to: Spot,
        tolerance: f64,
        scratch: &mut Scratch,
    ) -> Option<SurfacePoint> {
        // A route is within `SURFACE` of the ground, and its points may have been rounded since.
        let is_level =
            |face| (self.spot(PolygonId(face), to.plan).height - to.height).abs() <= 2.0 * SURFACE;
        let tolerance = self.navmesh.source().map_or(tolerance, |it| tolerance.max(2.0 * it.grain));
        let wall =
            scratch.caster.cast_to(self, from.face, [from.spot.plan, to.plan], tolerance, is_level);
        wall.is_none().then(|| SurfacePoint { face: scratch.caster.last().face, spot: to })
    }

    fn retreat(&self, at: SurfacePoint, other: u32) -> Option<Vec2> {
        let (polygon, mut homes) = (PolygonId(at.face), Vec::new());
        self.homes(self.location(polygon, at.spot.plan), &mut homes);
        (!homes.contains(&PolygonId(other))).then(|| self.mesh.middle(polygon))
    }

    fn lift(
        &self,
        from: SurfacePoint,
        (to, height): (Vec2, Option<f64>),
        profile: &mut Profile,
        scratch: &mut Scratch,
    ) -> SurfacePoint {
        let (line, end) = ([from.spot.plan, to], height.map(|height| Spot { plan: to, height }));
        if end.and_then(|end| self.arrival(from, end, 2.0 * GRAZE, scratch)).is_none() {
            scratch.caster.cast(self, from.face, line, 2.0 * GRAZE);
        }
        let caster = &scratch.caster;
        super::lift::follow_surface(*self, caster.pieces(), line, profile, &mut Vec::new());
        SurfacePoint {
            face: caster.last().face,
            spot: self.spot(PolygonId(caster.last().face), to),
        }
    }

    fn walls(
        &self,
        at: SurfacePoint,
        mut reach: f64,
        scratch: &mut Scratch,
        mut visit: impl FnMut([Vec2; 2]) -> f64,
    ) {
        let Scratch { open, faces, reached, .. } = scratch;
        open.clear();
        faces.clear();
        reached.reset(self.mesh.polygon_count());
        open.push(0.0, 0);
        faces.push(at.face);
        while let Some((_, number)) = open.pop().filter(|&(distance, _)| distance <= reach) {
            if !reached.mark(faces[number as usize] as usize) {
                continue;
            }
            self.sides(faces[number as usize], |side @ [a, b], beyond| {
                let distance = at.spot.plan.distance_to_segment(a, b);
                match beyond {
                    _ if distance > reach => {}
                    Some(face) if reached.get(face as usize).is_none() => {
                        open.push(distance, faces.len() as u32);
                        faces.push(face);
                    }
                    Some(_) => {}
                    None => reach = visit(side),
                }
            });
        }
    }

    fn draw(&self, ball: Option<Ball>) -> Draw<'_> {
        let (navmesh, uncut) = (self.navmesh, &self.navmesh.mesh);
        let limit =
            ball.map(|Ball { centre, radius }| Box3::at(centre).grown(radius, radius, radius));
        let sides = move |polygon: PolygonId| {
            let own = bounds_of(uncut.edges(polygon).iter().map(|edge| edge.origin), [0.0; 2]);
            let limit = limit.unwrap_or(own);
            [0, 1].map(|axis| {
                [own.min[axis].max(limit.min[axis]), own.max[axis].min(limit.max[axis])]
            })
        };
        let size = move |polygon| sides(polygon).map(|[low, high]| high - low).iter().product();
        let mut near = Vec::new();
        limit.inspect(|limit| {
            navmesh.polygon_boxes.overlapping(limit, |item| near.push(PolygonId(item)))
        });
        near.arrange_by_key(|&polygon| uncut.rank(polygon));
        let running = running_sums(near.iter().copied().map(size));
        Box::new(move |random| {
            let all = || {
                navmesh
                    .running_ground
                    .get_or_init(|| running_sums(navmesh.in_order().into_iter().map(size)))
            };
            let polygon = match limit {
                Some(_) => near[random.weighted(&running)?],
                None => navmesh.numbered(random.weighted(all())? as u32),
            };
            let [x, y] = sides(polygon).map(|side| random.between(side));
            let (spot, mut is_open) = (navmesh.spot(polygon, Vec2::new(x, y)), false);
            self.overlapping(&Box3::at(spot), |it| {
                is_open |= self.mesh.uncut(it) == polygon && self.mesh.contains(it, spot.plan);
            });
            is_open.then_some(spot)
        })
    }
}
