// Every engine and distribution gives g++'s numbers for the same seed.
#include <iostream>
#include <random>
using namespace std;

template <class Engine>
void engine() {
    seed_seq seeds{1, 2, 3};
    Engine plain, seeded(42), sequenced(seeds);
    plain.discard(9999);
    cout << plain() << ' ' << seeded() << ' ' << sequenced() << ' ' << (plain != seeded) << ' ';
    cout << uniform_int_distribution<>(1, 6)(seeded) << ' ' << uniform_int_distribution<long>(-5, 1L << 50)(seeded) << ' ';
    cout << uniform_real_distribution<>()(seeded) << ' ' << uniform_real_distribution<float>(1, 2)(seeded) << '\n';
}

template <class Distribution>
void sample(Distribution distribution) {
    mt19937 source(7);
    double sum = 0;
    for (int count = 0; count < 3; ++count) cout << distribution(source) << ' ';
    for (int count = 0; count < 2000; ++count) sum += distribution(source);
    cout << sum << ' ' << source() << " in " << distribution.min() << ".." << distribution.max() << '\n';
}

int main() {
    cout.precision(10);
    engine<default_random_engine>(), engine<minstd_rand>(), engine<mt19937>(), engine<mt19937_64>();
    engine<ranlux24>(), engine<ranlux48_base>(), engine<knuth_b>();

    sample(uniform_int_distribution(-10, 10));
    sample(bernoulli_distribution(0.3));
    sample(geometric_distribution(0.2));
    sample(poisson_distribution(4.0));
    sample(poisson_distribution(75.5));
    sample(binomial_distribution(12, 0.25));
    sample(binomial_distribution(333, 0.8));
    sample(negative_binomial_distribution(5, 0.2));
    sample(discrete_distribution<>{1, 5, 2.5});
    const double edges[] = {0, 1, 4, 10}, weights[] = {3, 1, 1, 2};
    sample(piecewise_constant_distribution<>(edges, edges + 4, weights));
    sample(piecewise_linear_distribution<>(edges, edges + 4, weights));
    sample(piecewise_linear_distribution<>({1, 2, 5}, [](double x) { return x * x; }));
    sample(normal_distribution{10.0, 2.0});
    sample(normal_distribution<float>());
    sample(lognormal_distribution(0.0, 0.5));
    sample(exponential_distribution(3.0));
    sample(gamma_distribution(0.5, 2.0));
    sample(chi_squared_distribution(4.0));
    sample(weibull_distribution(2.0, 3.0));
    sample(extreme_value_distribution(1.0, 2.0));
    sample(cauchy_distribution(0.0, 1.0));
    sample(fisher_f_distribution(5.0, 9.0));
    sample(student_t_distribution(6.0));

    mt19937 source(random_device{}());
    uniform_int_distribution<int> die;
    die.param(decltype(die)::param_type(4, 4));
    cout << die(source) << die(source, decltype(die)::param_type{9, 9}) << ' ' << sizeof source << '\n';
}
// varies: how real numbers are drawn
