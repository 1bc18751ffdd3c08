//! A taller or less nimble agent, on maps that are given their restrictions directly.

use wayfold::{
    BakeSettings, Cells, Filter, Limit, Map, Point, Reason, Restriction, Route, Searcher, Shape,
    World,
};

use crate::support::{assert_near, floor, map, quad};

const FROM: Point = [1.5, 0.0, 1.5];
const TO: Point = [18.5, 0.0, 1.5];

fn baked(map: &Map) -> Map {
    let mut settings = BakeSettings::default();
    (settings.height, settings.climb, settings.slope) = (2.0, 0.4, 45.0);
    map.with_bake_settings(settings).unwrap()
}

/// A hall of 20 by 8 m as a navmesh and as a grid, each with `restrictions`.
fn halls(restrictions: &[Restriction]) -> [World; 2] {
    let grid = Map::from_cells(&Cells::new(20, vec![false; 160])).unwrap();
    [map(floor([0.0; 2], [20.0, 8.0], 0.0)), grid]
        .map(|it| World::new(baked(&it).with_restrictions(restrictions.to_vec()).unwrap()))
}

/// From one wall of the hall, as far as `depth`.
fn across(depth: f64, limit: Limit) -> Restriction {
    let corners = [[9.0, 0.0], [9.0, depth], [11.0, depth], [11.0, 0.0]].map(|[x, z]| [x, 0.0, z]);
    Restriction::new(corners[..if matches!(limit, Limit::Step(_)) { 2 } else { 4 }].to_vec(), limit)
}

fn agent(change: impl FnOnce(&mut Filter)) -> Filter {
    let mut filter = Filter::default();
    change(&mut filter);
    filter
}

fn find(world: &World, filter: &Filter) -> Route {
    Searcher::new().find_path(world, &filter.query(FROM, TO)).unwrap()
}

/// Each kind of limit, with an agent that just passes it, one that does not, and the reason.
fn cases() -> [(Limit, [Filter; 2], &'static str); 3] {
    [
        (Limit::Headroom(2.5), [2.5, 2.6].map(|it| agent(|own| own.height = Some(it))), "too_low"),
        (Limit::Step(0.1), [0.1, 0.03].map(|it| agent(|own| own.climb = Some(it))), "too_steep"),
        (Limit::Slope(8.0), [8.0, 6.0].map(|it| agent(|own| own.slope = Some(it))), "too_steep"),
    ]
}

#[test]
fn an_agent_keeps_its_whole_radius_from_what_stops_it() {
    for (limit, [passes, mut fails], _) in cases() {
        for world in halls(&[across(4.5, limit)]) {
            assert_near(find(&world, &passes).path().unwrap().cost, 17.0, 1e-9);
            for radius in [0.0, 1.0] {
                fails.radius = Some(radius);
                let route = find(&world, &fails);
                let furthest =
                    route.path().unwrap().points.iter().map(|it| it[2]).fold(0.0, f64::max);
                let most = if world.map().grid().is_some() { 1.6 } else { 0.03 };
                assert!((-1e-4..most).contains(&(furthest - 4.5 - radius)), "{limit:?}: {route:?}");
            }
        }
    }
}

#[test]
fn with_no_way_the_reason_names_the_limit_and_its_place() {
    for (limit, [_, mut fails], code) in cases() {
        for (world, radius) in
            halls(&[across(8.0, limit)]).iter().flat_map(|it| [(it, 0.0), (it, 1.0)])
        {
            fails.radius = Some(radius);
            let reason = find(world, &fails).reason().cloned().unwrap();
            assert_eq!(reason.code(), code, "{reason}");
            assert_near(reason.point().unwrap()[0], 10.0, 1.01);
            match reason {
                Reason::TooLow(low) => assert_eq!((low.height, low.headroom), (2.6, 2.5)),
                Reason::TooSteep(steep) => assert_eq!(steep.limit, limit),
                other => panic!("{other}"),
            }
        }
    }
}

#[test]
fn a_slope_that_is_too_steep_leaves_the_floor_under_it() {
    let ramp = [[2.0, 0.0, 6.0], [2.0, 0.0, 8.0], [18.0, 8.0, 8.0], [18.0, 8.0, 6.0]];
    let strips =
        [[0.0, 0.0, 2.0, 6.0], [0.0, 6.0, 2.0, 8.0], [2.0, 0.0, 20.0, 5.9], [8.0, 5.9, 20.0, 14.0]];
    let floors = strips.into_iter().flat_map(|[a, b, c, d]| floor([a, b], [c, d], 0.0));
    let restriction = Restriction::new(ramp.to_vec(), Limit::Slope(26.6));
    let map = baked(&map(floors.chain(quad(ramp)))).with_restrictions(vec![restriction]).unwrap();
    let (world, filter) =
        (World::new(map), agent(|it| (it.slope, it.radius) = (Some(6.0), Some(0.5))));
    let mut searcher = Searcher::new();
    let under =
        searcher.find_path(&world, &filter.query([14.0, 0.0, 2.0], [14.0, 0.0, 12.0])).unwrap();
    assert_eq!(under.path().unwrap().cost, 10.0);
    let up = searcher.find_path(&world, &filter.query([1.0, 0.0, 3.0], [16.0, 7.0, 7.0])).unwrap();
    assert_eq!(up.reason().unwrap().code(), "too_steep");
}

#[test]
fn an_obstacle_overhead_stops_only_a_tall_agent() {
    for mut world in halls(&[]) {
        world
            .put_obstacle(
                "beam",
                Shape::Box { center: [10.0, 2.6, 4.0], size: [1.0, 0.2, 9.0], yaw: 0.0 },
            )
            .unwrap();
        assert!(find(&world, &agent(|it| it.height = Some(2.4))).reason().is_none());
        assert_eq!(
            find(&world, &agent(|it| it.height = Some(2.6))).reason().unwrap().code(),
            "blocked"
        );
    }
}

#[test]
fn a_map_that_cannot_honour_a_shape_says_why() {
    let imported = map(floor([0.0; 2], [20.0, 8.0], 0.0));
    let [known, _] = halls(&[]);
    let cases = [
        (
            &imported,
            agent(|it| it.height = Some(1.0)),
            "this navmesh was not baked, so it knows no headroom",
        ),
        (
            &baked(&imported),
            agent(|it| it.climb = Some(0.1)),
            "too old to know its steps; bake it again",
        ),
        (known.map(), agent(|it| it.height = Some(9.0)), "knows headroom only up to 8"),
        (known.map(), agent(|it| it.slope = Some(91.0)), "slope is 91"),
        (known.map(), agent(|it| it.climb = Some(f64::NAN)), "climb"),
    ];
    for (map, filter, words) in cases {
        let error = Searcher::new()
            .find_path(&World::new(map.clone()), &filter.query(FROM, TO))
            .unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
    assert!(
        find(&World::new(baked(&imported)), &agent(|it| it.climb = Some(0.5))).reason().is_none()
    );
}
