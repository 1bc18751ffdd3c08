//! A world in play, with its crowd and its searcher: the state that every front end keeps.

use wayfold::{Agent, Crowd, Map, Query, Route, Searcher, World};

use crate::answer::Answer;
use crate::crowd;
use crate::error::Error;
use crate::request::Request;

/// One world, the crowd in it, and a searcher. The crowd is made when it is first needed.
///
/// Sessions share their map, so one for each instance of a level is cheap. A session has one writer
/// and takes no lock. Other threads get a clone of its [`world`](Self::world), which is a snapshot,
/// and give that to [`Request::answer`].
///
/// ```
/// use wayfold::{Cells, Map, Searcher};
/// use wayfold_api::{Request, Session, Status};
///
/// let mut session = Session::from(Map::from_cells(&Cells::new(9, vec![false; 81]))?);
/// session.perform_json(br#"{"put_agent": {"id": "a", "position": [1,0,1], "goal": [7,0,1]}}"#)?;
/// assert_eq!(session.step(10.0)?.agents()[0].pose().position, [7.0, 0.0, 1.0]);
///
/// let before = session.world().clone();
/// session.perform_json(br#"{"put_obstacle": {"id": "wall", "box": {"center": [4,1,4], "size": [1,2,20]}}}"#)?;
/// let across = Request::from_json(br#"{"from": [1,0,1], "to": [7,0,1]}"#)?;
/// assert_eq!(session.perform(&across)?.status(), Status::Unreachable);
/// assert_eq!(across.answer(&before, &mut Searcher::new())?.status(), Status::Complete);
/// # Ok::<(), wayfold_api::Error>(())
/// ```
#[derive(Debug)]
pub struct Session {
    world: World,
    crowd: Option<Crowd>,
    searcher: Searcher,
}

impl Session {
    /// A session in `world`, with no agents.
    pub fn new(world: World) -> Self {
        Self { world, crowd: None, searcher: Searcher::new() }
    }

    /// Answers a question, applies a group of edits, or commands the crowd.
    ///
    /// # Errors
    /// If the request is for another digest, or does not suit the world. Nothing has then changed.
    pub fn perform(&mut self, request: &Request) -> Result<Answer, Error> {
        request.perform_with_crowd(&mut self.world, &mut self.crowd, &mut self.searcher)
    }

    /// As [`perform`](Self::perform), with the calling thread's searcher. Scratch memory grows to
    /// the size of the map, so a program with many sessions keeps one searcher for each thread.
    ///
    /// # Errors
    /// As `perform`.
    pub fn perform_with(
        &mut self,
        request: &Request,
        searcher: &mut Searcher,
    ) -> Result<Answer, Error> {
        request.perform_with_crowd(&mut self.world, &mut self.crowd, searcher)
    }

    /// Answers a question, and refuses any other request.
    ///
    /// # Errors
    /// As [`Request::answer`].
    pub fn answer(&mut self, request: &Request) -> Result<Answer, Error> {
        request.answer(&self.world, &mut self.searcher)
    }

    /// Reads one request, and performs it.
    ///
    /// # Errors
    /// As [`Request::from_json`] and [`perform`](Self::perform).
    pub fn perform_json(&mut self, json: &[u8]) -> Result<Answer, Error> {
        self.perform(&Request::from_json(json)?)
    }

    /// Finds a route, without JSON.
    ///
    /// # Errors
    /// As [`Searcher::find_path`].
    pub fn find_path(&mut self, query: &Query) -> Result<Route, wayfold::Error> {
        self.searcher.find_path(&self.world, query)
    }

    /// Moves the crowd on by `seconds`, and gives it.
    ///
    /// # Errors
    /// As [`Crowd::new`] and [`Crowd::step`].
    pub fn step(&mut self, seconds: f64) -> Result<&Crowd, wayfold::Error> {
        let (crowd, world) = self.crowd_mut()?;
        crowd.step(&world.as_loaded(), seconds)?;
        Ok(crowd)
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to edit. Agents see the edits at their next step. For a world of another map, use
    /// [`set_world`](Self::set_world).
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Checks that every agent has a place in `world`, and can go on with its task there. If so,
    /// [`set_world`](Self::set_world) will not fail.
    ///
    /// # Errors
    /// Names the first agent that cannot.
    pub fn check_world(&self, world: &World) -> Result<(), wayfold::Error> {
        let peopled = self.crowd.as_ref().filter(|crowd| !crowd.agents().is_empty());
        peopled.map_or(Ok(()), |crowd| crowd.check_world(world))
    }

    /// Goes on in `world`, which may have another map. The agents move over, with their tasks.
    ///
    /// # Errors
    /// If an agent's task or options do not suit the map. The session then keeps its old world.
    pub fn set_world(&mut self, world: World) -> Result<(), wayfold::Error> {
        // A step of no time moves them over now, so the next order is checked against the new map.
        // An empty crowd is no reason to refuse a map on which there can be no agents.
        if let Some(crowd) = &mut self.crowd
            && let Err(error) = crowd.step(&world, 0.0)
            && !crowd.agents().is_empty()
        {
            return Err(error);
        }
        self.world = world;
        Ok(())
    }

    /// The crowd, if anything has needed one yet.
    pub fn crowd(&self) -> Option<&Crowd> {
        self.crowd.as_ref()
    }

    /// The crowd, with the world that its methods take.
    ///
    /// # Errors
    /// If there is none yet, and the map can have none.
    pub fn crowd_mut(&mut self) -> Result<(&mut Crowd, &World), wayfold::Error> {
        Ok((crowd::get_or_create(&mut self.crowd, &self.world)?, &self.world))
    }

    /// Frees the memory of its own searches and its crowd's, for a session that is to rest. No answer changes.
    #[cfg(feature = "graph")]
    pub fn free_scratch(&mut self) {
        self.searcher = Searcher::new();
        self.crowd.iter_mut().for_each(Crowd::free_scratch);
    }

    /// Goes on with `crowd`, which is one in its world.
    pub fn set_crowd(&mut self, crowd: Crowd) {
        self.crowd = Some(crowd);
    }

    /// Every agent, in the order in which they were added.
    pub fn agents(&self) -> &[Agent] {
        self.crowd().map_or(&[], Crowd::agents)
    }

    /// How many steps the session's own searcher took for the last route.
    pub fn work(&self) -> u64 {
        self.searcher.work()
    }
}

impl From<Map> for Session {
    fn from(map: Map) -> Self {
        Self::new(World::new(map))
    }
}
