//! What only a crowd on a graph can do.

use super::Crowd;
use crate::Error;
use crate::motion::vehicles::{FleetReport, TransportOrder, Vehicles, Whereabouts};

fn no_fleet(what: &str) -> Error {
    Error::query(format!("{what} is for vehicles, and this map is not a graph"))
}

impl Crowd {
    /// Adds an order, which goes to the vehicle with no task that can be at its pick-up soonest. Putting
    /// the same order again changes nothing.
    ///
    /// ```
    /// # use wayfold::*;
    /// let nodes = [("dock", 0.0), ("store", 9.0)].map(|(id, x)| SourceNode::new(id, Some([x, 0.0, 0.0])));
    /// let edges = [[0, 1], [1, 0]].map(|[from, to]| SourceEdge::new(from, to, None));
    /// let world = World::new(Map::from_network(&Network::new(nodes.into(), edges.into()))?);
    ///
    /// let mut crowd = Crowd::new(&world, CrowdOptions::default())?;
    /// crowd.put_agent(&world, "truck", "store", AgentOptions::default())?;
    /// crowd.put_order("pallet", TransportOrder::new("dock", "store"))?;
    /// crowd.step(&world, 20.0)?;
    /// assert_eq!(crowd.fleet_report()?.orders[0].state, OrderState::Delivered);
    /// # Ok::<(), wayfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the map is no graph, an end is off it, or another order has the id.
    pub fn put_order(&mut self, id: &str, order: TransportOrder) -> Result<(), Error> {
        self.roster
            .moved_by::<Vehicles>()
            .ok_or_else(|| no_fleet("an order"))?
            .0
            .put_order(id, order)
    }

    /// Cancels an order, or forgets one that is done. A vehicle that has its load is taken to be rid of it.
    ///
    /// # Errors
    /// If there is no such order.
    pub fn remove_order(&mut self, id: &str) -> Result<(), Error> {
        self.roster.moved_by::<Vehicles>().ok_or_else(|| no_fleet("an order"))?.0.remove_order(id)
    }

    /// Stops a vehicle where it is, in place of any earlier hold. Infinity is a breakdown, and 0 lets it
    /// go on. A real vehicle keeps what has been released to it, and gets no more.
    ///
    /// # Errors
    /// If there is no such vehicle, or `seconds` is negative.
    pub fn hold_agent(&mut self, id: &str, seconds: f64) -> Result<(), Error> {
        let number = self.number(id)?;
        crate::limits::check_settings(&[(
            "seconds",
            if seconds == f64::INFINITY { 0.0 } else { seconds },
        )])?;
        self.roster
            .moved_by::<Vehicles>()
            .ok_or_else(|| no_fleet("a hold"))?
            .0
            .hold(number, seconds);
        Ok(())
    }

    /// Says how far a real vehicle has got. The next step releases what that has freed, to it and to others.
    ///
    /// # Errors
    /// If there is no such real vehicle, or the place is not on what has been released to it.
    pub fn report_agent(&mut self, id: &str, at: &Whereabouts) -> Result<(), Error> {
        let number = self.number(id)?;
        let (vehicles, agents) =
            self.roster.moved_by::<Vehicles>().ok_or_else(|| no_fleet("a report"))?;
        vehicles.locate(&mut agents[number], number, at)
    }

    /// How the orders, the vehicles and the lanes have fared so far.
    ///
    /// # Errors
    /// If the map is no graph.
    pub fn fleet_report(&self) -> Result<FleetReport, Error> {
        let vehicles =
            self.roster.locomotion::<Vehicles>().ok_or_else(|| no_fleet("a fleet's report"))?;
        Ok(vehicles.report(self.agents(), self.time()))
    }
}
