//! Chooses where in a cache line a function starts, so that its innermost loops lie in as few lines as they can.
//!
//! The processor fetches a line at a time: a short loop that straddles two can take half as long again. Cranelift
//! cannot pad within a function, so the whole function is moved.

use std::ops::Range;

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
pub(crate) fn best_start(code: &[u8], align: usize) -> Option<usize> {
    let loops: Vec<_> = backward_jumps(code).take(MOST_LOOPS).collect();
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

/// Each from its target to its end. Cranelift gives every jump a 32-bit displacement, so a backward one is easy to
/// spot. Data that looks like one costs only a worse choice.
fn backward_jumps(code: &[u8]) -> impl Iterator<Item = Range<usize>> {
    code.array_windows().zip(6usize..).filter_map(|(&[first, second, ref displacement @ ..], end): (&[u8; 6], _)| {
        let is_jump = second == 0xe9 || (first == 0x0f && second & 0xf0 == 0x80);
        let target = end.checked_add_signed(i32::from_le_bytes(*displacement) as isize);
        target.filter(|&target| is_jump && target < end).map(|target| target..end)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_loop(range: Range<usize>) -> Vec<u8> {
        let jump = [&[0x0f, 0x85][..], &(-(range.len() as i32)).to_le_bytes()].concat();
        [vec![0x90; range.end - jump.len()], jump].concat()
    }

    #[test]
    fn a_loop_is_moved_off_the_edge_of_a_line() {
        assert_eq!(best_start(&with_loop(10..50), 16), Some(0));
        assert_eq!(best_start(&with_loop(40..80), 16), Some(32));
        assert_eq!(best_start(&with_loop(10..73), 2), Some(54));
        assert_eq!(best_start(&[0x90; 80], 16), None);
    }
}
