// Turns the time-outs of <chrono> into the deadlines that POSIX waits for.
#pragma once

#include <glassc/clocks.h>

namespace std::__glassc {

// The reading that the monotonic clock will have after `span`.
template <class Rep, class Period> timespec deadline_after(const chrono::duration<Rep, Period>& span) {
    constexpr double century = 3e9; // As good as for ever, and far from overflowing.
    double seconds = double(span.count()) * Period::num / Period::den;
    seconds = seconds < 0 ? 0 : seconds > century ? century : seconds;

    timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    long nanoseconds = deadline.tv_nsec + long(seconds * nano::den) + 1;
    deadline.tv_sec += nanoseconds / nano::den;
    deadline.tv_nsec = nanoseconds % nano::den;
    return deadline;
}

} // namespace std::__glassc
