// A forwarding reference deduces T& for an lvalue and T for an rvalue, and std::forward turns that back into a choice.
// show: lower --no-unwinding --only relay --only main
#include <iostream>
#include <string>
#include <utility>

void keep(const std::string& text) { std::cout << "copies " << text << '\n'; }
void keep(std::string&& text) { std::cout << "takes " << text << '\n'; }

template <class T>
void relay(T&& value) {
    keep(std::forward<T>(value));
}

int main() {
    std::string name = "Ada";
    relay(name);
    relay(std::move(name));
}
