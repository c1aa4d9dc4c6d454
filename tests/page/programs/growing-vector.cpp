#include <string>
#include <vector>

struct Order {
    int id;
    std::string name;
};

int main() {
    std::vector<Order> orders;
    orders.reserve(2);
    orders.push_back({1, "tea"});
    orders.push_back({2, "milk"});
    auto first = orders.begin();
    orders.push_back({3, "jam"});
    first = orders.begin();
}
