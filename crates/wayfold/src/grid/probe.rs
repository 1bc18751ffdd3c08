//! Questions about a grid's surface that need no search. They are for a disc of the agent's radius,
//! anywhere on the free cells, and not only at their centres.

use super::grid_view::GridView;
use super::lattice::CellId;
use super::locate::Site;
use crate::SnapLimits;
use crate::contract::{Ball, Draw, Reach, Scratch, SurfacePoint, Walkable};
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Box3, Faces, Piece, Profile, Spot, Vec2, disc_meets};

const MAX_PUSHES: usize = 8;

impl Faces for GridView<'_> {
    fn sides(&self, face: u32, mut visit: impl FnMut([Vec2; 2], Option<u32>)) {
        let (cell, lattice) = (face as CellId, &self.grid.lattice);
        let low = lattice.low_corner(cell);
        let corner =
            |at: usize| low + Vec2::new([0.0, 1.0, 1.0, 0.0][at % 4], [0.0, 0.0, 1.0, 1.0][at % 4]);
        for (at, next) in [cell - lattice.stride, cell + 1, cell + lattice.stride, cell - 1]
            .into_iter()
            .enumerate()
        {
            visit([corner(at), corner(at + 1)], self.base().is_free(next).then_some(next as u32));
        }
    }
}

impl Walkable for GridView<'_> {
    fn margin(&self) -> f64 {
        self.radius
    }

    fn cell_size(&self) -> Option<f64> {
        Some(self.grid.cell_size())
    }

    fn surface_point(
        &self,
        point: Spot,
        limits: &SnapLimits,
        scratch: &mut Scratch,
    ) -> Option<SurfacePoint> {
        let site = self.grid.snap_onto(self.base(), point, limits, |_| true)?;
        let at = self.surface_point_at(site, point);
        if self.has_room(at.spot.plan) {
            return Some(at);
        }
        let end = self.eased(at, scratch).or_else(|| {
            Some(self.approach(self.stand(site, point, limits)?, at.spot.plan, scratch))
        })?;
        (end.spot.plan.distance(point.plan) <= self.grid.reach(limits) * self.grid.cell_size())
            .then_some(end)
    }

    fn nearest_open(&self, point: Spot, scratch: &mut Scratch) -> Option<Spot> {
        let local = self.grid.frame.to_local(point.plan);
        let nearest = |layer| self.grid.nearest(layer, local, f64::INFINITY, None, |_| true);
        let at = self.surface_point_at(nearest(self.base())?, point);
        if self.has_room(at.spot.plan) {
            return Some(at.spot);
        }
        let from_cell =
            nearest(self.layer()).map(|site| self.approach(site.cell, point.plan, scratch));
        let found = self.eased(at, scratch).into_iter().chain(from_cell).map(|it| it.spot);
        found.min_by(|a, b| a.plan.distance(point.plan).total_cmp(&b.plan.distance(point.plan)))
    }

    #[inline]
    fn area(&self, face: u32) -> u8 {
        self.areas().get(face as CellId).copied().unwrap_or(0)
    }

    fn sample(&self, region: &Box3, spacing: f64, visit: &mut dyn FnMut(Spot)) {
        let (grid, Box3 { min, max }) = (self.grid, region);
        let every = (spacing / grid.cell_size()).round().max(1.0) as usize;
        let corners = [[min, min], [min, max], [max, min], [max, max]];
        let cells = corners
            .map(|[x, y]| grid.lattice.clamped_cell(grid.frame.to_local(Vec2::new(x[0], y[1]))));
        let steps = |axis: usize| {
            let [first, last] = cells.iter().fold([usize::MAX, 0], |[low, high], cell| {
                [low.min(cell[axis]), high.max(cell[axis])]
            });
            (first / every * every + every / 2..=last).step_by(every)
        };
        for cell in steps(1).flat_map(|row| steps(0).map(move |column| [column, row])) {
            let spot = grid.centre_of(grid.lattice.id(cell));
            if self.is_open(cell) && region.overlaps(&Box3::at(spot)) {
                visit(spot);
            }
        }
    }

    fn docking_reach(&self, end: Spot, limits: &SnapLimits) -> f64 {
        let site = self.grid.snap_onto(self.base(), end, limits, |_| true);
        let stand = site.and_then(|site| self.stand(site, end, limits));
        let moved = stand
            .map_or(2.0 * self.radius, |cell| self.grid.centre_of(cell).plan.distance(end.plan));
        moved + self.radius + self.grid.cell_size()
    }

    fn retreat(&self, at: SurfacePoint, other: u32) -> Option<Vec2> {
        let (lattice, cell) = (&self.grid.lattice, at.face as CellId);
        let ([x0, y0], [x1, y1]) = (lattice.cell(cell), lattice.cell(other as CellId));
        let is_joined =
            [[x0, y1], [x1, y0]].into_iter().any(|it| self.base().is_free(lattice.id(it)));
        (!is_joined).then(|| self.grid.centre_of(cell).plan)
    }

    fn cast(
        &self,
        from: SurfacePoint,
        line: [Vec2; 2],
        tolerance: f64,
        scratch: &mut Scratch,
    ) -> Reach {
        self.cast_disc(self.radius, from, line, tolerance, scratch)
    }

    fn lift(
        &self,
        from: SurfacePoint,
        (to, _): (Vec2, Option<f64>),
        profile: &mut Profile,
        scratch: &mut Scratch,
    ) -> SurfacePoint {
        let (grid, line) = (self.grid, [from.spot.plan, to]);
        scratch.caster.cast(
            self,
            from.face,
            line.map(|end| grid.frame.to_local(end)),
            2.0 * GRAZE / self.grid.cell_size(),
        );
        let on = |piece: Piece, share| Spot {
            plan: line[0].lerp(to, share),
            height: grid.height_of(piece.face as CellId),
        };
        // The first cell and the last have their heights at the ends.
        let inner = scratch
            .caster
            .pieces()
            .iter()
            .filter(|it| 0.0 < it.enters && it.enters < it.leaves && it.leaves < 1.0);
        inner.for_each(|&piece| profile.add(on(piece, (piece.enters + piece.leaves) / 2.0)));
        SurfacePoint { face: scratch.caster.last().face, spot: on(scratch.caster.last(), 1.0) }
    }

    fn mean_cost(&self, scratch: &Scratch) -> f64 {
        if self.rates.is_uniform() {
            return self.rates.least;
        }
        let cost = |piece: &Piece| self.area_costs.cost(self.area(piece.face));
        let pieces = scratch.caster.pieces().iter();
        pieces.map(|piece| cost(piece) * (piece.leaves - piece.enters)).sum()
    }

    fn draw(&self, ball: Option<Ball>) -> Draw<'_> {
        let (grid, size) = (self.grid, self.grid.lattice.size());
        let (centre, reach) = ball.map_or((size, f64::INFINITY), |it| {
            (grid.frame.to_local(it.centre.plan), it.radius / self.grid.cell_size())
        });
        let sides = [(centre.x, size.x), (centre.y, size.y)]
            .map(|(middle, end)| [middle - reach, middle + reach].map(|it| it.clamp(0.0, end)));
        Box::new(move |random| {
            let [x, y] = sides.map(|side| random.between(side));
            let cell = grid.lattice.id(grid.lattice.clamped_cell(Vec2::new(x, y)));
            Some(grid.spot(cell, Vec2::new(x, y)))
                .filter(|it| self.base().is_free(cell) && self.has_room(it.plan))
        })
    }

    #[inline]
    fn walls(
        &self,
        at: SurfacePoint,
        reach: f64,
        _: &mut Scratch,
        visit: impl FnMut([Vec2; 2]) -> f64,
    ) {
        self.walls_near(at.spot.plan, reach, visit);
    }
}

impl GridView<'_> {
    /// `site`, where `point` landed. A point that did not move keeps its bits.
    fn surface_point_at(&self, site: Site, point: Spot) -> SurfacePoint {
        let is_unmoved = site.local == self.grid.frame.to_local(point.plan);
        let spot = self.grid.spot(site.cell, site.local);
        let plan = if is_unmoved { point.plan } else { spot.plan };
        SurfacePoint { face: site.cell as u32, spot: Spot { plan, ..spot } }
    }

    /// How far the agent gets from the centre of `cell` toward `aim`.
    fn approach(&self, cell: CellId, aim: Vec2, scratch: &mut Scratch) -> SurfacePoint {
        let from = SurfacePoint { face: cell as u32, spot: self.grid.centre_of(cell) };
        self.cast(from, [from.spot.plan, aim], GRAZE, scratch).end
    }

    /// `at`, pushed out of the nearest wall until the agent has room, if a few pushes do that.
    fn eased(&self, mut at: SurfacePoint, scratch: &mut Scratch) -> Option<SurfacePoint> {
        for _ in 0..MAX_PUSHES {
            let (from, mut nearest) = (at.spot.plan, None);
            self.walls_near(from, self.radius - 2.0 * GRAZE, |wall @ [a, b]| {
                nearest = Some(wall);
                from.distance_to_segment(a, b)
            });
            let Some([a, b]) = nearest else { return Some(at) };
            let foot = from.onto_segment(a, b);
            let away =
                if from.distance(foot) > GRAZE { from - foot } else { (b - a).perpendicular() };
            at = self
                .cast_disc(0.0, at, [from, foot + away.unit() * self.radius], GRAZE, scratch)
                .end;
        }
        None
    }

    /// `radius` is the agent's, or 0 for its centre alone.
    fn cast_disc(
        &self,
        radius: f64,
        from: SurfacePoint,
        line: [Vec2; 2],
        tolerance: f64,
        scratch: &mut Scratch,
    ) -> Reach {
        let (grid, frame) = (self.grid, &self.grid.frame);
        let local = line.map(|end| frame.to_local(end));
        let wall = scratch.caster.cast(self, from.face, local, tolerance / frame.cell_size);
        let mut stop = wall.map(|normal| (scratch.caster.last().leaves, frame.turned(normal)));
        if radius > tolerance {
            stop = self.sweep(line, scratch.caster.last().leaves, tolerance).or(stop);
        }
        let share = stop.map_or(1.0, |(share, _)| share);
        let piece = scratch.caster.pieces().iter().find(|piece| piece.leaves >= share);
        let cell = piece.map_or(from.face, |piece| piece.face) as CellId;
        let (at, low) = (local[0].lerp(local[1], share), grid.lattice.low_corner(cell));
        let inside = Vec2::new(at.x.clamp(low.x, low.x + 1.0), at.y.clamp(low.y, low.y + 1.0));
        let plan = if inside == at { line[0].lerp(line[1], share) } else { frame.to_world(inside) };
        let end =
            SurfacePoint { face: cell as u32, spot: Spot { plan, height: grid.height_of(cell) } };
        Reach { end, share, wall: stop.map(|(_, normal)| normal) }
    }

    /// The share of `line`, up to `most`, at which the agent's disc first meets a wall, and the
    /// normal there.
    fn sweep(
        &self,
        line @ [from, to]: [Vec2; 2],
        most: f64,
        tolerance: f64,
    ) -> Option<(f64, Vec2)> {
        let length = from.distance(to) * most;
        let count = (length / (2.0 * self.radius.max(self.grid.cell_size()))).ceil().max(1.0);
        (0..count as u64).find_map(|part| {
            let [middle, end] = [0.5, 1.0].map(|it| most * (part as f64 + it) / count);
            let (reach, mut first) = (self.radius + length / count / 2.0 + tolerance, None);
            self.walls_near(from.lerp(to, middle), reach, |wall| {
                let met = disc_meets(line, self.radius, wall, tolerance).filter(|it| it.0 <= end);
                first = first.into_iter().chain(met).min_by(|a, b| a.0.total_cmp(&b.0));
                reach
            });
            first
        })
    }

    fn has_room(&self, at: Vec2) -> bool {
        let (reach, mut has_room) = (self.radius - 2.0 * GRAZE, true);
        if reach > 0.0 {
            self.walls_near(at, reach, |_| {
                has_room = false;
                -1.0
            });
        }
        has_room
    }

    /// As [`Surface::walls`](crate::probe::Surface::walls). They are the sides of blocked cells.
    fn walls_near(&self, at: Vec2, mut reach: f64, mut visit: impl FnMut([Vec2; 2]) -> f64) {
        let (frame, local) = (&self.grid.frame, self.grid.frame.to_local(at));
        let (base, rows) = (self.base(), self.grid.lattice);
        let axes = [
            (rows, &base.rows.free, [local.x, local.y]),
            (rows.transposed(), &base.columns.free, [local.y, local.x]),
        ];
        for offset in 0..=rows.rows.max(rows.columns) as isize {
            if (offset as f64 - 1.0) * frame.cell_size > reach {
                break;
            }
            for (axis, (lattice, free, [along, across])) in axes.iter().enumerate() {
                let lines =
                    [across.floor() as isize - offset, across.floor() as isize + 1 + offset];
                for line in
                    lines.into_iter().filter(|line| (0..=lattice.rows as isize).contains(line))
                {
                    let span = reach / frame.cell_size;
                    if (line as f64 - across).abs() > span {
                        continue;
                    }
                    let (start, end) = (
                        (along - span - 1.0) as usize,
                        ((along + span + 1.0) as usize).min(lattice.columns),
                    );
                    let after = lattice.id([0, line as usize]);
                    for (open, shut, is_after) in [
                        (after, after - lattice.stride, true),
                        (after - lattice.stride, after, false),
                    ] {
                        for run in free.runs(open + start.min(end)..open + end) {
                            for wall in free.gaps(run.start - open + shut..run.end - open + shut) {
                                let ends = [wall.start, wall.end]
                                    .map(|it| [(it - shut) as f64, line as f64]);
                                let [a, b] = ends
                                    .map(|it| frame.to_world(Vec2::new(it[axis], it[1 - axis])));
                                if at.distance_to_segment(a, b) <= reach {
                                    reach = visit(if is_after == (axis == 0) {
                                        [a, b]
                                    } else {
                                        [b, a]
                                    });
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
