//! Makes each panic a bare trap.
//!
//! The modules abort on a panic and have nowhere to print, so all that JavaScript ever sees is a trap.
//! Yet the compiler keeps each message, and the file and line of each bounds check: a twentieth of the
//! download. Its own switch for this is not in stable Rust. Every check stays.

use std::collections::HashSet;

use walrus::ir::{Instr, InstrLocId, InstrSeq, Value, VisitorMut, dfs_pre_order_mut};
use walrus::{ConstExpr, DataKind, FunctionId, Module};

/// Parts of the names of the standard library's functions that only panic. A call is cut only if the
/// compiler also knows that it never returns.
const NAMES: [&str; 8] = [
    "panic",
    "slice_index_fail",
    "slice_error_fail",
    "len_mismatch_fail",
    "unwrap_failed",
    "expect_failed",
    "capacity_overflow",
    "handle_error",
];

pub fn strip(module: &mut Module) {
    let is_panic = |name: &str| NAMES.iter().any(|part| name.contains(part));
    let panics = module.funcs.iter().filter(|it| it.name.as_deref().is_some_and(is_panic));
    let mut cutter = Cutter(panics.map(walrus::Function::id).collect());
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut cutter, function, function.entry_block());
    }
    for id in Vec::from_iter(module.data.iter().map(walrus::Data::id)) {
        let data = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(start)), .. } = data.kind {
            blank_locations(&mut data.value, start as usize);
        }
    }
    walrus::passes::gc::run(module);
}

struct Cutter(HashSet<FunctionId>);

impl VisitorMut for Cutter {
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        let is_panic = |pair: &[(Instr, InstrLocId)]| matches!(pair, [(Instr::Call(call), _), (Instr::Unreachable(_), _)] if self.0.contains(&call.func));
        let Some(call) = block.windows(2).position(is_panic) else { return };
        // A trap takes whatever is on the stack, so all that has no other effect can go too.
        let has_effect = |(it, _): &(Instr, _)| {
            use Instr::{Binop, Const, Load, LocalGet, LocalSet, LocalTee, Store, Unop};
            !matches!(
                it,
                Const(_)
                    | LocalGet(_)
                    | LocalSet(_)
                    | LocalTee(_)
                    | Binop(_)
                    | Unop(_)
                    | Load(_)
                    | Store(_)
            )
        };
        let first = block[..call].iter().rposition(has_effect).map_or(0, |at| at + 1);
        block.drain(first..=call);
    }
}

/// Zeroes each `core::panic::Location` in `data`, and the name of its file. It is four words: the address
/// and the length of a name that ends in `.rs` and a NUL, a line and a column.
fn blank_locations(data: &mut [u8], start: usize) {
    let mut blanks = Vec::new();
    for at in (start.next_multiple_of(4) - start..data.len().saturating_sub(15)).step_by(4) {
        let word = |index: usize| u32::from_le_bytes(data[at..].as_chunks().0[index]) as usize;
        let name = word(0).checked_sub(start).map(|first| first..first + word(1) + 1);
        if let Some(name) = name.filter(|it| data.get(it.clone()).is_some_and(is_source_file)) {
            blanks.extend([name, at..at + 16]);
        }
    }
    blanks.into_iter().for_each(|range| data[range].fill(0));
}

fn is_source_file(text: &[u8]) -> bool {
    text.strip_suffix(b".rs\0").is_some_and(|path| !path.iter().any(u8::is_ascii_control))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_location_is_blanked_and_other_text_is_not() {
        let words = |words: [u32; 4]| words.map(u32::to_le_bytes).concat();
        let (place, message) = (words([1000, 4, 7, 9]), words([1005, 3, 7, 9]));
        let mut data = [&b"a.rs\0bad"[..], &place, &message].concat();
        super::blank_locations(&mut data, 1000);
        assert_eq!(data, [&b"\0\0\0\0\0bad"[..], &[0; 16], &message].concat());
    }
}
