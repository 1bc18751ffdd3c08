//! A level's surfaces with what each encloses, kept up to date as pieces come and go.
//!
//! Invariant: it depends on the set of pieces alone. Sums are of whole numbers, and whatever a result
//! depends on is put in the order of its rank first.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::bins::Bins;
use super::surface::{Source, Surface};
use super::welds::{self, Group, Parts, address};
use super::{Measures, whole};
use crate::boxes::{self, Extent};
use crate::geometry::{self, Position};
use crate::solids::{Form, Inside, Setting};
use crate::tiles;
use crate::tubes::CRACK;

#[derive(Clone, Default)]
pub(super) struct Stock {
    parts: Parts,
    pub(super) bodies: Bins<Body>,
    /// The sum of [`Form::backwardness`].
    backwardness: i128,
}

/// A surface among the others.
#[derive(Clone)]
pub(super) struct Body {
    pub(super) surface: Arc<Surface>,
    pub(super) inside: Inside,
    /// The address of the first member of its group.
    leader: usize,
    /// That of its group, which it is listed by.
    extent: Extent,
    is_landscape: bool,
}

/// The surfaces whose tiles must be baked again.
#[derive(Default)]
pub(super) struct Changed {
    pub(super) come: Vec<Arc<Surface>>,
    /// Those that have gone, or enclose something else.
    pub(super) others: Vec<Arc<Surface>>,
}

impl Body {
    fn is_in_doubt(&self) -> bool {
        !self.is_landscape && self.surface.form.as_ref().is_some_and(Form::is_in_doubt)
    }

    fn backwardness(&self) -> i128 {
        self.surface.form.as_ref().map_or(0, |form| whole(form.backwardness))
    }
}

impl Stock {
    /// Takes out the first of the pieces, and puts in the second.
    pub(super) fn change(
        &mut self,
        [removed, added]: [&[Source]; 2],
        measures: &Measures,
    ) -> Changed {
        let (before, old_setting) = (self.parts.clone(), self.setting(measures));
        let gone = Vec::from_iter(removed.iter().flat_map(|it| parts_of(&before, it, measures)));
        let mut come = Vec::new();
        let divide = |source: &Source| {
            let parts = Surface::of_piece(source, measures);
            parts.iter().for_each(|part| _ = part.tree(&measures.frame));
            parts
        };
        tiles::for_each(added, divide, |_, mut parts| come.append(&mut parts), &mut |_| {});
        let are_gone = FxHashSet::from_iter(gone.iter().copied().map(address));
        let has_gone = |part: &Arc<Surface>| are_gone.contains(&address(part));
        let listed = come.iter().map(|part| (part.extent, Arc::clone(part)));
        self.parts.change(gone.iter().map(|it| it.extent), has_gone, listed);

        let cell = measures.frame.cell;
        let beside =
            gone.iter().copied().chain(&come).flat_map(|it| welds::neighbours(&before, it));
        let old = welds::groups(&before, gone.iter().copied().chain(beside), cell);
        let left = old.iter().flat_map(|group| &group.members).filter(|it| !has_gone(it));
        let new = welds::groups(&self.parts, come.iter().chain(left), cell);
        let [out, put] = self.regroup(&old, &new, measures);

        let mut others = Vec::from_iter(gone.into_iter().cloned());
        let solid = out.iter().filter(|body| body.inside != Inside::Nothing);
        others.extend(solid.map(|body| Arc::clone(&body.surface)));
        let reach = CRACK / cell;
        let around = |body: &Body| boxes::around(&body.surface.extent, reach, [0.0; 2]);
        // With nothing from before, there is nothing else to doubt.
        let was_empty = old_setting.extent[0][0] > old_setting.extent[1][0];
        let regions = out.iter().chain(&put).filter(|_| !was_empty).map(around).collect();
        others.extend(self.judge(&put, self.doubted_by(regions, &old_setting, measures), measures));
        Changed { come, others }
    }

    /// Replaces the bodies of the `old` groups with those of the `new`, which enclose nothing so far. Gives
    /// those that were taken out, and those that were put in.
    fn regroup(&mut self, old: &[Group], new: &[Group], measures: &Measures) -> [Vec<Body>; 2] {
        let is_alone = |group: &&Group| group.members.len() == 1;
        let standing = |group: &Group| (address(&group.members[0]), group.is_landscape);
        let [were, are] =
            [old, new].map(|it| FxHashSet::from_iter(it.iter().filter(is_alone).map(standing)));
        let differs = |group: &&Group| {
            !(is_alone(group) && were.contains(&standing(group)) && are.contains(&standing(group)))
        };
        // A part that a landscape has lost was a group of its own, which may be none of the old ones.
        let members = old.iter().chain(new).filter(differs).flat_map(|group| &group.members);
        let mut out = FxHashMap::default();
        for member in members {
            let led = self.bodies.near(&[member.extent[0]; 2]).into_iter();
            let led = led.filter(|body| body.leader == address(member));
            out.extend(led.map(|body| (address(&body.surface), body.clone())));
        }
        let mut put = Vec::new();
        for group in new.iter().filter(differs) {
            let ((leader, is_landscape), extent) = (standing(group), group.extent());
            let surfaces = match is_alone(&group) {
                true => group.members.clone(),
                false => Surface::welded_from(&group.members, measures),
            };
            let inside = Inside::Nothing;
            let body = |surface| Body { surface, inside, leader, extent, is_landscape };
            put.extend(surfaces.into_iter().map(body));
        }
        self.backwardness += put.iter().map(Body::backwardness).sum::<i128>();
        self.backwardness -= out.values().map(Body::backwardness).sum::<i128>();
        self.replace(&out, &put);
        [out.into_values().collect(), put]
    }

    fn replace(&mut self, out: &FxHashMap<usize, Body>, put: &[Body]) {
        self.bodies.change(
            out.values().map(|body| body.extent),
            |body| out.contains_key(&address(&body.surface)),
            put.iter().map(|body| (body.extent, body.clone())),
        );
    }

    fn setting(&self, measures: &Measures) -> Setting {
        let (extent, cell) = (self.parts.extent(), measures.frame.cell);
        Setting { extent, cell, trusts_rooms: self.backwardness <= 0 }
    }

    /// The bodies that may enclose something else, now that surfaces have changed in `regions`.
    fn doubted_by(
        &self,
        mut regions: Vec<Extent>,
        old: &Setting,
        measures: &Measures,
    ) -> Vec<Body> {
        let new = self.setting(measures);
        if new.trusts_rooms != old.trusts_rooms {
            regions = vec![new.extent];
        } else if new.extent != old.extent {
            // A surface that spans a level is over its middle.
            let middle = |[low, high]: Extent| [0, 1, 2].map(|at| low[at].midpoint(high[at]));
            let levels = [old.extent, new.extent].into_iter().filter(|it| it[0][0] <= it[1][0]);
            regions.extend(levels.map(|level| [middle(level); 2]));
        }
        let near = regions.iter().flat_map(|region| self.bodies.near(region));
        let mut seen = FxHashSet::default();
        near.filter(|it| it.is_in_doubt() && seen.insert(address(&it.surface))).cloned().collect()
    }

    /// Works out what each of these bodies encloses. Gives those for which that has changed.
    fn judge(
        &mut self,
        put: &[Body],
        doubted: Vec<Body>,
        measures: &Measures,
    ) -> Vec<Arc<Surface>> {
        let (setting, mut changed) = (self.setting(measures), FxHashMap::default());
        let mut seen = FxHashSet::default();
        for body in put.iter().chain(&doubted).filter(|it| seen.insert(address(&it.surface))) {
            let inside = self.inside(body, &setting, measures);
            if inside != body.inside {
                changed.insert(address(&body.surface), Body { inside, ..body.clone() });
            }
        }
        self.replace(&changed, &Vec::from_iter(changed.values().cloned()));
        changed.into_values().map(|body| body.surface).collect()
    }

    fn inside(&self, body: &Body, setting: &Setting, Measures { frame, .. }: &Measures) -> Inside {
        let Some(form) = body.surface.form.as_ref().filter(|_| !body.is_landscape) else {
            return Inside::Nothing;
        };
        let near = OnceCell::new();
        let others = || {
            let others: &Vec<&Form> = near.get_or_init(|| {
                let region = boxes::around(&form.extent, CRACK / frame.cell, [0.0; 2]);
                let mut near = self.bodies.near(&region);
                near.sort_by(|a, b| {
                    let [a, b] = [&a.surface, &b.surface];
                    a.extent[0][0].total_cmp(&b.extent[0][0]).then_with(|| a.rank().cmp(&b.rank()))
                });
                near.into_iter().filter_map(|it| it.surface.form.as_ref()).collect()
            });
            &others[..]
        };
        let is_under_roof = |at @ [x, y, top]: Position| {
            let over = body.surface.near(&[at; 2], frame).into_iter();
            over.filter_map(|it| geometry::height_at(it.corners(frame), [x, y])).any(|it| it > top)
        };
        form.inside(setting, &others, &is_under_roof)
    }
}

fn parts_of<'a>(parts: &'a Parts, source: &Source, measures: &Measures) -> Vec<&'a Arc<Surface>> {
    let positions = source.piece.vertices.iter().map(|&point| measures.frame.position(point));
    let mut near = parts.near(&geometry::extent(positions));
    near.retain(|part| part.source().id == source.id);
    near
}
