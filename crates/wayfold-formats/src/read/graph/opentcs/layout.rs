//! The curves of an openTCS model's paths.
//!
//! They are part of its drawing, but its editor measures a path's length along them.

use super::{AXES, MILLIMETRES_IN_A_METRE};
use crate::error::{Fault, counted};
use crate::notes::Notes;
use crate::read::graph::builder::check_coordinates;
use crate::read::graph::spline::{Plan, bezier};
use crate::read::graph::xml::Element;

/// The millimetres in a unit of the drawing, unless the model says otherwise.
const SCALE: f64 = 50.0;

#[derive(Default)]
pub(super) struct Layout {
    /// The millimetres in a unit of the drawing, along x and y.
    scale: [f64; 2],
    /// By node: whether it is drawn where it is. Older models have a second position for that.
    is_in_place: Vec<bool>,
    straightened: usize,
}

impl Layout {
    pub(super) fn of(model: Element) -> Result<Self, Fault> {
        let scale = |name| {
            let Some(layout) = model.children("visualLayout").next() else { return Ok(SCALE) };
            let stated = layout.number(&[name]).map_err(|fault| layout.place(fault))?;
            Ok::<_, Fault>(stated.filter(|&scale| scale > 0.0).unwrap_or(SCALE))
        };
        // The drawing's y points down.
        Ok(Self { scale: [scale("scaleX")?, -scale("scaleY")?], ..Self::default() })
    }

    /// Takes note of the next node, which is at `position`.
    pub(super) fn add_point(&mut self, point: Element, position: Plan) -> Result<(), Fault> {
        let mut is_in_place = true;
        for drawn in point.children("pointLayout") {
            for (names, own) in AXES.iter().zip(position) {
                is_in_place &=
                    drawn.number(names)?.is_none_or(|it| it / MILLIMETRES_IN_A_METRE == own);
            }
        }
        self.is_in_place.push(is_in_place);
        Ok(())
    }

    /// The line that `path` follows between `ends`, which are at `from` and `to`. It is empty if
    /// that is straight.
    pub(super) fn line(
        &mut self,
        path: Element,
        ends: [u32; 2],
        [from, to]: [Plan; 2],
    ) -> Result<Vec<Plan>, Fault> {
        let Some(layout) = path.children("pathLayout").next() else { return Ok(Vec::new()) };
        let kind = layout.get(&["connectionType"]).unwrap_or_default().to_ascii_uppercase();
        if !matches!(&*kind, "BEZIER" | "BEZIER_3" | "POLYPATH") {
            return Ok(Vec::new());
        }
        let mut controls = vec![from];
        for control in layout.children("controlPoint") {
            controls.push(self.control_point(control)?);
        }
        controls.push(to);
        let is_to_scale = ends.iter().all(|&node| self.is_in_place[node as usize]);
        match (&*kind, controls.len()) {
            ("POLYPATH", _) if is_to_scale => Ok(controls),
            ("BEZIER", 3 | 4) if is_to_scale => bezier(&controls),
            ("BEZIER_3", 7) if is_to_scale => {
                Ok([bezier(&controls[..4])?, bezier(&controls[3..])?].concat())
            }
            _ => {
                self.straightened += 1;
                Ok(Vec::new())
            }
        }
    }

    fn control_point(&self, control: Element) -> Result<Plan, Fault> {
        let mut place = [0.0; 2];
        for (axis, name) in ["x", "y"].into_iter().enumerate() {
            control.require(&[name])?;
            let drawn = control.number(&[name])?.unwrap_or_default();
            place[axis] = drawn * self.scale[axis] / MILLIMETRES_IN_A_METRE;
        }
        check_coordinates(&place).map(|()| place)
    }

    pub(super) fn note(&self, notes: &mut Notes) {
        if self.straightened > 0 {
            notes.push(format!(
                "took {} as straight, for a wrong count of control points, or for an end that is \
                 drawn away from its position",
                counted(self.straightened, "curved path")
            ));
        }
    }
}
