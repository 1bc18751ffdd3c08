//! Telling the traffic what is open, and what each vehicle is to do.

use wayfold_fleet::traffic::Duty;

use super::Vehicles;
use crate::model::query::Role;
use crate::motion::agents::{Agent, FilteredWorld, Step, TOUCHING};
use crate::{Error, Filter, Place, Query, Reason, Task};

impl Vehicles {
    pub(super) fn direct(&mut self, agents: &mut [Agent], step: &Step) -> Result<(), Error> {
        for (number, filtered) in step.filters.iter().enumerate().filter(|it| it.1.is_in_use()) {
            self.survey(number, filtered)?;
        }
        for (number, agent) in agents.iter_mut().enumerate() {
            let filtered = &step.filters[agent.filter];
            self.traffic.set_pace(number, agent.body.pace.speed, agent.body.pace.turn_rate);
            if std::mem::take(&mut self.vehicles[number].is_halted) {
                let duty = self.standing_duty(agent, filtered)?;
                self.traffic.set_duty(number, duty);
                self.traffic.end_pause(number);
                self.vehicles[number].trouble = None;
            }
            if agent.has_new_goal(step.now)
                && let Some(errand) = agent.take_errand(filtered, &mut self.searcher, step.now)?
            {
                let goal = self.next_call(errand.query, filtered)?;
                let duty = self.duty(number, agent, &goal, step)?;
                self.traffic.set_duty(number, *duty.as_ref().unwrap_or(&Duty::Wait));
                self.vehicles[number].trouble = duty.is_err().then_some(None);
                agent.fail(duty.err(), step.now);
            }
        }
        Ok(())
    }

    /// Works out what is open to a filter's vehicles, with and without an order's load, if that may have changed.
    pub(super) fn survey(&mut self, number: usize, filtered: &FilteredWorld) -> Result<(), Error> {
        let FilteredWorld { world, filter, area_costs, .. } = filtered;
        self.surveyed.resize(self.surveyed.len().max(number + 1), None);
        if self.surveyed[number]
            .as_ref()
            .is_some_and(|known| known.0.is_same(world) && known.1 == *filter)
        {
            return Ok(());
        }
        self.site.add_links(world, |ends| self.traffic.add_link(ends))?;
        let loaded = Filter { loaded: true, ..filter.clone() };
        for (class, filter) in (2 * number as u32..).zip([filter, &loaded]) {
            self.traffic.set_access(class, self.site.access(world, area_costs, filter)?);
        }
        self.surveyed[number] = Some((world.clone(), filter.clone()));
        // Other obstacles may now be to blame.
        self.vehicles.iter_mut().for_each(|it| drop(it.trouble.take_if(|it| it.is_some())));
        Ok(())
    }

    /// The first stop of `query`, or else whichever of its goals costs least to reach.
    fn next_call(&mut self, mut query: Query, filtered: &FilteredWorld) -> Result<Place, Error> {
        if !query.via.is_empty() {
            return Ok(query.via.swap_remove(0));
        } else if query.other_goals.is_empty() {
            return Ok(query.to);
        }
        let route = self.searcher.find_path(&filtered.world, &query)?;
        Ok(route.path().map_or(&query.to, |path| path.goal(&query)).clone())
    }

    /// That of a vehicle until it takes a goal.
    fn standing_duty(&mut self, agent: &Agent, filtered: &FilteredWorld) -> Result<Duty, Error> {
        Ok(match agent.task() {
            Task::Idle if agent.body.is_on_map => Duty::Free,
            task if agent.has_arrived() && agent.body.is_on_map && !task.is_moving() => {
                let here = Place::from(agent.footing());
                let goal = if let Task::GoTo(goal) = task {
                    goal
                } else {
                    task.stops().last().unwrap_or(&here)
                };
                let place =
                    self.site.locate(&filtered.world, &filtered.filter, Role::Goal, goal)?;
                place.map_or(Duty::Wait, |place| Duty::Home(self.traffic.stop_at(place)))
            }
            _ => Duty::Wait,
        })
    }

    /// The inner error says that the goal is off the map. Goals that keep changing get no stops of their own.
    fn duty(
        &mut self,
        number: usize,
        agent: &Agent,
        goal: &Place,
        step: &Step,
    ) -> Result<Result<Duty, Reason>, Error> {
        let filtered = &step.filters[agent.filter];
        let mut found = self.site.locate(&filtered.world, &filtered.filter, Role::Goal, goal)?;
        if let (true, Err(Reason::GoalOffMap(off))) = (agent.task().is_moving(), &found) {
            found = self.site.locate(
                &filtered.world,
                &filtered.filter,
                Role::Goal,
                &off.nearest.into(),
            )?;
        }
        let has_more = agent.next_stop() + 1 < agent.task().stops().len();
        Ok(found.map(|place| match *agent.task() {
            Task::Visit { pause, .. } if has_more => Duty::Call(self.traffic.stop_at(place), pause),
            Task::Along(_) if has_more => Duty::Call(self.traffic.stop_at(place), 0.0),
            Task::Flee { .. } => Duty::Call(self.traffic.stop_near(place), 0.0),
            Task::Patrol { pause, .. } => Duty::Call(self.traffic.stop_at(place), pause),
            Task::Wander { pause, .. } => Duty::Call(self.traffic.stop_near(place), pause),
            Task::Chase { distance, .. } | Task::Follow { distance, .. } => {
                let near = distance.max(2.0 * agent.body.radius + step.options.gap + TOUCHING);
                let quarry = self.traffic.stop_near(place);
                Duty::Call(self.traffic.approach(number, quarry, near), 0.0)
            }
            _ => Duty::Go(self.traffic.stop_at(place)),
        }))
    }
}
