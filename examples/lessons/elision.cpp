// A result is built in the caller's storage, unless the function cannot know which local it will return.
// show: lower --no-unwinding --only fresh --only named --only either
#include <iostream>
#include <string>

std::string fresh() { return std::string(3, '*'); }

std::string named() {
    std::string text = fresh();
    text += '!';
    return text;
}

std::string either(bool first) {
    std::string left = "left", right = "right";
    if (first) return left;
    return right;
}

int main() { std::cout << named() << ' ' << either(false) << '\n'; }
