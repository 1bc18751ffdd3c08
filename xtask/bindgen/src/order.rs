//! Puts functions that are alike side by side.
//!
//! gzip finds repeats only within 32 kB, and the copies of a generic function lie anywhere in a module. So
//! each next function is the one that has most in common with the last few. That takes 2 to 4% off.

use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;
use std::error::Error;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

/// The bytes of a run that is worth a repeat.
const RUN: usize = 6;
/// A run that more functions have is everywhere, and says nothing about which are alike.
const MOST_OWNERS: usize = 60;
/// The bytes of the functions that count as the last few.
const WINDOW: usize = 8000;

pub fn for_gzip(wasm: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut imports, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imports += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let order = by_likeness(&bodies);
    let mut numbers = Vec::from_iter(0..(imports + order.len()) as u32);
    for (place, &old) in order.iter().enumerate() {
        numbers[imports + old] = (imports + place) as u32;
    }
    let mut module = Module::new();
    Mover { order, numbers }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

fn by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    let mut owners = HashMap::<&[u8], Vec<usize>>::new();
    for (body, bytes) in bodies.iter().enumerate() {
        for run in bytes.windows(RUN) {
            let list = owners.entry(run).or_default();
            list.extend((list.last() != Some(&body)).then_some(body));
        }
    }
    let shared =
        Vec::from_iter(owners.into_values().filter(|it| (2..MOST_OWNERS).contains(&it.len())));
    let mut runs_of = vec![Vec::new(); bodies.len()];
    for (run, owners) in shared.iter().enumerate() {
        owners.iter().for_each(|&body| runs_of[body].push(run));
    }

    // How many functions in the window have each run, and how many of those runs each function has.
    let (mut in_window, mut scores) = (vec![0_i32; shared.len()], vec![0_i32; bodies.len()]);
    let mut count = |body: usize, change: i32, scores: &mut [i32]| {
        for &run in &runs_of[body] {
            let was_absent = in_window[run] == 0;
            in_window[run] += change;
            if was_absent || in_window[run] == 0 {
                shared[run].iter().for_each(|&owner| scores[owner] += change);
            }
        }
    };
    let (mut left, mut order) = (Vec::from_iter(0..bodies.len()), Vec::new());
    let (mut window, mut size) = (VecDeque::new(), 0);
    loop {
        let share = |body: usize| f64::from(scores[body]) / (bodies[body].len() + 20) as f64;
        let best = (0..left.len()).max_by(|&a, &b| share(left[a]).total_cmp(&share(left[b])));
        let Some(body) = best.map(|at| left.swap_remove(at)) else { return order };
        while size > WINDOW
            && let Some(oldest) = window.pop_front()
        {
            count(oldest, -1, &mut scores);
            size -= bodies[oldest].len();
        }
        count(body, 1, &mut scores);
        size += bodies[body].len();
        window.push_back(body);
        order.push(body);
    }
}

struct Mover {
    /// The old places of the functions that have a body.
    order: Vec<usize>,
    /// Each function's new index, by its old one.
    numbers: Vec<u32>,
}

impl Reencode for Mover {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, reencode::Error> {
        Ok(self.numbers[old as usize])
    }

    fn parse_function_section(
        &mut self,
        out: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), reencode::Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.iter().for_each(|&old| _ = out.function(types[old]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        out: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), reencode::Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order
            .clone()
            .into_iter()
            .try_for_each(|old| self.parse_function_body(out, bodies[old].clone()))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn functions_that_are_alike_come_together() {
        let bodies = [
            "one sort of code",
            "quite another thing",
            "one sort of code too",
            "quite another thing too",
        ];
        let order = super::by_likeness(&bodies.map(str::as_bytes));
        assert!(
            order.len() == 4 && order.chunks(2).all(|pair| pair[0].abs_diff(pair[1]) == 2),
            "{order:?}"
        );
    }
}
