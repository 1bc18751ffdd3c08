//! Tells a finished navmesh from a scene that has yet to be baked.
//!
//! A navmesh is one walkable sheet. It may have a few steep triangles, where its outline was
//! simplified across a slope, but nothing stands on it.

mod props;
mod sheets;
mod slopes;

use wayfold::{Point, Up};
use wayfold_bake::{Message, NamedOption, message};

use crate::MeshRole;
use crate::error::{Fault, counted, quoted};
use crate::scene::Scene;
use crate::vector::{dot, normal};
use props::Prop;
use slopes::{CLIFF_COSINE, STEEP_COSINE, STEEP_SHARE, Verdict};

/// A triangle is wall if it is steeper than 75°, which has this cosine. Unity bakes slopes of up to
/// 60°, and simplifying the outline leaves a few triangles that are steeper.
const WALL_COSINE: f64 = 0.2588;

/// The greatest share of a navmesh's surface that is wall. Of the models that we measured, the
/// navmeshes had at most 0.6%, and the levels at least 3.4%.
const MOST_WALL_SURFACE: f64 = 0.015;

/// The greatest share of a navmesh's triangles that are wall.
const MOST_WALL_TRIANGLES: f64 = 0.25;

/// A model on its side has over this many times as much to walk on once it is turned.
const GAIN_BY_TURNING: f64 = 4.0;

/// What a model looks like, with a note that says why.
pub(crate) enum Guess {
    NavMesh(Message),
    Scene(Message),
}

/// Triangles to be judged.
#[derive(Clone, Copy)]
pub(crate) struct Model<'a> {
    pub(crate) vertices: &'a [Point],
    pub(crate) triangles: &'a [[u32; 3]],
    /// What names them, if anything does.
    pub(crate) scene: Option<&'a Scene>,
    pub(crate) up: Up,
    pub(crate) scale: f64,
}

pub(crate) fn guess(model: Model) -> Result<Guess, Fault> {
    let [as_navmesh, as_scene] =
        [MeshRole::NavMesh, MeshRole::Scene].map(|role| role.option().quoted());
    let scene = |why: String, example: usize| {
        let name = model.name_of(example).map(|name| format!(", as in {}", quoted(name)));
        Ok(Guess::Scene(message!(
            format!("taken as a scene to bake, since {why}{}; ", name.unwrap_or_default()),
            as_navmesh.clone(),
            " takes the triangles as they are"
        )))
    };
    let walls = Walls::of(model);
    if !walls.suit_a_navmesh() {
        let percent = 100.0 * walls.wall_surface / walls.surface.max(f64::MIN_POSITIVE);
        let other_up = if model.up == Up::Y { Up::Z } else { Up::Y };
        if walls.are_the_floor_of(&Walls::of(Model { up: other_up, ..model })) {
            return Err(Fault::new(message!(
                format!("{percent:.1}% of the surface is wall, "),
                "so this looks like a navmesh on its side; try ",
                NamedOption::up(other_up).quoted(),
                ", or ",
                as_scene,
                " if it is upright"
            )));
        }
        let (count, all) = (walls.wall_triangles, counted(walls.triangles, "triangle"));
        let why = format!("walls make up {count} of its {all} and {percent:.1}% of its surface");
        return scene(why, walls.largest.1);
    }
    let prop = props::find(model);
    if let Some(Prop::Certain(prop)) = prop {
        return scene(format!("something stands on its floor at {}", model.place_of(prop)), prop);
    }
    let ask = |why: String, agent: &str| {
        Err(Fault::new(message!(
            format!(
                "{why}, so this may be a navmesh for a {agent} agent or a scene to bake; give "
            ),
            as_navmesh.clone(),
            " or ",
            as_scene.clone()
        )))
    };
    match (slopes::judge(model), prop) {
        (Verdict::Wall(at), _) => scene(format!("it has a wall at {}", model.place_of(at)), at),
        (Verdict::Terrain(at), _) => {
            scene(format!("its ground is too steep to walk at {}", model.place_of(at)), at)
        }
        (Verdict::Unclear(at), _) => {
            ask(format!("the ground at {} is steeper than 45°", model.place_of(at)), "nimble")
        }
        (Verdict::Walkable, Some(Prop::Doubtful(at))) => {
            ask(format!("there is little headroom under {}", model.place_of(at)), "short")
        }
        (Verdict::Walkable, _) => Ok(Guess::NavMesh(message!(
            "taken as a finished navmesh, since nothing stands on it and it can all be walked; ",
            as_navmesh,
            " confirms it, and ",
            as_scene,
            " bakes it"
        ))),
    }
}

impl Model<'_> {
    fn len(&self) -> usize {
        self.triangles.len()
    }

    /// In metres: along the two plan axes, and then up.
    fn corners(&self, triangle: usize) -> [Point; 3] {
        self.triangles[triangle].map(|vertex| {
            let point = self.vertices[vertex as usize].map(|at| at * self.scale);
            let [x, y] = self.up.plan(point);
            [x, y, self.up.height(point)]
        })
    }

    /// The triangle's area, and that of its shadow.
    fn areas(&self, triangle: usize) -> [f64; 2] {
        let normal = normal(self.corners(triangle));
        [dot(normal, normal).sqrt() / 2.0, normal[2].abs() / 2.0]
    }

    /// As the file has it.
    fn place_of(&self, triangle: usize) -> String {
        let [x, y, z] = self.vertices[self.triangles[triangle][0] as usize].map(|at| at as f32);
        format!("({x}, {y}, {z})")
    }

    fn name_of(&self, triangle: usize) -> Option<&str> {
        let scene = self.scene?;
        scene.name_of(scene.parts.iter().find(|part| part.triangles.contains(&triangle))?)
    }
}

/// Whether the triangle is wound anticlockwise in plan view.
fn faces_up(corners: [Point; 3]) -> bool {
    normal(corners)[2] > 0.0
}

/// Whether an edge of the triangle goes straight up, as one of a modelled wall does. The steep
/// triangles of a navmesh have none.
fn has_plumb_edge([a, b, c]: [Point; 3]) -> bool {
    /// The most that such an edge leans, as its run over its rise.
    const LEAN: f64 = 0.02;
    [[a, b], [b, c], [c, a]].into_iter().any(|[from, to]| {
        let [x, y, rise] = crate::vector::minus(to, from);
        rise != 0.0 && x * x + y * y <= LEAN * LEAN * rise * rise
    })
}

/// How much of a model is wall.
#[derive(Default)]
struct Walls {
    triangles: usize,
    wall_triangles: usize,
    surface: f64,
    wall_surface: f64,
    /// The wall that has an edge going straight up.
    plumb_surface: f64,
    /// Past 60°, wall included.
    cliff_surface: f64,
    walkable_surface: f64,
    /// The area and the number of the largest triangle of wall.
    largest: (f64, usize),
}

impl Walls {
    fn of(model: Model) -> Self {
        let mut walls = Self { triangles: model.len(), ..Self::default() };
        for triangle in 0..model.len() {
            let [area, shadow] = model.areas(triangle);
            walls.surface += area;
            if shadow >= STEEP_COSINE * area {
                walls.walkable_surface += area;
            } else if shadow < CLIFF_COSINE * area {
                walls.cliff_surface += area;
            }
            if shadow < WALL_COSINE * area {
                walls.wall_triangles += 1;
                walls.wall_surface += area;
                if has_plumb_edge(model.corners(triangle)) {
                    walls.plumb_surface += area;
                }
                if area > walls.largest.0 {
                    walls.largest = (area, triangle);
                }
            }
        }
        walls
    }

    /// Whether the model lies on its side, given how it measures when `turned`. That it then has no
    /// walls is not enough: nor have upright walls on a slope, whose ground becomes a cliff.
    fn are_the_floor_of(&self, turned: &Self) -> bool {
        let are_upright = 2.0 * self.plumb_surface > self.wall_surface;
        turned.suit_a_navmesh()
            && turned.walkable_surface > GAIN_BY_TURNING * self.walkable_surface
            && !(are_upright && turned.cliff_surface > STEEP_SHARE * turned.surface)
    }

    fn suit_a_navmesh(&self) -> bool {
        self.wall_surface <= MOST_WALL_SURFACE * self.surface
            && self.wall_triangles as f64 <= MOST_WALL_TRIANGLES * self.triangles as f64
    }
}
