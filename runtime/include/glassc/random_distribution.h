// What all distributions share [rand.req.dist].
//
// Each is written as a *law*: a class that holds the parameters, which makes it the distribution's param_type, and
// whose `draw` makes one number from a `sampler`.
#pragma once

#include <cmath>
#include <limits>

namespace std {

// A number in [0, 1), from as many draws as it takes to fill the mantissa.
template <class Real, size_t Bits, class Engine> Real generate_canonical(Engine& engine) {
    constexpr unsigned long range = Engine::max() - Engine::min();
    constexpr size_t digits = numeric_limits<Real>::digits, wanted = Bits < digits ? Bits : digits;
    const size_t bits_per_draw = range == ~0ul ? 64 : 63 - __builtin_clzl(range + 1);

    Real sum = 0, scale = 1;
    size_t filled = 0;
    do {
        sum += Real(engine() - engine.min()) * scale;
        scale *= Real(range) + 1;
    } while ((filled += bits_per_draw) < wanted);
    return sum < scale ? sum / scale : std::nextafter(Real(1), Real(0));
}

namespace __glassc {

// Normal numbers come in pairs, and the second waits here. A law may keep two such sequences apart.
template <class Real> struct spare_normals {
    Real value[2] = {};
    bool is_waiting[2] = {};
};

// The elementary draws that the laws are made of.
template <class Real, class Engine> struct sampler {
    Engine& engine;
    spare_normals<Real>& spares;

    Real uniform() { return std::generate_canonical<Real, 64>(engine); }
    Real exponential() { return -std::log(1 - uniform()); }

    // Marsaglia's polar method.
    Real normal(int sequence = 0) {
        if (!(spares.is_waiting[sequence] ^= true)) return spares.value[sequence];
        Real x, y, square;
        do {
            x = 2 * uniform() - 1;
            y = 2 * uniform() - 1;
            square = x * x + y * y;
        } while (square > 1 || square == 0);
        Real factor = std::sqrt(-2 * std::log(square) / square);
        spares.value[sequence] = x * factor;
        return y * factor;
    }

    // Marsaglia and Tsang's method. A shape below one is drawn as one more, and scaled back.
    Real gamma(Real shape, int sequence = 0) {
        Real d = (shape < 1 ? shape + 1 : shape) - Real(1) / 3, c = 1 / std::sqrt(9 * d);
        Real x, v, u;
        do {
            do x = normal(sequence), v = 1 + c * x;
            while (v <= 0);
            v = v * v * v;
            u = uniform();
        } while (u > 1 - 0.0331 * x * x * x * x && std::log(u) > 0.5 * x * x + d * (1 - v + std::log(v)));
        if (shape >= 1) return d * v;
        do u = uniform();
        while (u == 0);
        return std::pow(u, 1 / shape) * d * v;
    }
};

template <class Law> class distribution : public Law {
public:
    using result_type = typename Law::result_type;
    using param_type = Law;

    using Law::Law;
    distribution() = default;
    explicit distribution(const Law& parameters) : Law(parameters) {}

    Law param() const { return *this; }
    void param(const Law& parameters) { Law::operator=(parameters); }
    void reset() { spares_ = {}; }

    template <class Engine> result_type operator()(Engine& engine) { return (*this)(engine, *this); }

    template <class Engine> result_type operator()(Engine& engine, const Law& parameters) {
        return parameters.draw(sampler<Real, Engine>{engine, spares_});
    }

private:
    using Real = conditional_t<__is_floating_point(result_type), result_type, double>;

    spare_normals<Real> spares_;
};

// The base of the laws that have at most two parameters. Most of them range over all that is not negative.
template <class Result, class First = Result, class Second = First> struct law {
    using result_type = Result;

    Result min() const { return 0; }
    Result max() const { return numeric_limits<Result>::max(); }
    bool operator==(const law& other) const { return first_ == other.first_ && second_ == other.second_; }
    bool operator!=(const law& other) const { return !(*this == other); }

protected:
    law(First first, Second second = {}) : first_(first), second_(second) {}

    First first_;
    Second second_;
};

} // namespace __glassc
} // namespace std

// Defines NAME_distribution from NAME_law. `Deduced` is its argument when the program gives none, in terms of the type
// `Given` of the constructor's first argument.
#define GLASSC_DISTRIBUTION(name, Default, Deduced) \
    inline namespace __lean { \
    template <class Result = Default> \
    class name##_distribution : public __glassc::distribution<__glassc::name##_law<Result>> { \
    public: \
        using __glassc::distribution<__glassc::name##_law<Result>>::distribution; \
    }; \
    template <class Given, class... Rest> name##_distribution(Given, Rest...)->name##_distribution<Deduced>; \
    }
