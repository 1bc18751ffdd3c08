//! The NURBS along which a vehicle drives an edge.

use crate::error::Fault;
use crate::read::graph::builder::check_coordinates;
use crate::read::graph::spline::{self, Plan, distance};
use crate::read::graph::value::Value;

/// A trajectory may miss its nodes by this many metres in all, or by half of its length.
const NEAR_MISS: f64 = 1.0;

/// The polyline of a trajectory between two nodes. `None` if it lies somewhere else, and so says
/// nothing about how they are joined.
pub(super) fn read(value: Value, [from, to]: [Plan; 2]) -> Result<Option<Vec<Plan>>, Fault> {
    let mut line = polyline(value)?;
    let Some((&first, &last)) = line.first().zip(line.last()) else { return Ok(Some(line)) };
    let [miss, backward] =
        [[first, last], [last, first]].map(|[a, b]| distance(from, a) + distance(b, to));
    // Some programs write one curve for both directions of a lane.
    if backward < miss {
        line.reverse();
    }
    let allowed = NEAR_MISS.max(spline::length(&line) / 2.0);
    Ok((miss.min(backward) <= allowed).then_some(line))
}

/// Empty if there are no control points.
fn polyline(value: Value) -> Result<Vec<Plan>, Fault> {
    let mut trajectory = value.object()?;
    let controls = trajectory.take_list("controlPoints")?.into_iter().map(control_point);
    let controls = controls.collect::<Result<Vec<_>, _>>()?;
    if controls.is_empty() {
        return Ok(Vec::new());
    }
    let knots = trajectory.require(&["knotVector"])?.list()?.into_iter().map(Value::number);
    let knots = knots.collect::<Result<Vec<_>, _>>()?;
    let degree = trajectory.take(&["degree"])?.map_or(Ok(1), degree)?;
    let line = spline::nurbs(degree, &knots, &controls);
    value.locate(line.map_err(|fault| fault.within("the trajectory cannot be followed")))
}

fn degree(value: Value) -> Result<usize, Fault> {
    let number = value.number()?;
    let whole = Some(number as u16).filter(|&whole| f64::from(whole) == number);
    whole.map(usize::from).ok_or_else(|| value.fault(format!("{number} is not a degree")))
}

fn control_point(value: Value) -> Result<(Plan, f64), Fault> {
    let mut point = value.object()?;
    let place = [point.require(&["x"])?.number()?, point.require(&["y"])?.number()?];
    value.locate(check_coordinates(&place))?;
    Ok((place, point.take(&["weight"])?.map_or(Ok(1.0), Value::number)?))
}
