// The distributions of real numbers [rand.dist]. Their parameters have the standard's names.
#pragma once

#include <glassc/random_distribution.h>

namespace std {
namespace __glassc {

template <class Real> struct uniform_real_law : law<Real> {
    uniform_real_law() : uniform_real_law(0) {}
    explicit uniform_real_law(Real a, Real b = 1) : law<Real>(a, b) {}
    Real a() const { return this->first_; }
    Real b() const { return this->second_; }
    Real min() const { return a(); }
    Real max() const { return b(); }
    template <class Sampler> Real draw(Sampler source) const { return source.uniform() * (b() - a()) + a(); }
};

template <class Real> struct normal_law : law<Real> {
    normal_law() : normal_law(0) {}
    explicit normal_law(Real mean, Real stddev = 1) : law<Real>(mean, stddev) {}
    Real mean() const { return this->first_; }
    Real stddev() const { return this->second_; }
    Real min() const { return numeric_limits<Real>::lowest(); }
    template <class Sampler> Real draw(Sampler source) const { return source.normal() * stddev() + mean(); }
};

template <class Real> struct lognormal_law : law<Real> {
    lognormal_law() : lognormal_law(0) {}
    explicit lognormal_law(Real m, Real s = 1) : law<Real>(m, s) {}
    Real m() const { return this->first_; }
    Real s() const { return this->second_; }
    template <class Sampler> Real draw(Sampler source) const { return std::exp(s() * source.normal() + m()); }
};

template <class Real> struct exponential_law : law<Real> {
    exponential_law() : exponential_law(1) {}
    explicit exponential_law(Real lambda) : law<Real>(lambda) {}
    Real lambda() const { return this->first_; }
    template <class Sampler> Real draw(Sampler source) const { return source.exponential() / lambda(); }
};

template <class Real> struct gamma_law : law<Real> {
    gamma_law() : gamma_law(1) {}
    explicit gamma_law(Real alpha, Real beta = 1) : law<Real>(alpha, beta) {}
    Real alpha() const { return this->first_; }
    Real beta() const { return this->second_; }
    template <class Sampler> Real draw(Sampler source) const { return source.gamma(alpha()) * beta(); }
};

template <class Real> struct chi_squared_law : law<Real> {
    chi_squared_law() : chi_squared_law(1) {}
    explicit chi_squared_law(Real n) : law<Real>(n) {}
    Real n() const { return this->first_; }
    template <class Sampler> Real draw(Sampler source) const { return 2 * source.gamma(n() / 2); }
};

template <class Real> struct weibull_law : law<Real> {
    weibull_law() : weibull_law(1) {}
    explicit weibull_law(Real a, Real b = 1) : law<Real>(a, b) {}
    Real a() const { return this->first_; }
    Real b() const { return this->second_; }
    template <class Sampler> Real draw(Sampler source) const { return b() * std::pow(source.exponential(), 1 / a()); }
};

template <class Real> struct extreme_value_law : law<Real> {
    extreme_value_law() : extreme_value_law(0) {}
    explicit extreme_value_law(Real a, Real b = 1) : law<Real>(a, b) {}
    Real a() const { return this->first_; }
    Real b() const { return this->second_; }
    Real min() const { return numeric_limits<Real>::lowest(); }
    template <class Sampler> Real draw(Sampler source) const { return a() - b() * std::log(source.exponential()); }
};

template <class Real> struct cauchy_law : law<Real> {
    cauchy_law() : cauchy_law(0) {}
    explicit cauchy_law(Real a, Real b = 1) : law<Real>(a, b) {}
    Real a() const { return this->first_; }
    Real b() const { return this->second_; }
    Real min() const { return numeric_limits<Real>::lowest(); }
    template <class Sampler> Real draw(Sampler source) const {
        Real turn;
        do turn = source.uniform();
        while (turn == Real(0.5));
        return a() + b() * std::tan(Real(M_PIl) * turn);
    }
};

template <class Real> struct fisher_f_law : law<Real> {
    fisher_f_law() : fisher_f_law(1) {}
    explicit fisher_f_law(Real m, Real n = 1) : law<Real>(m, n) {}
    Real m() const { return this->first_; }
    Real n() const { return this->second_; }
    template <class Sampler> Real draw(Sampler source) const {
        Real above = source.gamma(m() / 2, 0) * n();
        return above / (source.gamma(n() / 2, 1) * m());
    }
};

template <class Real> struct student_t_law : law<Real> {
    student_t_law() : student_t_law(1) {}
    explicit student_t_law(Real n) : law<Real>(n) {}
    Real n() const { return this->first_; }
    Real min() const { return numeric_limits<Real>::lowest(); }
    template <class Sampler> Real draw(Sampler source) const {
        Real deviation = source.normal(0);
        return deviation * std::sqrt(n() / (2 * source.gamma(n() / 2, 1)));
    }
};

} // namespace __glassc

GLASSC_DISTRIBUTION(uniform_real, double, Given)
GLASSC_DISTRIBUTION(normal, double, Given)
GLASSC_DISTRIBUTION(lognormal, double, Given)
GLASSC_DISTRIBUTION(exponential, double, Given)
GLASSC_DISTRIBUTION(gamma, double, Given)
GLASSC_DISTRIBUTION(chi_squared, double, Given)
GLASSC_DISTRIBUTION(weibull, double, Given)
GLASSC_DISTRIBUTION(extreme_value, double, Given)
GLASSC_DISTRIBUTION(cauchy, double, Given)
GLASSC_DISTRIBUTION(fisher_f, double, Given)
GLASSC_DISTRIBUTION(student_t, double, Given)

} // namespace std
