// The distribution that picks an index by a table of weights [rand.dist.samp.discrete].
#pragma once

#include <glassc/random_distribution.h>
#include <vector>

namespace std {
namespace __glassc {

template <class Integer>
struct discrete_law {
    using result_type = Integer;

    discrete_law() = default;
    discrete_law(initializer_list<double> weights) : shares_(weights) { normalise(); }
    template <class Input> discrete_law(Input first, Input last) : shares_(first, last) { normalise(); }

    template <class Weight>
    discrete_law(size_t count, double low, double high, Weight weight) {
        double step = (high - low) / count;
        for (size_t index = 0; index < count; ++index) shares_.push_back(weight(low + index * step + 0.5 * step));
        normalise();
    }

    vector<double> probabilities() const { return shares_.empty() ? vector<double>(1, 1.0) : shares_; }
    Integer min() const { return 0; }
    Integer max() const { return shares_.empty() ? 0 : shares_.size() - 1; }
    bool operator==(const discrete_law& other) const { return shares_ == other.shares_; }
    bool operator!=(const discrete_law& other) const { return shares_ != other.shares_; }

    template <class Sampler> Integer draw(Sampler source) const {
        if (shares_.size() < 2) return 0;
        return std::lower_bound(bounds_.begin(), bounds_.end() - 1, source.uniform()) - bounds_.begin();
    }

private:
    void normalise() {
        double total = 0, bound = 0;
        for (double weight : shares_) total += weight;
        for (double& share : shares_) bounds_.push_back(bound += share /= total);
    }

    vector<double> shares_;
    vector<double> bounds_;  // The running sums of the shares.
};

}  // namespace __glassc

GLASSC_DISTRIBUTION(discrete, int, int)

}  // namespace std
