// Shifts elements to the right with iterators that only go forwards [alg.shift].
#pragma once

namespace std::__glassc {

// The places before `middle` are a ring, in which each of the `kept` elements waits for its turn.
template <class Forward, class Count, class Swap, class Move>
constexpr Forward shift_through_ring(Forward first, Forward middle, Count shift, Count kept, Swap swap, Move move) {
    Forward waiting = first, at = middle;
    for (; kept > 0; --kept, (void)++at) {
        if (kept > shift) swap(at, waiting);
        else move(at, waiting);
        if (++waiting == middle) waiting = first;
    }
    return middle;
}

} // namespace std::__glassc
