// The distributions that are given as a table of weights [rand.dist.samp].
#pragma once

#include <glassc/random_distribution.h>
#include <vector>

namespace std {
namespace __glassc {

template <class Integer> struct discrete_law {
    using result_type = Integer;

    discrete_law() = default;
    discrete_law(initializer_list<double> weights) : shares_(weights) { normalise(); }
    template <class Input> discrete_law(Input first, Input last) : shares_(first, last) { normalise(); }

    template <class Weight> discrete_law(size_t count, double low, double high, Weight weight) {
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
    vector<double> bounds_; // The running sums of the shares.
};

// A density over adjoining intervals: level over each one, or sloping from a weight at its start to one at its end.
template <class Real, bool Slopes> struct piecewise_law {
    using result_type = Real;

    piecewise_law() : piecewise_law(1, 0, 1, [](Real) { return 1.0; }) {}

    template <class Edges, class Weights>
    piecewise_law(Edges first, Edges last, Weights weights) : edges_(first, last) {
        for (size_t index = !Slopes; index < edges_.size(); ++index, ++weights) densities_.push_back(*weights);
        normalise();
    }

    template <class Weight> piecewise_law(initializer_list<Real> edges, Weight weight) : edges_(edges) {
        weigh(weight);
    }

    template <class Weight> piecewise_law(size_t count, Real low, Real high, Weight weight) {
        for (size_t index = 0; index <= count; ++index) edges_.push_back(low + index * ((high - low) / count));
        weigh(weight);
    }

    vector<Real> intervals() const { return edges_; }
    vector<double> densities() const { return densities_; }
    Real min() const { return edges_.front(); }
    Real max() const { return edges_.back(); }
    bool operator==(const piecewise_law& other) const {
        return edges_ == other.edges_ && densities_ == other.densities_;
    }
    bool operator!=(const piecewise_law& other) const { return !(*this == other); }

    // Finds the point to whose left lies a uniformly drawn share of the area.
    template <class Sampler> Real draw(Sampler source) const {
        double area = std::generate_canonical<double, 64>(source.engine);
        size_t index =
            std::lower_bound(areas_before_.begin() + 1, areas_before_.end(), area) - areas_before_.begin() - 1;
        area -= areas_before_[index];
        double height = densities_[index], slope = (densities_[index + Slopes] - height) / width_of(index);
        return edges_[index] +
            (slope == 0 ? area / height : (std::sqrt(height * height + 2 * slope * area) - height) / slope);
    }

private:
    double width_of(size_t index) const { return edges_[index + 1] - edges_[index]; }

    template <class Weight> void weigh(Weight weight) {
        for (size_t index = !Slopes; index < edges_.size(); ++index)
            densities_.push_back(weight((edges_[index - !Slopes] + edges_[index]) / 2));
        normalise();
    }

    // Turns the weights into densities. Without slopes a weight is that of a whole interval, however wide.
    void normalise() {
        double total = 0;
        for (size_t index = 0; index + 1 < edges_.size(); ++index) {
            if (!Slopes) densities_[index] /= width_of(index);
            areas_before_.push_back(total);
            total += (densities_[index] + densities_[index + Slopes]) / 2 * width_of(index);
        }
        for (double& density : densities_) density /= total;
        for (double& area : areas_before_) area /= total;
    }

    vector<Real> edges_;
    vector<double> densities_;
    vector<double> areas_before_;
};

template <class Real> using piecewise_constant_law = piecewise_law<Real, false>;
template <class Real> using piecewise_linear_law = piecewise_law<Real, true>;

} // namespace __glassc

GLASSC_DISTRIBUTION(discrete, int, int)
GLASSC_DISTRIBUTION(piecewise_constant, double, double)
GLASSC_DISTRIBUTION(piecewise_linear, double, double)

} // namespace std
