//! Fleets through the engine's own API. The planners are tried on random plants in `wayfold-fleet`.

mod driving;
mod lanes;
mod plans;
mod real;

use wayfold::{
    AgentOptions, AgentState, Crowd, CrowdOptions, Map, Network, Shape, SourceEdge, SourceNode,
    Task, World,
};

/// `edges` are such as `a>b b=c`: one way, or both.
fn network(nodes: &[(&str, f64, f64)], edges: &str) -> Network {
    let index = |id: &str| nodes.iter().position(|node| node.0 == id).unwrap() as u32;
    let edges = edges.split(' ').flat_map(|edge| {
        let [from, to] = <[&str; 2]>::from(edge.split_once(['>', '=']).unwrap()).map(index);
        [[from, to], [to, from]].into_iter().take(1 + usize::from(edge.contains('=')))
    });
    let edges = edges.map(|[from, to]| SourceEdge::new(from, to, None)).collect();
    Network::new(
        nodes.iter().map(|&(id, x, z)| SourceNode::new(id, Some([x, 0.0, z]))).collect(),
        edges,
    )
}

fn world(network: &Network) -> World {
    World::new(Map::from_network(network).unwrap())
}

/// A way from `w` to `e` through `m`, with a siding `s` there.
fn tee() -> Network {
    network(&[("w", 0.0, 0.0), ("m", 9.0, 0.0), ("e", 18.0, 0.0), ("s", 9.0, 3.0)], "w=m m=e m=s")
}

/// From `a` to `b` is 9 m, or 21 m by `d` and `c`.
fn ring() -> Network {
    network(
        &[("a", 0.0, 0.0), ("b", 9.0, 0.0), ("c", 9.0, 6.0), ("d", 0.0, 6.0)],
        "a=b b=c c=d d=a",
    )
}

fn lane(from: &str, to: &str) -> Shape {
    Shape::Edge { from: from.into(), to: to.into(), one_way: false }
}

/// Vehicles called by their numbers. `trips` are such as `w>e s`: with a goal, or idle.
fn fleet(world: &World, options: CrowdOptions, trips: &str) -> Crowd {
    let mut crowd = Crowd::new(world, options).unwrap();
    for (number, trip) in trips.split(' ').enumerate() {
        let (id, mut places) = (number.to_string(), trip.split('>'));
        crowd.put_agent(world, &id, places.next().unwrap(), AgentOptions::default()).unwrap();
        crowd
            .set_task(&id, places.next().map_or(Task::Idle, |goal| Task::GoTo(goal.into())))
            .unwrap();
    }
    crowd
}

/// Steps until all are at rest, checking that they keep apart. Gives all their events.
#[track_caller]
fn settle(crowd: &mut Crowd, world: &World) -> Vec<wayfold::MotionEvent> {
    let (deadline, mut events) = (crowd.time() + 300.0, Vec::new());
    loop {
        crowd.step(world, 0.1).unwrap();
        for (at, one) in crowd.agents().iter().enumerate() {
            events.extend_from_slice(one.events());
            for other in &crowd.agents()[..at] {
                let apart =
                    [0, 1, 2].map(|axis| one.pose().position[axis] - other.pose().position[axis]);
                assert!(
                    apart.iter().map(|it| it * it).sum::<f64>().sqrt() >= 0.6 - 1e-6,
                    "{one:?}"
                );
            }
        }
        let rests = [AgentState::Idle, AgentState::Arrived, AgentState::Blocked];
        if crowd.agents().iter().all(|agent| rests.contains(&agent.state())) {
            return events;
        }
        assert!(crowd.time() < deadline, "{:#?}", crowd.agents());
    }
}

/// Where each is in plan view.
fn places(crowd: &Crowd) -> Vec<[f64; 2]> {
    crowd.agents().iter().map(|agent| [0, 2].map(|axis| agent.pose().position[axis])).collect()
}
