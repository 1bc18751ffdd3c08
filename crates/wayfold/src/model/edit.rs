//! The changes that a world takes.

use crate::{Area, Clearance, LinkKind, Piece, Place, Point};

/// One change to a [`World`](crate::World). Putting an id again moves it.
///
/// ```
/// # use wayfold::*;
/// # let mut world = World::new(Map::from_cells(&Cells::new(9, vec![false; 81]))?);
/// let post = Shape::Cylinder { center: [4.0, 1.0, 4.0], radius: 0.5, height: 2.0 };
/// world.edit(&[Edit::Reset, Edit::PutObstacle("post".into(), post.into())])?;
/// assert_eq!(world.obstacles().len(), 1);
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Adds the obstacle with this id.
    PutObstacle(String, Obstacle),
    /// Takes away the obstacle with this id, which must exist.
    RemoveObstacle(String),
    /// Sets whether the obstacle with this id, which must exist, is [`enabled`](Obstacle::enabled).
    SwitchObstacle(String, bool),
    /// Adds the link with this id.
    PutLink(String, Link),
    /// Takes away the link with this id, which must exist.
    RemoveLink(String),
    /// Adds the piece with this id, and bakes what it touches. The map must [take them](crate::Map::pieces).
    PutPiece(String, Piece),
    /// Takes away the piece with this id, which must exist.
    RemovePiece(String),
    /// Gives the area with this number a name, a cost and a speed, in place of any that it had. Not for graphs.
    PutArea(u8, Area),
    /// Goes back to the map as it was built: the obstacles, links, pieces and areas that it stores.
    Reset,
}

impl Edit {
    /// Whether it puts or removes a piece.
    pub fn is_of_a_piece(&self) -> bool {
        matches!(self, Self::PutPiece(..) | Self::RemovePiece(_))
    }
}

/// Something that blocks the ground, or marks it with an area.
///
/// It covers the floor that it stands on, or hangs over within the agent's height. On a navmesh
/// its outline is grown by the agent's radius. On a grid it takes each cell whose inside it
/// overlaps, and on a graph it closes the stretch of each lane that it covers.
///
/// ```
/// # use wayfold::*;
/// # let mut world = World::new(Map::from_cells(&Cells::new(9, vec![false; 81]))?);
/// let mut mud = Obstacle::from(Shape::Box { center: [4.5, 0.0, 4.5], size: [1.0, 1.0, 9.0], yaw: 0.0 });
/// mud.area = Some(3);
/// world.put_obstacle("mud", mud)?;
///
/// let mut query = Query::new([0.5, 0.0, 0.5], [8.5, 0.0, 0.5]);
/// query.area_costs.insert(3, 10.0);
/// assert_eq!(Searcher::new().find_path(&world, &query)?.path().unwrap().cost, 17.0);
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstacle {
    /// Where it is.
    pub shape: Shape,
    /// With an area, it does not block: its ground gets that area. Where marks overlap, the
    /// highest area counts. Not for graphs.
    pub area: Option<u8>,
    /// With this or a `speed`, a [`Shape::Edge`] is not closed: its edges get this cost in place of
    /// their own. Of several, the highest counts.
    pub cost: Option<f64>,
    /// They get this speed limit in place of their own, in metres a second. The lowest counts.
    pub speed: Option<f64>,
    /// While this is false it has no effect, like a door that stands open. The default is true.
    pub enabled: bool,
}

impl Obstacle {
    /// Whether it gives a lane a `cost` or a `speed`, and so leaves it open.
    pub fn marks_lane(&self) -> bool {
        self.cost.is_some() || self.speed.is_some()
    }
}

impl From<Shape> for Obstacle {
    fn from(shape: Shape) -> Self {
        Self { shape, area: None, cost: None, speed: None, enabled: true }
    }
}

/// The form and place of an [`Obstacle`], in the map's own axes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// An upright box.
    Box {
        /// Its middle.
        center: Point,
        /// Its whole size along each axis, before it is turned.
        size: Point,
        /// Radians about the up axis. It turns +X toward -Z, or toward +Y if Z is up.
        yaw: f64,
    },
    /// An upright cylinder.
    Cylinder {
        /// Its middle, halfway up.
        center: Point,
        /// Its radius.
        radius: f64,
        /// Its whole height.
        height: f64,
    },
    /// An upright prism. Its outline may be concave and wound either way, but not cross itself.
    Polygon {
        /// The outline, in the map's two plan axes.
        points: Vec<[f64; 2]>,
        /// The height of its underside.
        bottom: f64,
        /// The height of its top.
        top: f64,
    },
    /// Graphs: the edges between two nodes.
    Edge {
        /// The id of one node.
        from: String,
        /// The id of the other.
        to: String,
        /// Leave the edges from `to` back to `from` open.
        one_way: bool,
    },
    /// Graphs: the node with this id.
    Node(String),
}

/// A way that leaves the surface: a lift, a jump, a door or a teleporter.
///
/// Its ends are snapped onto the map. It is closed while an obstacle covers either of them.
///
/// ```
/// # use wayfold::*;
/// # let mut world = World::new(Map::from_cells(&Cells::new(9, vec![false; 81]))?);
/// let (here, there) = ([0.5, 0.0, 0.5], [8.5, 0.0, 8.5]);
/// let mut portal = Link::new(here, there);
/// portal.cost = Some(1.0);
/// world.put_link("portal", portal)?;
///
/// let route = Searcher::new().find_path(&world, &Query::new(here, there))?;
/// assert_eq!(route.path().unwrap().links[0].id, "portal");
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Where it is entered.
    pub from: Place,
    /// Where it lets out.
    pub to: Place,
    /// What taking it costs. By default, its length times the cost of its area.
    pub cost: Option<f64>,
    /// Whether it can be taken from `to` as well. Off by default.
    pub bidirectional: bool,
    /// An area, by which queries can price or exclude it.
    pub area: Option<u8>,
    /// In metres; 0 by default. With a width, both ends are level segments of that length, centred
    /// on `from` and `to` and square to the link in plan view. A route crosses straight from one to
    /// the other, wherever that is best and both are on the map and uncovered. A link that goes
    /// straight up has no sides, so its width has no effect. Not for graphs.
    pub width: f64,
    /// How it is taken, which a route repeats.
    pub kind: Option<LinkKind>,
    /// The room in its flight, if that has been measured, as a baker does. A larger agent than the map's
    /// own then needs one that fits it, and a wide link's ends do not move to find the floor. Empty by
    /// default, for any agent.
    pub clearances: Vec<Clearance>,
    /// The seconds that an agent or a follower takes to cross; 0 for a teleporter. By default it takes as long as
    /// walking its cost.
    pub duration: Option<f64>,
    /// The most agents that can be on it at once, in both directions together. By default there is no limit.
    pub capacity: Option<u32>,
    /// Whether the game plays the crossing. An agent then stays on it until
    /// [`Crowd::finish_link`](crate::Crowd::finish_link). Not for graphs.
    pub manual: bool,
}

impl Link {
    /// A one-way link that costs its length.
    pub fn new(from: impl Into<Place>, to: impl Into<Place>) -> Self {
        let (from, to) = (from.into(), to.into());
        let (cost, bidirectional, area, width, kind, clearances, duration, capacity, manual) =
            Default::default();
        Self {
            from,
            to,
            cost,
            bidirectional,
            area,
            width,
            kind,
            clearances,
            duration,
            capacity,
            manual,
        }
    }
}
