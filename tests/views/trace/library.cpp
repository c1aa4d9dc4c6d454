// show: run --trace
// show: run --trace -stdlib=libstdc++ --trace=Risky,Coin
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

struct Risky {
    int id;
    std::string name;
    Risky(int id, const char* name) : id(id), name(name) {}
    Risky(const Risky&) = default;
    Risky(Risky&& other) : id(other.id), name(std::move(other.name)) {}
};
struct Coin { int worth; Coin(int worth) : worth(worth) {} ~Coin() {} };
struct Purse { std::shared_ptr<Coin> coin; };

void grow() {
    std::vector<Risky> orders;
    orders.emplace_back(404, "dee");
    orders.emplace_back(505, "eve");
    std::vector<int> numbers{1, 2};
    numbers.push_back(3);
    std::string text;
    text.append(20, '-');
}

void own() {
    auto owner = std::make_unique<Coin>(5);
    auto heir = std::move(owner);
    std::shared_ptr<Coin> shared = std::move(heir);
    Purse purse;
    purse.coin = shared;
    std::weak_ptr<Coin> watcher = shared;
}

Risky either(bool first) {
    Risky a(1, "a"), b(2, "b");
    if (first) return a;
    return b;
}

int main() {
    grow();
    own();
    const Risky kept = either(true);
    Coin coin(1), copy = std::move(coin);
    Risky twin = std::move(kept);
    int total = 0, step = 3;
    auto add = [step, &total] { total += step; };
    try {
        std::stoi("none");
    } catch (const std::invalid_argument&) {
    }
    try {
        throw std::runtime_error("mine");
    } catch (...) {
    }
}
