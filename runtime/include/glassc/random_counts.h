// The distributions of integers [rand.dist]. Their parameters have the standard's names.
//
// Large means use the rejection methods of Devroye, Non-Uniform Random Variate Generation, chapter X: a candidate is
// drawn, as a distance from the mode, under a curve made of normal and exponential pieces.
#pragma once

#include <glassc/random_distribution.h>
#include <glassc/uniform_int.h>

namespace std {
namespace __glassc {

template <class Integer> struct uniform_int_law : law<Integer> {
    static_assert(__is_integral(Integer), "uniform_int_distribution needs an integer type");

    uniform_int_law() : uniform_int_law(0) {}
    explicit uniform_int_law(Integer a, Integer b = numeric_limits<Integer>::max()) : law<Integer>(a, b) {}
    Integer a() const { return this->first_; }
    Integer b() const { return this->second_; }
    Integer min() const { return a(); }
    Integer max() const { return b(); }
    template <class Sampler> Integer draw(Sampler source) const {
        return __glassc::uniform_up_to(source.engine, (unsigned long)b() - a()) + a();
    }
};

struct bernoulli_law : law<bool, double> {
    bernoulli_law() : bernoulli_law(0.5) {}
    explicit bernoulli_law(double p) : law(p) {}
    double p() const { return first_; }
    template <class Sampler> bool draw(Sampler source) const { return source.uniform() < p(); }
};

template <class Integer> struct geometric_law : law<Integer, double> {
    geometric_law() : geometric_law(0.5) {}
    explicit geometric_law(double p) : law<Integer, double>(p) {}
    double p() const { return this->first_; }
    template <class Sampler> Integer draw(Sampler source) const {
        double failures;
        do failures = std::floor(-source.exponential() / std::log(1 - p()));
        while (failures > this->max());
        return failures;
    }
};

template <class Integer> struct poisson_law : law<Integer, double> {
    poisson_law() : poisson_law(1) {}
    explicit poisson_law(double mean) : law<Integer, double>(mean) {}
    double mean() const { return this->first_; }

    template <class Sampler> Integer draw(Sampler source) const {
        if (mean() >= 12) return draw_by_rejection(source);
        Integer events = 0;
        double threshold = std::exp(-mean());
        for (double product = source.uniform(); product > threshold; product *= source.uniform()) ++events;
        return events;
    }

private:
    template <class Sampler> Integer draw_by_rejection(Sampler source) const {
        double mode = std::floor(mean());
        double reach = std::round(std::fmax(6, std::fmin(mode, std::sqrt(2 * mode * std::log(32 * mode / M_PI_4)))));
        double width = 2 * mode + reach;

        // The areas of the pieces, summed: left of the mode, right of it, the points -1, 0 and 1, and the far tail.
        double left = std::sqrt(mode * M_PI_2), right = left + std::sqrt(M_PI_4 * width) * std::exp(1 / width);
        double points = right + 2 + std::exp(1.0 / 78);
        double total = points + 2 * width * std::exp(-reach / width * (1 + reach / 2)) / reach;

        for (;;) {
            double piece = total * source.uniform(), slack = source.exponential(), distance, log_height = 0;
            if (piece <= left) {
                double normal = source.normal();
                distance = std::floor(-std::abs(normal) * std::sqrt(mode) - 1);
                log_height = -normal * normal / 2;
                if (distance < -mode) continue;
            } else if (piece <= right) {
                double exact = 1 + std::abs(source.normal()) * std::sqrt(width / 2);
                distance = std::ceil(exact);
                log_height = exact * (2 - exact) / width;
                if (distance > reach) continue;
            } else if (piece <= points) {
                distance = piece <= right + 1 ? -1 : piece <= right + 2 ? 0 : 1;
                if (distance == 1) log_height = 1.0 / 78;
            } else {
                double exact = reach + source.exponential() * 2 * width / reach;
                distance = std::ceil(exact);
                log_height = -reach / width * (1 + exact / 2);
            }
            double log_probability =
                distance * std::log(mean()) + std::lgamma(mode + 1) - std::lgamma(mode + distance + 1);
            if (log_height - slack <= log_probability && mode + distance <= this->max()) return mode + distance;
        }
    }
};

template <class Integer> struct binomial_law : law<Integer, Integer, double> {
    binomial_law() : binomial_law(1) {}
    explicit binomial_law(Integer t, double p = 0.5) : law<Integer, Integer, double>(t, p) {}
    Integer t() const { return this->first_; }
    double p() const { return this->second_; }
    Integer max() const { return t(); }

    // Counts the rarer outcome. Rejection needs a whole mean, and waiting makes up for the fraction.
    template <class Sampler> Integer draw(Sampler source) const {
        double chance = p() <= 0.5 ? p() : 1 - p();
        Integer count = 0;
        if (t() * chance >= 8) {
            double mode = std::floor(t() * chance), covered = mode / t();
            count = draw_by_rejection(source, mode);
            chance = (chance - covered) / (1 - covered);
        }
        count += draw_by_waiting(source, t() - count, -std::log(1 - chance));
        return p() <= 0.5 ? count : t() - count;
    }

private:
    template <class Sampler> static Integer draw_by_waiting(Sampler source, Integer trials, double time) {
        Integer count = 0;
        for (double waited = 0; count < trials; ++count)
            if ((waited += source.exponential() / (trials - count)) > time) break;
        return count;
    }

    template <class Sampler> Integer draw_by_rejection(Sampler source, double mode) const {
        double trials = t(), hit = mode / trials, miss = 1 - hit, variance = mode * miss;
        double right_reach = std::round(std::fmax(1, std::sqrt(variance * std::log(32 * mode / (81 * M_PI_4 * miss)))));
        double left_reach =
            std::round(std::fmax(1, std::sqrt(variance * std::log(32 * trials * miss / (M_PI_4 * hit)))));
        double right_spread = std::sqrt(variance) * (1 + right_reach / (4 * mode));
        double left_spread = std::sqrt(variance) * (1 + left_reach / (4 * trials * miss));
        double right_scale = 2 * right_spread * right_spread, left_scale = 2 * left_spread * left_spread;
        double lift = 2 * right_reach / mode;

        // The areas of the pieces, summed: right of the mode, left of it, and the two tails.
        double right = std::exp(lift) * right_spread * std::sqrt(M_PI_2),
               middle = right + left_spread * std::sqrt(M_PI_2);
        double right_tail = middle +
            std::exp(right_reach / (trials * miss) - right_reach * right_reach / right_scale) * right_scale /
                right_reach;
        double total = right_tail + std::exp(-left_reach * left_reach / left_scale) * left_scale / left_reach;

        for (;;) {
            double piece = total * source.uniform(), exact, log_height;
            bool is_right = piece <= right || (piece > middle && piece <= right_tail);
            double reach = is_right ? right_reach : left_reach, scale = is_right ? right_scale : left_scale;
            if (piece <= middle) {
                double normal = source.normal();
                exact = (is_right ? right_spread : left_spread) * std::abs(normal);
                if (exact >= reach) continue;
                log_height = (is_right ? lift : 0) - normal * normal / 2;
            } else {
                exact = reach + scale * source.exponential() / reach;
                log_height = (is_right ? reach / (trials - mode) : 0) - reach * exact / scale;
            }
            double slack = source.exponential(), count = mode + std::floor(is_right ? exact : -exact);
            if (count < 0 || count > trials) continue;
            double log_probability = std::lgamma(mode + 1) + std::lgamma(trials - mode + 1) - std::lgamma(count + 1) -
                std::lgamma(trials - count + 1) + (count - mode) * std::log(hit / miss);
            if (log_height - slack <= log_probability) return count;
        }
    }
};

template <class Integer> struct negative_binomial_law : law<Integer, Integer, double> {
    negative_binomial_law() : negative_binomial_law(1) {}
    explicit negative_binomial_law(Integer k, double p = 0.5) : law<Integer, Integer, double>(k, p) {}
    Integer k() const { return this->first_; }
    double p() const { return this->second_; }
    template <class Sampler> Integer draw(Sampler source) const {
        return distribution<poisson_law<Integer>>(source.gamma(k()) * ((1 - p()) / p()))(source.engine);
    }
};

} // namespace __glassc

GLASSC_DISTRIBUTION(uniform_int, int, Given)
GLASSC_DISTRIBUTION(geometric, int, int)
GLASSC_DISTRIBUTION(poisson, int, int)
GLASSC_DISTRIBUTION(binomial, int, Given)
GLASSC_DISTRIBUTION(negative_binomial, int, Given)

inline namespace __lean {

class bernoulli_distribution : public __glassc::distribution<__glassc::bernoulli_law> {
public:
    using distribution::distribution;
};

} // namespace __lean
} // namespace std
