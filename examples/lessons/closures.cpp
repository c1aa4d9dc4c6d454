// A lambda is an object of a class that the compiler writes. Its members are the captures.
// show: lower --only main
// show: layout
#include <algorithm>
#include <iostream>

int main() {
    int scores[] = {3, 9, 7};
    int limit = 5, total = 0;
    auto add = [limit, &total](int score) {
        if (score > limit) total += score;
    };
    std::for_each(scores, scores + 3, add);
    std::cout << total << '\n';
}
