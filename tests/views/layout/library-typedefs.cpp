// show: layout Game
// show: layout Game -stdlib=libstdc++
// A class of the library goes by the typedef name that the standard has for it.
#include <chrono>
#include <random>

struct Game {
    std::mt19937 dice;
    std::chrono::milliseconds turn;
};
