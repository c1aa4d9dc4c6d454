// The four distributions that programs use most [rand.dist]. Their parameters have the standard's names.
#pragma once

#include <glassc/math_overloads.h>
#include <glassc/random_text.h>
#include <glassc/uniform_int.h>
#include <limits>

// What every distribution has in the same words.
#define GLASSC_DISTRIBUTION(name) \
    explicit name(const param_type& parameters) : parameters_(parameters) {} \
    param_type param() const { return parameters_; } \
    void param(const param_type& parameters) { parameters_ = parameters; } \
    template <class Engine> result_type operator()(Engine& engine) { return (*this)(engine, parameters_); } \
    friend bool operator!=(const name& left, const name& right) { return !(left == right); }

// A param_type of two numbers, and the distribution's constructors and accessors for them.
#define GLASSC_TWO_PARAMETERS(name, first, second, second_default) \
    struct param_type { \
        using distribution_type = name; \
        param_type() : param_type(0) {} \
        explicit param_type(result_type first, result_type second = second_default) : first_(first), second_(second) {} \
        result_type first() const { return first_; } \
        result_type second() const { return second_; } \
        friend bool operator==(const param_type& left, const param_type& right) { \
            return left.first_ == right.first_ && left.second_ == right.second_; \
        } \
        friend bool operator!=(const param_type& left, const param_type& right) { return !(left == right); } \
\
    private: \
        result_type first_, second_; \
    }; \
    name() : name(0) {} \
    result_type first() const { return parameters_.first(); } \
    result_type second() const { return parameters_.second(); } \
    GLASSC_DISTRIBUTION(name)

// The rest of a distribution between a() and b().
#define GLASSC_UNIFORM(name) \
    void reset() {} \
    result_type min() const { return a(); } \
    result_type max() const { return b(); } \
    friend bool operator==(const name& left, const name& right) { return left.parameters_ == right.parameters_; } \
    template <class Char, class Traits> \
    friend basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& out, const name& written) { \
        __glassc::exact_format<result_type, Char, Traits> format(out); \
        return out << written.a() << out.fill() << written.b(); \
    } \
    template <class Char, class Traits> \
    friend basic_istream<Char, Traits>& operator>>(basic_istream<Char, Traits>& in, name& read) { \
        __glassc::exact_format<result_type, Char, Traits> format(in); \
        if (result_type a, b; in >> a >> b) read.param(param_type(a, b)); \
        return in; \
    }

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
        scale *= range + 1.0L;
    } while ((filled += bits_per_draw) < wanted);
    return sum / scale < 1 ? sum / scale : std::nextafter(Real(1), Real(0));
}

template <class Integer = int> class uniform_int_distribution {
    static_assert(__is_integral(Integer), "uniform_int_distribution needs an integer type");

public:
    using result_type = Integer;

    GLASSC_TWO_PARAMETERS(uniform_int_distribution, a, b, numeric_limits<Integer>::max())
    GLASSC_UNIFORM(uniform_int_distribution)
    explicit uniform_int_distribution(Integer a, Integer b = numeric_limits<Integer>::max()) : parameters_(a, b) {}

    template <class Engine> Integer operator()(Engine& engine, const param_type& range) {
        return __glassc::uniform_up_to(engine, (unsigned long)range.b() - range.a()) + range.a();
    }

private:
    param_type parameters_;
};

template <class Real = double> class uniform_real_distribution {
    static_assert(__is_floating_point(Real), "uniform_real_distribution needs a floating type");

public:
    using result_type = Real;

    GLASSC_TWO_PARAMETERS(uniform_real_distribution, a, b, 1)
    GLASSC_UNIFORM(uniform_real_distribution)
    explicit uniform_real_distribution(Real a, Real b = 1) : parameters_(a, b) {}

    template <class Engine> Real operator()(Engine& engine, const param_type& range) {
        return std::generate_canonical<Real, 64>(engine) * (range.b() - range.a()) + range.a();
    }

private:
    param_type parameters_;
};

template <class Real = double> class normal_distribution {
    static_assert(__is_floating_point(Real), "normal_distribution needs a floating type");

public:
    using result_type = Real;

    GLASSC_TWO_PARAMETERS(normal_distribution, mean, stddev, 1)
    explicit normal_distribution(Real mean, Real stddev = 1) : parameters_(mean, stddev) {}

    void reset() { has_spare_ = false; }
    Real min() const { return numeric_limits<Real>::lowest(); }
    Real max() const { return numeric_limits<Real>::max(); }

    // Marsaglia's polar method, which gives two numbers at a time.
    template <class Engine> Real operator()(Engine& engine, const param_type& shape) {
        if (!(has_spare_ = !has_spare_)) return spare_ * shape.stddev() + shape.mean();
        Real x, y, square;
        do {
            x = 2 * std::generate_canonical<Real, 64>(engine) - 1.0;
            y = 2 * std::generate_canonical<Real, 64>(engine) - 1.0;
            square = x * x + y * y;
        } while (square > 1 || square == 0);
        Real factor = std::sqrt(-2 * std::log(square) / square);
        spare_ = x * factor;
        return y * factor * shape.stddev() + shape.mean();
    }

    friend bool operator==(const normal_distribution& left, const normal_distribution& right) {
        return left.parameters_ == right.parameters_ && left.has_spare_ == right.has_spare_ &&
               (!left.has_spare_ || left.spare_ == right.spare_);
    }

    template <class Char, class Traits>
    friend basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& out, const normal_distribution& written) {
        __glassc::exact_format<Real, Char, Traits> format(out);
        out << written.mean() << out.fill() << written.stddev() << out.fill() << written.has_spare_;
        return written.has_spare_ ? out << out.fill() << written.spare_ : out;
    }

    template <class Char, class Traits>
    friend basic_istream<Char, Traits>& operator>>(basic_istream<Char, Traits>& in, normal_distribution& read) {
        __glassc::exact_format<Real, Char, Traits> format(in);
        Real mean, stddev;
        bool has_spare;
        if (in >> mean >> stddev >> has_spare && (!has_spare || in >> read.spare_))
            read.parameters_ = param_type(mean, stddev), read.has_spare_ = has_spare;
        return in;
    }

private:
    param_type parameters_;
    Real spare_ = 0;
    bool has_spare_ = false;
};

class bernoulli_distribution {
public:
    using result_type = bool;

    struct param_type {
        using distribution_type = bernoulli_distribution;
        param_type() : param_type(0.5) {}
        explicit param_type(double p) : p_(p) {}
        double p() const { return p_; }
        friend bool operator==(const param_type& left, const param_type& right) { return left.p_ == right.p_; }
        friend bool operator!=(const param_type& left, const param_type& right) { return left.p_ != right.p_; }

    private:
        double p_;
    };

    bernoulli_distribution() : bernoulli_distribution(0.5) {}
    explicit bernoulli_distribution(double p) : parameters_(p) {}
    GLASSC_DISTRIBUTION(bernoulli_distribution)

    void reset() {}
    double p() const { return parameters_.p(); }
    bool min() const { return false; }
    bool max() const { return true; }
    template <class Engine> bool operator()(Engine& engine, const param_type& chance) {
        return std::generate_canonical<double, 64>(engine) < chance.p();
    }

    friend bool operator==(const bernoulli_distribution& left, const bernoulli_distribution& right) {
        return left.parameters_ == right.parameters_;
    }

    template <class Char, class Traits>
    friend basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& out, const bernoulli_distribution& written) {
        __glassc::exact_format<double, Char, Traits> format(out);
        return out << written.p();
    }

    template <class Char, class Traits>
    friend basic_istream<Char, Traits>& operator>>(basic_istream<Char, Traits>& in, bernoulli_distribution& read) {
        if (double p; in >> p) read.param(param_type(p));
        return in;
    }

private:
    param_type parameters_;
};

} // namespace std
