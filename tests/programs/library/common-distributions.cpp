// The engines and distributions of the lean <random> give g++'s numbers, and write their state as g++'s do.
#include <iostream>
#include <random>
#include <sstream>

template <class Distribution, class Engine> void draw(Distribution distribution, Engine engine) {
    for (int count = 0; count < 5; ++count) std::cout << distribution(engine) << ' ';
    std::stringstream text, state;
    text << std::hex << distribution;
    state << std::hex << engine;
    Distribution copy;
    Engine twin;
    text >> copy;
    state >> twin;
    std::cout << text.str() << ' ' << state.str().substr(0, 30) << ' ' << (copy == distribution) << (twin == engine);
    std::cout << (copy.param() != typename Distribution::param_type()) << ' ' << copy(twin, copy.param()) << '\n';
}

template <class Engine> void draw_all(Engine engine) {
    draw(std::uniform_int_distribution(-3, 600), engine);
    draw(std::uniform_int_distribution<long>(), engine);
    draw(std::uniform_real_distribution(0.5, 7.25), engine);
    draw(std::uniform_real_distribution<float>(), engine);
    draw(std::normal_distribution(10.0, 3.0), engine);
    draw(std::normal_distribution<float>(), engine);
    draw(std::bernoulli_distribution(0.3), engine);
}

int main() {
    std::cout.precision(17);
    std::seed_seq seeds{1, 2, 3};
    draw_all(std::mt19937(seeds));
    draw_all(std::mt19937_64(7));
    draw_all(std::default_random_engine(9));
}
// varies: how real numbers are drawn
