//! Finding the surfaces of a level that enclose something, and whether that is a solid or a room.
//!
//! If the faces of a closed surface agree, they tell a solid from a room. One whose faces do not, one
//! that lacks only its bottom, and blind walls under a roof are solid unless they look lived in.

use crate::components::{self, Component};
use crate::geometry::{self, Position};
use crate::mesh::Mesh;
use crate::topology::Edges;
use crate::tubes::{self, Tube};

/// A closed surface with less volume, in cubic metres, has both faces of each triangle.
const LEAST_VOLUME: f64 = 1e-6;
/// A surface is a room if the faces that point inward outweigh the rest by this share of them all.
const INWARD_SHARE: f64 = 0.5;
/// A surface that covers this share of the level along both plan axes is round the level, not in it.
const WHOLE_LEVEL: f64 = 0.9;
/// The most things inside a surface's box that are tested against the surface itself.
const MAX_ENCLOSED: usize = 32;

pub(crate) const OPEN: u32 = u32::MAX;

/// A surface with an inside.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shell {
    /// Positive for a solid, and negative for a room.
    pub(crate) volume: f64,
    /// Whether each face points out of a solid, or into a room.
    pub(crate) is_oriented: bool,
    /// If it has no bottom: the height down to which it is solid.
    pub(crate) base: Option<f32>,
}

#[derive(Default)]
pub(crate) struct Shells {
    /// The shell of each triangle, or `OPEN`. Empty if no shell is a solid.
    pub(crate) of_triangles: Vec<u32>,
    pub(crate) list: Vec<Shell>,
    pub(crate) tubes: Vec<Tube>,
    /// The lowest corner of each solid.
    pub(crate) feet: Vec<Position>,
}

impl Shells {
    /// Notes what a surface encloses, and gives the shell of its triangles, or `OPEN`.
    pub(crate) fn add(&mut self, form: &Form, inside: Inside) -> u32 {
        match inside {
            Inside::Nothing => OPEN,
            Inside::Shell(shell) => {
                self.feet.extend((shell.volume > 0.0).then_some(form.foot));
                self.list.push(shell);
                self.list.len() as u32 - 1
            }
            Inside::Tube => {
                self.feet.push(form.foot);
                self.tubes.extend(form.tube.as_deref().cloned());
                OPEN
            }
        }
    }

    #[inline]
    pub(crate) fn of(&self, triangle: usize) -> Option<u32> {
        self.of_triangles.get(triangle).copied().filter(|&shell| shell != OPEN)
    }

    /// Whether the triangle is known to face out of a solid.
    pub(crate) fn faces_out(&self, triangle: usize) -> bool {
        let shell = self.of(triangle).map(|shell| self.list[shell as usize]);
        shell.is_some_and(|shell| shell.is_oriented && shell.volume > 0.0)
    }
}

/// What a connected surface is by itself.
pub(crate) struct Form {
    pub(crate) extent: [Position; 2],
    shell: Option<Shell>,
    tube: Option<Box<Tube>>,
    is_upright: bool,
    foot: Position,
    /// Its ground that speaks for a level that is wound backwards, less that which speaks against.
    pub(crate) backwardness: f64,
}

/// What a surface turns out to enclose, among the others.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Inside {
    Nothing,
    Shell(Shell),
    Tube,
}

/// What the whole level has to say about each surface.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Setting {
    pub(crate) extent: [Position; 2],
    pub(crate) cell: f64,
    /// If sheets that face down are most of the level's ground, it is wound backwards, and a crate on it
    /// looks like a room.
    pub(crate) trusts_rooms: bool,
}

pub(crate) fn find(mesh: &Mesh, edges: &Edges, headroom: f32) -> Shells {
    let headroom = f64::from(headroom);
    let mut components = components::find(mesh, edges, headroom);
    components.sort_by(|a, b| a.extent[0][0].total_cmp(&b.extent[0][0]));
    let forms = Vec::from_iter(components.iter().map(|it| Form::of(it, mesh, headroom)));
    let all = Vec::from_iter(&forms);
    let setting = Setting {
        extent: geometry::extent(forms.iter().flat_map(|form| form.extent)),
        cell: mesh.cell,
        trusts_rooms: forms.iter().map(|form| form.backwardness).sum::<f64>() <= 0.0,
    };
    let mut shells = Shells { of_triangles: vec![OPEN; mesh.len()], ..Shells::default() };
    for (component, form) in components.iter().zip(&forms) {
        let is_under_roof = |[x, y, top]: Position| {
            let height = |&at: &u32| geometry::height_at(mesh.corners(at as usize), [x, y]);
            component.triangles.iter().filter_map(height).any(|height| height > top)
        };
        let shell = shells.add(form, form.inside(&setting, &|| &all, &is_under_roof));
        component.triangles.iter().for_each(|&it| shells.of_triangles[it as usize] = shell);
    }
    if !shells.list.iter().any(|shell| shell.volume > 0.0) {
        (shells.of_triangles, shells.list) = Default::default();
    }
    shells
}

impl Form {
    pub(crate) fn of(component: &Component, mesh: &Mesh, headroom: f64) -> Self {
        let is_upright = tubes::is_upright(mesh, component);
        let tube = is_upright.then(|| Tube::of(component, headroom)).flatten();
        let backwardness = |&triangle: &u32| match mesh.normal(triangle as usize)[2] {
            area if component.rim.is_empty() => -area.abs() / 2.0,
            area if area < 0.0 => -area,
            area => -2.0 * area,
        };
        Self {
            extent: component.extent,
            shell: component.shell(mesh, headroom),
            tube: tube.filter(|_| !component.faces_like_a_room(mesh)).map(Box::new),
            is_upright,
            foot: component.foot(mesh),
            backwardness: component.triangles.iter().map(backwardness).sum(),
        }
    }

    pub(crate) fn may_be_a_tube(&self) -> bool {
        self.tube.is_some()
    }

    /// Whether other surfaces can have a say in what it encloses.
    pub(crate) fn is_in_doubt(&self) -> bool {
        self.tube.is_some() || self.shell.is_some_and(|it| !it.is_oriented || it.volume <= 0.0)
    }

    /// `others` gives at least those that come near it in plan view, in order of their least x.
    /// `is_under_roof` says whether one of its own triangles is over a position.
    pub(crate) fn inside<'a>(
        &self,
        setting: &Setting,
        others: &dyn Fn() -> &'a [&'a Self],
        is_under_roof: &dyn Fn(Position) -> bool,
    ) -> Inside {
        let is_lived_in = |covers: &dyn Fn(Position) -> bool| {
            self.spans(setting.extent) || self.encloses_another(others(), covers)
        };
        let shell = self.shell.map(|shell| {
            if shell.volume > 0.0 || setting.trusts_rooms || is_lived_in(is_under_roof) {
                shell
            } else {
                Shell { volume: -shell.volume, is_oriented: false, base: None }
            }
        });
        if let Some(shell) = shell.filter(|it| it.is_oriented || !is_lived_in(is_under_roof)) {
            Inside::Shell(shell)
        } else if let Some(tube) = &self.tube
            && self.has_roof(tube, others(), setting.cell)
            && !is_lived_in(&|[x, y, _]| tube.contains([x, y]))
        {
            Inside::Tube
        } else {
            Inside::Nothing
        }
    }

    fn has_roof(&self, tube: &Tube, others: &[&Self], cell: f64) -> bool {
        let [from, to] = tube.eaves(cell).map(|x| others.partition_point(|it| it.extent[0][0] < x));
        let is_roof =
            |it: &&Self| !it.is_upright && tube.is_under(it.extent, self.extent[1][2], cell);
        others[from..to].iter().any(is_roof)
    }

    fn spans(&self, [low, high]: [Position; 2]) -> bool {
        (0..2).all(|axis| {
            self.extent[1][axis] - self.extent[0][axis] >= WHOLE_LEVEL * (high[axis] - low[axis])
        })
    }

    /// Whether another of `others`, which are in order of their least x, is all inside it.
    fn encloses_another(&self, others: &[&Self], covers: &dyn Fn(Position) -> bool) -> bool {
        let [low, high] = self.extent;
        let from = others.partition_point(|other| other.extent[0][0] <= low[0]);
        let is_in_box = |other: &&Self| {
            let [least, most] = other.extent;
            least[1] > low[1] && most[2] > low[2] && (0..3).all(|axis| most[axis] < high[axis])
        };
        let is_covered = |other: &Self| {
            let [least, most] = other.extent;
            let corners = [[least, least], [least, most], [most, least], [most, most]];
            corners.into_iter().all(|[x, y]| covers([x[0], y[1], most[2]]))
        };
        let near = others[from..].iter().copied().take_while(|other| other.extent[0][0] < high[0]);
        near.filter(is_in_box).take(MAX_ENCLOSED).any(is_covered)
    }
}

impl Component {
    /// `None` if it has no inside, or has an opening that the agent may fit through.
    fn shell(&self, mesh: &Mesh, headroom: f64) -> Option<Shell> {
        let ([bottom, top], peak) = (geometry::extent(self.rim.concat()), self.extent[1][2]);
        let base = (!self.rim.is_empty()).then_some(top[2]);
        let is_too_low = |base: f64| peak - bottom[2] < headroom || peak <= base;
        if base.is_some_and(|base| base - bottom[2] >= headroom || is_too_low(base)) {
            return None;
        }
        let (volume, all) = self.volume(mesh);
        if base.is_none() && self.is_paired && volume.abs() > LEAST_VOLUME {
            return Some(Shell { volume, is_oriented: true, base: None });
        }
        let shell = Shell { volume: all, is_oriented: false, base: base.map(|it| it as f32) };
        (volume > -INWARD_SHARE * all).then_some(shell)
    }

    /// The volumes of the cones from its middle to its faces: with their signs, and without.
    fn volume(&self, mesh: &Mesh) -> (f64, f64) {
        let middle = [0, 1, 2].map(|axis| (self.extent[0][axis] + self.extent[1][axis]) / 2.0);
        let cone = |&triangle: &u32| {
            let corners = mesh.corners(triangle as usize);
            let apex = [0, 1, 2].map(|axis| corners[0][axis] - middle[axis]);
            geometry::dot(geometry::normal(corners), apex) * mesh.cell * mesh.cell / 6.0
        };
        let cones = self.triangles.iter().map(cone);
        cones.fold((0.0, 0.0), |(sum, all), it| (sum + it, all + it.abs()))
    }

    fn faces_like_a_room(&self, mesh: &Mesh) -> bool {
        let (volume, all) = self.volume(mesh);
        volume <= -INWARD_SHARE * all
    }

    fn foot(&self, mesh: &Mesh) -> Position {
        let corners = self.triangles.iter().flat_map(|&it| mesh.corners(it as usize));
        let key = |&[x, y, height]: &Position| [height, x, y];
        corners.reduce(|a, b| if key(&b) < key(&a) { b } else { a }).unwrap_or_default()
    }
}
