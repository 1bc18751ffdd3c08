//! What the calls do when they are used as meant.

use std::thread;

use wayfold_ffi::*;

use crate::support::*;

#[test]
fn worlds_share_a_map_and_outlive_its_handle() {
    let (map, searcher) = (floor(), searcher(c"{}"));
    let indexed = made(|it| unsafe { wayfold_map_with_index(map, it) });
    let report =
        text(|text, size, length| unsafe { wayfold_map_report(indexed, text, size, length) });
    assert!(report.contains("hub_labels"), "{report}");
    let [closed, open] = [world(indexed), world(indexed)];
    ok(wayfold_map_free(indexed));
    ok(put_wall(closed, 9.0));
    let snapshot = made(|it| unsafe { wayfold_world_snapshot(closed, it) });
    assert_eq!(crossing(searcher, open).length, 8.0);

    ok(unsafe { wayfold_remove_obstacle(closed, c"wall".as_ptr()) });
    assert_eq!(crossing(searcher, closed).status, WayfoldStatus::Complete);
    assert_eq!(crossing(searcher, snapshot).reason, WayfoldReason::Blocked);
    let why =
        text(|text, size, length| unsafe { wayfold_last_reason(searcher, text, size, length) });
    assert!(why.contains("wall"), "{why}");
}

#[test]
fn a_scene_is_indexed_unless_its_options_say_no() {
    let scene = b"v 0 0 0\nv 0 0 6\nv 6 0 6\nv 6 0 0\nf 1 2 3 4\n\
                  v 3 0 2\nv 3 0 4\nv 3 3 4\nv 3 3 2\nf 5 6 7 8\n";
    for (options, is_indexed) in [(c"{}", true), (cr#"{"index": false}"#, false)] {
        let map = made(|it| unsafe {
            wayfold_map_read_with(scene.as_ptr(), scene.len(), options.as_ptr(), it)
        });
        let report =
            text(|text, size, length| unsafe { wayfold_map_report(map, text, size, length) });
        assert_eq!(report.contains("hub_labels"), is_indexed, "{report}");
    }
}

#[test]
fn a_map_is_read_in_the_encoding_that_its_options_name() {
    let (table, mut map) = (b"from,to\nDock,B\xfcro\n", 0);
    let mut read = |options: &std::ffi::CStr| unsafe {
        wayfold_map_read_with(table.as_ptr(), table.len(), options.as_ptr(), &mut map)
    };
    fails(read(c"{}"), WayfoldError::InvalidMap, "map:2: this line is not valid UTF-8");
    fails(read(c"{}"), WayfoldError::InvalidMap, "the file's encoding with `encoding`, such as");
    fails(read(cr#"{"charset": "gbk"}"#), WayfoldError::InvalidRequest, "takes \"encoding\"");
    ok(read(cr#"{"encoding": "windows-1252"}"#));
    let report = text(|text, size, length| unsafe { wayfold_map_report(map, text, size, length) });
    assert!(report.contains("Büro"), "{report}");
}

#[test]
fn a_scene_gets_the_drops_that_its_options_ask_for() {
    let scene = "v 0 1 0\nv 0 1 4\nv 4 1 4\nv 4 1 0\nf 1 2 3 4
v 4 0 0\nv 4 0 4\nv 10 0 4\nv 10 0 0\nf 5 6 7 8\n";
    let options = cr#"{"drop": 2, "jump": 1}"#.as_ptr();
    let map =
        made(|map| unsafe { wayfold_map_read_with(scene.as_ptr(), scene.len(), options, map) });
    let searcher = searcher(c"{}");
    assert_eq!(crossing(searcher, world(map)).status, WayfoldStatus::Complete);
    assert!(last_answer(searcher).contains(r#""kind":"drop""#));
}

#[test]
fn a_searchers_options_apply_to_its_routes() {
    let world = world(floor());
    ok(put_wall(world, 9.0));
    assert_eq!(crossing(searcher(cr#"{"partial": true}"#), world).status, WayfoldStatus::Partial);
    let route = crossing(searcher(cr#"{"ignore": ["wall"], "area_costs": {"0": 3}}"#), world);
    assert_eq!((route.length, route.cost), (8.0, 24.0));
    let walker = searcher(cr#"{"ignore": ["wall"], "measure": "surface", "ascent_cost": 8}"#);
    assert_eq!(crossing(walker, world).cost, 8.0);
}

#[test]
fn a_route_too_long_for_its_buffer_can_be_fetched() {
    let (world, searcher) = (world(floor()), searcher(c"{}"));
    ok(put_wall(world, 3.0));
    let mut points = [at(0.0, 0.0); 4];
    let (code, route) = cross(searcher, world, &mut points[..3]);
    fails(code, WayfoldError::ShortBuffer, "room for 3 points, but needs 4");
    assert_eq!((route.count, points), (4, [at(0.0, 0.0); 4]));
    ok(unsafe { wayfold_last_points(searcher, points.as_mut_ptr(), 4) });
    assert_eq!(points, [at(1.0, 1.0), at(4.0, 3.0), at(6.0, 3.0), at(9.0, 1.0)]);

    let flat = last_answer(searcher);
    send(searcher, world, r#"{"from": [1, 0, 1], "to": [9, 0, 1]}"#);
    assert_eq!(last_answer(searcher), flat);
}

#[test]
fn an_edit_whose_answer_does_not_fit_is_applied_once() {
    let (world, searcher) = (world(floor()), searcher(c"{}"));
    ok(put_wall(world, 9.0));
    let removal = r#"{"remove_obstacle": "wall"}"#;
    assert_eq!(send(searcher, world, removal), WayfoldError::ShortBuffer);
    assert_eq!(last_answer(searcher), r#"{"status":"ok"}"#);
    fails(send(searcher, world, removal), WayfoldError::InvalidRequest, "no obstacle \"wall\"");
    assert!(last_answer(searcher).starts_with(r#"{"status":"invalid""#));
}

#[test]
fn each_item_of_a_list_gets_its_own_answer() {
    let (world, searcher) = (world(floor()), searcher(c"{}"));
    ok(put_wall(world, 9.0));
    let moves = [at(2.0, 1.0), at(50.0, 1.0)].map(|from| WayfoldMove { from, to: at(6.0, 3.0) });
    let off_map = WayfoldLanding { point: at(50.0, 1.0), reason: WayfoldReason::StartOffMap };

    let [slid, lost]: [WayfoldLanding; 2] =
        made(|it: *mut _| unsafe { wayfold_slide(searcher, world, moves.as_ptr(), 2, it as _) });
    assert!((slid.point.x - 4.0).hypot(slid.point.z - 3.0) < 1e-3 && lost == off_map, "{slid:?}");

    let [hit, lost]: [WayfoldRay; 2] =
        made(|it: *mut _| unsafe { wayfold_raycast(searcher, world, moves.as_ptr(), 2, it as _) });
    assert!((hit.share - 0.5).abs() < 1e-3 && hit.normal == at(-1.0, 0.0), "{hit:?}");
    assert_eq!((lost.reason, lost.share), (WayfoldReason::StartOffMap, 0.0));

    let nearest =
        made(|it| unsafe { wayfold_nearest_point(searcher, world, &off_map.point, 1, it) });
    assert_eq!(nearest.point, at(10.0, 1.0));
}

#[test]
fn moving_an_agent_keeps_the_options_that_json_gave_it() {
    let (world, searcher) = (world(floor()), searcher(c"{}"));
    let slow = r#"{"put_agent": {"id": "elf", "position": [1, 0, 3], "turn_rate": 0.1}}"#;
    assert_eq!(send(searcher, world, slow), WayfoldError::ShortBuffer);
    ok(unsafe { wayfold_put_agent(world, c"elf".as_ptr(), at(9.0, 1.0), 0.3, 2.0) });
    ok(unsafe { wayfold_agent_go_to(world, c"elf".as_ptr(), at(1.0, 1.0)) });
    ok(wayfold_crowd_step(world, 1.0));
    let (mut agent, mut count) = (WayfoldAgent::default(), 0);
    ok(unsafe { wayfold_crowd_agents(world, &mut agent, 1, &mut count) });
    assert!(agent.position.x < 8.0 && agent.heading.x > 0.99, "{agent:?}");
}

#[test]
fn flat_calls_and_json_direct_the_same_crowd() {
    let (world, searcher) = (world(floor()), searcher(c"{}"));
    ok(unsafe { wayfold_put_agent(world, c"orc".as_ptr(), at(1.0, 1.0), 0.3, 2.0) });
    let elf = r#"{"put_agent": {"id": "elf", "position": [1, 0, 3]}}"#;
    assert_eq!(send(searcher, world, elf), WayfoldError::ShortBuffer);
    ok(unsafe { wayfold_agent_go_to(world, c"elf".as_ptr(), at(3.0, 3.0)) });
    (0..50).for_each(|_| ok(wayfold_crowd_step(world, 0.1)));

    let (mut agents, mut count) = ([WayfoldAgent::default(); 2], 0);
    let code = unsafe { wayfold_crowd_agents(world, agents.as_mut_ptr(), 1, &mut count) };
    fails(code, WayfoldError::ShortBuffer, "room for 1 agents, but needs 2");
    ok(unsafe { wayfold_crowd_agents(world, agents.as_mut_ptr(), count, &mut count) });
    let expected =
        [(at(1.0, 1.0), WayfoldAgentState::Idle), (at(3.0, 3.0), WayfoldAgentState::Arrived)];
    assert_eq!(agents.map(|agent| (agent.position, agent.state)), expected);
    fails(wayfold_crowd_step(world, -1.0), WayfoldError::InvalidRequest, "the time step is -1");
}

#[test]
fn threads_see_an_edit_whole_or_not_at_all_and_survive_a_free() {
    let world = world(floor());
    let detour = 2.0 + 2.0 * 13.0_f64.sqrt();
    thread::scope(|scope| {
        for searcher in [searcher(c"{}"); 2].into_iter().chain([searcher(c"{}")]) {
            scope.spawn(move || {
                loop {
                    let (code, route) = cross(searcher, world, &mut [at(0.0, 0.0); 8]);
                    if code != WayfoldError::None {
                        break fails(code, WayfoldError::InvalidHandle, "was freed");
                    }
                    assert!(route.length == 8.0 || (route.length - detour).abs() < 1e-9);
                }
            });
        }
        let edits = (0..200).map(|round| put_wall(world, [0.5, 3.0][round % 2]));
        let failures = edits.filter(|&code| code != WayfoldError::None).count();
        ok(wayfold_world_free(world));
        assert_eq!(failures, 0);
    });
}
