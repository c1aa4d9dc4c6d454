// Random orders and random samples [alg.random.shuffle], [alg.random.sample].
// The generator is drawn from as g++ does, so that a seed gives the same result.
#pragma once
#include <cstdlib>
#include <glassc/algorithm_base.h>
#include <glassc/uniform_int.h>

namespace std {

namespace __glassc {

template <class Generator> size_t draw_below(size_t bound, Generator& generator) {
    return __glassc::uniform_up_to(generator, bound - 1);
}

// Whether one draw is enough for two numbers below `bound`, as its quotient and remainder.
template <class Generator> bool draws_two(size_t bound, Generator& generator) {
    return size_t(generator.max() - generator.min()) / bound >= bound;
}

} // namespace __glassc

// Swaps each element with one at or before it.
template <class Random, class Generator> void shuffle(Random first, Random last, Generator&& generator) {
    size_t size = last - first;
    if (size == 0) return;
    bool in_twos = __glassc::draws_two(size, generator);
    for (size_t next = 1; next < size; ++next) {
        if (in_twos && (size - next) % 2 == 0) {
            size_t both = __glassc::draw_below((next + 1) * (next + 2), generator);
            std::iter_swap(first + next, first + both / (next + 2));
            ++next;
            std::iter_swap(first + next, first + both % (next + 1));
        } else {
            std::iter_swap(first + next, first + __glassc::draw_below(next + 1, generator));
        }
    }
}

template <class Random, class Generator> void random_shuffle(Random first, Random last, Generator&& below) {
    for (ptrdiff_t next = 1; next < last - first; ++next)
        if (ptrdiff_t other = below(next + 1); other != next) std::iter_swap(first + next, first + other);
}

template <class Random> void random_shuffle(Random first, Random last) {
    std::random_shuffle(first, last, [](ptrdiff_t bound) { return std::rand() % bound; });
}

namespace __glassc {

// Each of the `left` elements is taken with the chance wanted / left.
template <class Forward, class Output, class Generator>
Output sample_among(Forward first, size_t left, Output out, ptrdiff_t count, Generator& generator) {
    size_t wanted = count > 0 ? count : 0;
    bool in_twos = left && __glassc::draws_two(left, generator);
    auto consider = [&](size_t drawn) {
        if (drawn < wanted) (void)(*out = *first), (void)++out, --wanted;
        (void)--left, ++first;
    };
    for (wanted = std::min(wanted, left); wanted;) {
        if (size_t second_bound = left - 1; in_twos && second_bound) {
            size_t both = __glassc::draw_below(left * second_bound, generator);
            consider(both / second_bound);
            consider(both % second_bound);
        } else {
            consider(__glassc::draw_below(left, generator));
        }
    }
    return out;
}

// The output is a reservoir: a later element replaces a random one.
template <class Input, class End, class Random, class Generator>
Random sample_into(Input first, End last, Random out, ptrdiff_t count, Generator& generator) {
    size_t wanted = count > 0 ? count : 0, met = 0;
    for (; first != last; (void)++met, ++first)
        if (size_t place = met < wanted ? met : __glassc::draw_below(met + 1, generator); place < wanted)
            out[place] = *first;
    return out + std::min(met, wanted);
}

} // namespace __glassc

template <class Input, class Output, class Count, class Generator>
Output sample(Input first, Input last, Output out, Count count, Generator&& generator) {
    if constexpr (__glassc::is_forward_iterator<Input>)
        return __glassc::sample_among(first, std::distance(first, last), out, count, generator);
    else return __glassc::sample_into(first, last, out, count, generator);
}

} // namespace std
