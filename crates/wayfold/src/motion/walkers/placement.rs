//! Putting walkers on a navmesh or a grid.

use super::map_kinds::surface;
use super::recovery::{IN_PLACE, off_map, step_out};
use crate::contract::{Scratch, SurfacePoint};
use crate::geometry::Spot;
use crate::geometry::tolerance::SURFACE;
use crate::model::query::Role;
use crate::motion::agents::{AgentOptions, FilteredWorld, Placement, exact_margin};
use crate::{Error, Filter, Map, Place, Reason, SnapLimits, World};

/// A floor within an ordinary step of the old one is that floor, rebuilt. A higher one may be a crate.
const SAME_FLOOR: SnapLimits = SnapLimits { aside: SURFACE, below: 0.4, above: 0.4 };

/// On a navmesh, a radius of up to a metre is rounded to 5 cm, one of up to two to 10 cm, and so on.
const STEPS_A_METRE: f64 = 20.0;

pub(crate) struct OnSurface;

impl Placement for OnSurface {
    fn check_place(&self, _: &World, role: Role, place: &Place) -> Result<(), Error> {
        place.point(role, "this map").map(drop)
    }

    /// The radius is rounded up, so that walkers of much the same size share a filter.
    fn filter(&self, map: &Map, options: &AgentOptions) -> Result<Filter, Error> {
        let steps = |count: f64| (count - 1e-9).ceil().max(0.0);
        let own = match map.cell_size() {
            Some(size) => Some(steps(options.body_radius() / (size / 8.0)) * (size / 8.0)),
            None => options.radius.filter(|&radius| radius > map.agent().radius).map(|radius| {
                let mut steps_a_metre = STEPS_A_METRE;
                while radius * steps_a_metre > STEPS_A_METRE {
                    steps_a_metre /= 2.0;
                }
                steps(radius * steps_a_metre) / steps_a_metre
            }),
        };
        Ok(Filter { radius: options.filter.radius.or(own), ..options.filter.clone() })
    }

    fn margin(&self, map: &Map, filter: &Filter) -> f64 {
        let radius = filter.radius.unwrap_or(map.agent().radius);
        map.cell_size()
            .map_or(exact_margin(map).max(1.1 * radius), |size| 1.1 * radius + 1.5 * size)
    }

    fn locate(
        &self,
        place: &Place,
        filtered: &FilteredWorld,
        scratch: &mut Scratch,
    ) -> Result<Result<SurfacePoint, Reason>, Error> {
        let (view, up) = (filtered.view(), filtered.world.map().up());
        let walkable = surface(&view).ok_or_else(no_surface)?;
        let spot = up.spot(place.point(Role::Start, "this map")?);
        let found = walkable.surface_point(spot, &filtered.filter.snap, scratch);
        Ok(found.ok_or_else(|| off_map(walkable, spot, up, scratch)))
    }

    /// The same spot if that is still floor. If not, the nearest that it could have walked to on the
    /// old map, which is neither through a wall nor on top of one. Failing that, wherever it snaps to.
    fn relocate(
        &self,
        spot: Spot,
        old: &FilteredWorld,
        new: &FilteredWorld,
        bare: &World,
        scratch: &mut Scratch,
    ) -> Result<Result<Spot, Reason>, Error> {
        let view = new.view_of(bare);
        let walkable = surface(&view).ok_or_else(no_surface)?;
        let found = walkable.surface_point(spot, &SAME_FLOOR, scratch).or_else(|| {
            let view = old.view();
            let before = surface(&view)?;
            step_out(before, before.surface_point(spot, &IN_PLACE, scratch)?, walkable, scratch)
        });
        let found = found.or_else(|| walkable.surface_point(spot, &new.filter.snap, scratch));
        Ok(found.map(|it| it.spot).ok_or_else(|| off_map(walkable, spot, bare.map().up(), scratch)))
    }
}

fn no_surface() -> Error {
    Error::query("walkers need a navmesh or a grid")
}
