//! Bringing an agent in line with its vehicle in the traffic.

use wayfold_fleet::Trouble;
use wayfold_fleet::traffic::{self, Event};

use super::Vehicles;
use crate::fleet::{deadlock, spot_of};
use crate::geometry::Vec2;
use crate::motion::agents::{Activity, Agent, Step, Waypoint};
use crate::{AgentState, Error, Filter, MotionEvent, Place, Reason, Task};

impl Vehicles {
    pub(super) fn read(
        &mut self,
        agents: &mut [Agent],
        number: usize,
        step: &Step,
    ) -> Result<(), Error> {
        let trouble = self.traffic.trouble(number).cloned();
        if agents[number].body.is_on_map && self.vehicles[number].trouble.as_ref() != Some(&trouble)
        {
            let reason =
                trouble.as_ref().map(|it| self.reason(agents, number, it, step)).transpose()?;
            agents[number].fail(reason.flatten(), step.now);
            self.vehicles[number].trouble = Some(trouble);
        }
        let agent = &mut agents[number];
        self.read_body(number, agent, step.seconds);
        for event in self.traffic.take_events(number) {
            match event {
                Event::Arrived => agent.reach_goal(step.now + step.seconds),
                Event::PickedUp(order) => self
                    .ledger
                    .carried_by(order, agent)
                    .for_each(|id| agent.note(MotionEvent::PickedUp(id))),
                Event::Delivered(order) => self
                    .ledger
                    .carried_by(order, agent)
                    .for_each(|id| agent.note(MotionEvent::Delivered(id))),
                Event::LinkEntered(lane) => {
                    agent.note(MotionEvent::LinkEntered(self.site.link_id(lane)))
                }
                Event::LinkLeft(lane) => agent.note(MotionEvent::LinkLeft(self.site.link_id(lane))),
            }
        }
        self.read_route(number, agent);
        agent.set_state(self.state(number, agent));
        Ok(())
    }

    fn read_body(&self, number: usize, agent: &mut Agent, seconds: f64) {
        let (body, spot) = (&mut agent.body, spot_of(self.traffic.position(number)));
        if seconds > 0.0 {
            body.velocity = (spot.plan - body.at.spot.plan) * (1.0 / seconds);
        }
        body.at.spot = spot;
        let [x, y] = self.traffic.heading(number, body.pace.look_ahead);
        if [x, y] != [0.0; 2] {
            body.turn(Vec2::new(x, y), seconds);
        }
    }

    pub(super) fn read_route(&mut self, number: usize, agent: &mut Agent) {
        let (traffic, itinerary) = (&self.traffic, agent.itinerary_mut());
        let revision = Some(traffic.revision(number));
        if self
            .vehicles
            .get_mut(number)
            .is_none_or(|it| std::mem::replace(&mut it.revision, revision) != revision)
        {
            itinerary.ahead = traffic.route(number).map(spot_of).collect();
        }
        itinerary.link_exit = traffic.link_exit(number).map(spot_of);
        let order = traffic.order_of(number).and_then(|it| self.ledger.id(it.0));
        if itinerary.order.as_deref() != order {
            itinerary.order = order.map(str::to_owned);
        }
        itinerary.activity = match traffic.activity(number) {
            traffic::Activity::Idle => Activity::Idle,
            traffic::Activity::Driving if traffic.is_loaded(number) => Activity::Carrying,
            traffic::Activity::Driving => Activity::Driving,
            traffic::Activity::Waiting => Activity::Waiting,
            traffic::Activity::Dwelling => Activity::Dwelling,
            traffic::Activity::Held => Activity::Held,
        };
        if self.are_real {
            itinerary.waypoints =
                traffic.waypoints(number).into_iter().map(|it| self.waypoint(it)).collect();
        }
    }

    fn waypoint(&self, waypoint: traffic::Waypoint) -> Waypoint {
        let traffic::Waypoint { sequence, stop, bends, speed_limit, is_released, is_goal } =
            waypoint;
        let (position, node) = self.site.describe(self.traffic.roadmap(), stop);
        let bends = bends.into_iter().map(|bend| self.site.up().point(spot_of(bend))).collect();
        let (node, speed_limit) =
            (node.unwrap_or_default(), Some(speed_limit).filter(|it| it.is_finite()));
        Waypoint { sequence, node, position, bends, speed_limit, is_released, is_goal }
    }

    fn state(&self, number: usize, agent: &Agent) -> AgentState {
        let is_done = !self.traffic.is_busy(number) && agent.body.is_on_map;
        if agent.link_exit().is_some() {
            AgentState::OnLink
        } else if is_done && agent.has_arrived() {
            AgentState::Arrived
        } else if self.traffic.activity(number) == traffic::Activity::Driving {
            AgentState::Moving
        } else if agent.reason().is_some() {
            AgentState::Blocked
        } else if is_done && *agent.task() == Task::Idle && !self.traffic.has_fresh_orders() {
            AgentState::Idle
        } else {
            AgentState::Waiting
        }
    }

    /// Where there is no way, a plain search says why.
    fn reason(
        &mut self,
        agents: &[Agent],
        number: usize,
        trouble: &Trouble,
        step: &Step,
    ) -> Result<Option<Reason>, Error> {
        let roadmap = self.traffic.roadmap();
        if let Trouble::Jam(jam) = trouble {
            let (point, node) = self.site.describe(roadmap, jam.place);
            return Ok(Some(deadlock(jam, |vehicle| agents[vehicle].id(), point, node)));
        }
        let Some([start, goal]) = self.traffic.trip(number) else { return Ok(None) };
        let [start, goal] = [start, goal].map(|stop| match roadmap.node(stop) {
            Some(node) => Place::Node(self.site.id(node)),
            None => Place::Point(self.site.describe(roadmap, stop).0),
        });
        let filtered = &step.filters[agents[number].filter];
        let loaded = filtered.filter.loaded || self.traffic.is_loaded(number);
        let query = Filter { loaded, ..filtered.filter.clone() }.query(start, goal);
        Ok(self.searcher.find_path(&filtered.world, &query)?.reason().cloned())
    }
}
