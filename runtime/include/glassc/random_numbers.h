// <random>, once the C library's mathematical functions are declared.
#pragma once
#include <glassc/random_distributions.h>
#include <glassc/random_engines.h>
#include <numeric>

#pragma glassc lacks binomial_distribution cauchy_distribution chi_squared_distribution discard_block_engine \
    discrete_distribution exponential_distribution extreme_value_distribution fisher_f_distribution \
    gamma_distribution geometric_distribution independent_bits_engine knuth_b lognormal_distribution \
    negative_binomial_distribution piecewise_constant_distribution piecewise_linear_distribution \
    poisson_distribution ranlux24 ranlux24_base ranlux48 ranlux48_base shuffle_order_engine student_t_distribution \
    subtract_with_carry_engine weibull_distribution
