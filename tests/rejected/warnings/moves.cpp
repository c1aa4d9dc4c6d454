// flags: -Wall
#include <map>
#include <string>
#include <utility>
#include <vector>

void read(const std::string&);
void change(std::string&);
std::string make();

std::string local() { std::string text = make(); return std::move(text); } // warning
std::string parameter(std::string text) { return std::move(text); } // warning
std::string temporary() { return std::move(make()); } // warning
std::string referred(std::string& text) { return std::move(text); }
std::string part() { std::pair<std::string, int> both; return std::move(both.first); }
template <class T> void relay(T& value) { std::string own = std::move(value); }

void useless(const std::string& fixed, std::string free) {
    std::string copy = std::move(fixed); // warning
    read(std::move(free)); // warning
    relay(fixed);
}

void loops(std::vector<std::string>& names, std::vector<int>& numbers) {
    for (auto name : names) read(name); // warning
    for (const std::string name : names) name.size(); // warning
    for (auto name : names) change(name);
    for (auto name : names) name += "!";
    for (auto name : names) names.push_back(std::move(name));
    for (auto& name : names) read(name);
    for (int number : numbers) numbers[0] = number;
}

void entries(std::map<std::string, int>& stock, std::vector<const char*>& words) {
    for (const std::pair<std::string, int>& entry : stock) read(entry.first); // warning
    for (const std::pair<const std::string, int>& entry : stock) read(entry.first);
    for (auto [name, count] : stock) read(name); // warning
    for (auto [name, count] : stock) count = name.size();
    for (const std::string& word : words) read(word);
}
