// flags: -Wall
#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

struct Shop {
    std::vector<int> stock;
    const std::vector<int>& items() const { return stock; }
};
struct Window {
    const Shop* shop;
    const Shop& behind() const { return *shop; }
};
Shop open();
std::string name();

std::string_view returned() { std::string text = name(); return text; } // warning
std::string_view passed_on(const std::string& text) { return text; }
std::string_view shortened(std::string_view text) { return text.substr(1); }

void dangle(int low, std::string_view later) {
    std::string_view view = name(); // warning
    const char* letters = name().c_str(); // warning
    const int& larger = std::max(low, 1); // warning
    const int& first = open().items()[0]; // warning
    for (int item : open().items()) low += item; // warning
    later = name() + "!"; // warning
}

void survive(int low, int high, const Shop& shop, std::map<std::string, int>& table) {
    const std::string& extended = name();
    const std::vector<int>& part = open().stock;
    const int& larger = std::max(low, high);
    int copied = std::max(low, 1);
    char letter = name()[0];
    int& entry = table[name()];
    const Shop& same = Window{&shop}.behind();
    std::string_view literal = "text", kept = extended, tail = std::string_view(extended).substr(1);
    std::string own = name().c_str();
    for (int item : open().stock) low += item;
}
