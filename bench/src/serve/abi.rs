//! The C interface's hot calls, beside the same work in Rust.
//!
//! Each C function is called through a pointer that the compiler cannot see through, as it would be
//! in a shared library.

#![allow(unsafe_code)]

use std::ffi::CStr;
use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use wayfold::{
    AgentOptions, Crowd, CrowdOptions, Filter, IndexOptions, Map, Point, Query, Searcher, Shape,
    Task, World,
};
use wayfold_ffi::*;

use crate::data::DataFolder;
use crate::navmesh::Case;
use crate::table::{Table, duration, times};
use crate::targets::{Goal, Target};
use crate::timing::Rounds;

/// The moves or rays of one call, as from a tick's worth of players.
const LIST: usize = 64;
/// In metres.
const STRIDE: f64 = 2.0;
const AGENTS: usize = 100;
const TICK: f64 = 0.05;

/// Prints the table, and gives the target.
pub fn run(data: &DataFolder, rounds: Rounds) -> Result<Vec<Target>> {
    let mut table = Table::new(&["Map", "Call", "Rust", "C", "C over Rust"]);
    let (mut worst, mut is_sound) = (0.0, true);
    for case in [Case::Aurora, Case::Laya] {
        let workload = case.workload(data, 1)?.context("the case has no queries")?;
        eprintln!("C interface: {}", workload.title);
        let map = workload.source.wayfold()?.with_index(&IndexOptions::default())?;
        let ends = workload.queries.iter().map(|it| [it.from, it.to].map(|end| end.map(f64::from)));
        let mut race = Race::new(map, ends.collect(), rounds)?;
        let rows = [
            ("route", race.routes()),
            ("slide, in lists", race.slides(LIST)),
            ("slide, one a call", race.slides(1)),
            ("ray, in lists", race.rays(LIST)),
            ("ray, one a call", race.rays(1)),
            ("move an obstacle", race.obstacles()),
            ("step and read 100 agents", race.crowds()?),
        ];
        for (call, [rust, c]) in rows {
            let ratio = format!("{:.3}×", c / rust);
            table.row([workload.title.into(), call.into(), duration(rust), duration(c), ratio]);
            worst = f64::max(worst, c / rust);
        }
        is_sound &= race.is_sound;
    }
    println!("### C interface\n\n{table}");
    let (name, goal) = ("C over Rust, for the worst call", Goal::AtMost(1.05));
    Ok(vec![Target { name, goal, measured: Some(worst), is_sound, show: times }])
}

/// One map, loaded on both sides.
struct Race {
    rust: (Searcher, World),
    c: (WayfoldSearcher, WayfoldWorld),
    ends: Vec<[Point; 2]>,
    rounds: Rounds,
    /// Whether both sides have given the same bits.
    is_sound: bool,
}

impl Race {
    fn new(map: Map, ends: Vec<[Point; 2]>, rounds: Rounds) -> Result<Self> {
        let (bytes, mut handle, mut c) = (map.to_bytes(), 0, (0, 0));
        // SAFETY: each pointer is to a local, or is null where that is allowed.
        unsafe {
            check(wayfold_map_read(bytes.as_ptr(), bytes.len(), &mut handle))?;
            check(wayfold_searcher_new(std::ptr::null(), &mut c.0))?;
            check(wayfold_world_new(handle, &mut c.1))?;
        }
        check(wayfold_map_free(handle))?;
        let rust = (Searcher::new(), World::new(Map::from_bytes(&bytes)?));
        Ok(Self { rust, c, ends, rounds, is_sound: true })
    }

    /// The mean times of `rust` and `c`, each of which is given an item and returns a figure of its
    /// answer, or `None` if it failed.
    fn time(
        &mut self,
        items: usize,
        mut rust: impl FnMut(&mut Searcher, &mut World, usize) -> Option<f64>,
        mut c: impl FnMut(WayfoldSearcher, WayfoldWorld, usize) -> Option<f64>,
    ) -> [f64; 2] {
        let mut figures = [vec![None; items], vec![None; items]];
        let times = self.rounds.time(2, items, |side, item| {
            figures[side][item] = match side {
                0 => rust(&mut self.rust.0, &mut self.rust.1, item),
                _ => c(self.c.0, self.c.1, item),
            };
        });
        self.is_sound &= figures[0] == figures[1] && !figures[0].contains(&None);
        [times[0].mean, times[1].mean]
    }

    fn routes(&mut self) -> [f64; 2] {
        let (ends, mut points) = (self.ends.clone(), vec![WayfoldPoint::default(); 4096]);
        let queries = Vec::from_iter(ends.iter().map(|[from, to]| Query::new(from, to)));
        let find = black_box(wayfold_find_path as unsafe extern "C" fn(_, _, _, _, _, _, _) -> _);
        self.time(
            ends.len(),
            |searcher, world, item| {
                let route = searcher.find_path(world, &queries[item]).ok()?;
                Some(route.path().map_or(0.0, |path| path.length))
            },
            |searcher, world, item| {
                let ([from, to], mut route) = (ends[item].map(Into::into), WayfoldRoute::default());
                let (start, room) = (points.as_mut_ptr(), points.len());
                // SAFETY: both outputs are locals, and `room` is the length of the second.
                check(unsafe { find(searcher, world, from, to, &raw mut route, start, room) })
                    .ok()?;
                Some(route.length)
            },
        )
    }

    fn slides(&mut self, list: usize) -> [f64; 2] {
        let filter = Filter::default();
        let slide = |searcher: &mut Searcher, world: &World, from: Point, to| {
            Some(searcher.slide(world, from, to, &filter).ok()?.unwrap_or(from)[0])
        };
        self.moves(list, slide, wayfold_slide, |landing| landing.point.x)
    }

    fn rays(&mut self, list: usize) -> [f64; 2] {
        let filter = Filter::default();
        let cast = |searcher: &mut Searcher, world: &World, from, to| {
            Some(searcher.raycast(world, from, to, &filter).ok()?.map_or(0.0, |ray| ray.share))
        };
        self.moves(list, cast, wayfold_raycast, |ray| ray.share)
    }

    /// The time of one move, a stride from a query's start toward its goal, in calls of `list`.
    fn moves<T: Clone + Default>(
        &mut self,
        list: usize,
        rust: impl Fn(&mut Searcher, &World, Point, Point) -> Option<f64>,
        c: unsafe extern "C" fn(u64, u64, *const WayfoldMove, usize, *mut T) -> WayfoldError,
        figure: impl Fn(&T) -> f64,
    ) -> [f64; 2] {
        let moves = Vec::from_iter(self.ends.iter().map(stride));
        let (batches, _) = moves.as_chunks::<LIST>();
        let (c, mut results) = (black_box(c), vec![T::default(); list]);
        let times = self.time(
            batches.len(),
            |searcher, world, item| {
                let each = |it: &WayfoldMove| rust(searcher, world, it.from.into(), it.to.into());
                batches[item].iter().map(each).sum()
            },
            |searcher, world, item| {
                batches[item].chunks_exact(list).try_fold(0.0, |sum, moves| {
                    // SAFETY: both buffers have `list` items.
                    check(unsafe {
                        c(searcher, world, moves.as_ptr(), list, results.as_mut_ptr())
                    })
                    .ok()?;
                    Some(results.iter().fold(sum, |sum, result| sum + figure(result)))
                })
            },
        );
        times.map(|time| time / LIST as f64)
    }

    fn obstacles(&mut self) -> [f64; 2] {
        let (ends, size) = (self.ends.clone(), [1.0, 1.0, 2.0]);
        let put = black_box(wayfold_put_box as unsafe extern "C" fn(_, _, _, _, _) -> _);
        self.time(
            ends.len().min(500),
            |_, world, item| {
                let cart = Shape::Box { center: ends[item][0], size, yaw: 1.0 };
                world.put_obstacle("cart", cart).ok().map(|()| 0.0)
            },
            |_, world, item| {
                // SAFETY: the id is a literal.
                let code =
                    unsafe { put(world, c"cart".as_ptr(), ends[item][0].into(), size.into(), 1.0) };
                check(code).ok().map(|()| 0.0)
            },
        )
    }

    /// Each item is a tick. Both crowds go through the same ticks, as agents patrol between ends.
    fn crowds(&mut self) -> Result<[f64; 2]> {
        let (options, world) = (AgentOptions::default(), &self.rust.1);
        let (radius, speed) = (options.body_radius(), options.pace.speed);
        let mut crowd = Crowd::new(world, CrowdOptions::default())?;
        let patrols = self.ends.iter().rev().take(AGENTS);
        for (number, stops) in patrols.enumerate() {
            let (id, name) = (number.to_string(), std::ffi::CString::new(number.to_string())?);
            crowd.put_agent(world, &id, stops[1], options.clone())?;
            crowd.set_task(&id, Task::patrol(stops.map(Into::into).into(), 0.0))?;
            let (id, stops) = (name.as_ptr(), stops.map(WayfoldPoint::from));
            // SAFETY: the id and the two stops are locals.
            unsafe {
                check(wayfold_put_agent(self.c.1, id, stops[1], radius, speed))?;
                check(wayfold_agent_patrol(self.c.1, id, stops.as_ptr(), 2, 0.0))?;
            }
        }
        let step = black_box(wayfold_crowd_step as extern "C" fn(_, _) -> _);
        let read = black_box(wayfold_crowd_agents as unsafe extern "C" fn(_, _, _, _) -> _);
        let (mut agents, mut count) = ([WayfoldAgent::default(); AGENTS], 0_usize);
        Ok(self.time(
            100,
            |_, world, _| {
                crowd.step(world, TICK).ok()?;
                Some(crowd.agents().iter().map(|agent| agent.pose().position[0]).sum())
            },
            |_, world, _| {
                check(step(world, TICK)).ok()?;
                // SAFETY: the buffer has `AGENTS` items.
                check(unsafe { read(world, agents.as_mut_ptr(), AGENTS, &raw mut count) }).ok()?;
                Some(agents.iter().map(|agent| agent.position.x).sum())
            },
        ))
    }
}

impl Drop for Race {
    fn drop(&mut self) {
        wayfold_searcher_free(self.c.0);
        wayfold_world_free(self.c.1);
    }
}

fn stride(&[from, to]: &[Point; 2]) -> WayfoldMove {
    let share = (STRIDE / (to[0] - from[0]).hypot(to[2] - from[2])).min(1.0);
    let to = [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
    WayfoldMove { from: from.into(), to: to.into() }
}

fn check(code: WayfoldError) -> Result<()> {
    // SAFETY: the message is a C string until this thread's next call.
    let message = || unsafe { CStr::from_ptr(wayfold_last_error()) }.to_string_lossy().into_owned();
    ensure!(code == WayfoldError::None, message());
    Ok(())
}
