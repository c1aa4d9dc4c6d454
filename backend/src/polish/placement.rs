//! Chooses where in a cache line a function starts, so that its innermost loops lie in as few lines as they can.
//!
//! The processor fetches a line at a time: a short loop that straddles two can take half as long again. Cranelift
//! cannot pad within a function, so the whole function is moved.

use std::ops::Range;

use cranelift_codegen::CompiledCode;

pub(crate) const LINE: usize = 64;
/// Of a function that has no reason to start anywhere else.
pub(crate) const USUAL_ALIGNMENT: usize = 16;
/// One line more makes little difference to a longer loop.
const LONGEST: usize = 4 * LINE;
/// How many times more often a loop is taken to run than the one around it.
const ROUNDS: usize = 8;
const DEEPEST: usize = 6;
/// A function with more loops than this cannot please them all.
const MOST_LOOPS: usize = 64;

/// How far into a line the code had best start, in steps of its own alignment. `None` if that makes no difference.
pub(crate) fn best_start(loops: &[Range<usize>], align: usize) -> Option<usize> {
    let holds = |outer: &Range<usize>, inner: &Range<usize>| outer.start < inner.start && inner.end <= outer.end;
    let weighted: Vec<_> = loops
        .iter()
        .filter(|&range| range.len() <= LONGEST && !loops.iter().any(|other| holds(range, other)))
        .map(|range| (range, loops.iter().filter(|other| holds(other, range)).count().min(DEEPEST)))
        .map(|(range, depth)| (range, ROUNDS.pow(depth as u32) * LONGEST / range.len().next_multiple_of(LINE)))
        .collect();
    let lines = |range: &Range<usize>, start| (start + range.end - 1) / LINE - (start + range.start) / LINE;
    let cost = |&start: &usize| weighted.iter().map(|(range, weight)| weight * lines(range, start)).sum::<usize>();
    (0..LINE).step_by(align).min_by_key(|start| (cost(start), start % USUAL_ALIGNMENT)).filter(|_| !weighted.is_empty())
}

/// Each from its target to the end of its block.
pub(crate) fn backward_jumps(code: &CompiledCode) -> Vec<Range<usize>> {
    let (starts, length) = (&code.bb_starts, code.code_buffer().len());
    let end_of = |block| starts.get(starts.partition_point(|&it| it <= block)).map_or(length, |&next| next as usize);
    let backward = code.bb_edges.iter().filter(|(from, to)| to <= from);
    backward.map(|&(from, to)| to as usize..end_of(from)).take(MOST_LOOPS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_is_moved_off_the_edge_of_a_line() {
        let with_loop = |range, align| best_start(&[range], align);
        assert_eq!(with_loop(10..50, 16), Some(0));
        assert_eq!(with_loop(40..80, 16), Some(32));
        assert_eq!(with_loop(10..73, 2), Some(54));
        assert_eq!(best_start(&[], 16), None);
    }
}
