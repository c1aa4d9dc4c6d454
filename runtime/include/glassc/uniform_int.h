// An unbiased integer from a random engine, the one that g++'s uniform_int_distribution would give.
#pragma once

#include <glassc/base.h>

#if __cplusplus >= 202002L
#include <concepts>

namespace std {
template <class Generator>
concept uniform_random_bit_generator =
    invocable<Generator&> && unsigned_integral<invoke_result_t<Generator&>> && requires {
        { Generator::min() } -> same_as<invoke_result_t<Generator&>>;
        { Generator::max() } -> same_as<invoke_result_t<Generator&>>;
        requires bool_constant<(Generator::min() < Generator::max())>::value;
    };
} // namespace std
#endif

namespace std::__glassc {

// Lemire's method: the high half of a random word times the number of outcomes, drawn again where that would be biased.
template <class Word, class DoubleWord, class Engine> Word scaled_draw(Engine& engine, Word outcomes) {
    DoubleWord product;
    do product = DoubleWord(engine() - engine.min()) * outcomes;
    while (Word(product) < outcomes && Word(product) < Word(-outcomes) % outcomes);
    return product >> 8 * sizeof(Word);
}

// Gives each of 0, 1, ..., `largest` with the same probability.
template <class Engine> unsigned long uniform_up_to(Engine& engine, unsigned long largest) {
    constexpr unsigned long range = Engine::max() - Engine::min();
    if (largest == range) return engine() - engine.min();

    if constexpr (range == ~0ul) {
        return __glassc::scaled_draw<unsigned long, unsigned __int128>(engine, largest + 1);
    } else if (largest > range) {
        // One draw is not enough: it gives the last digit, in base range + 1.
        unsigned long upper, result;
        do {
            upper = (range + 1) * __glassc::uniform_up_to(engine, largest / (range + 1));
            result = upper + (engine() - engine.min());
        } while (result > largest || result < upper);
        return result;
    } else if constexpr (range == ~0u) {
        return __glassc::scaled_draw<unsigned, unsigned long>(engine, largest + 1);
    } else {
        unsigned long share = range / (largest + 1), result;
        do result = (engine() - engine.min()) / share;
        while (result > largest);
        return result;
    }
}

} // namespace std::__glassc
