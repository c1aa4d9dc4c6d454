// flags: -std=c++23
// lean only: libstdc++ 12 copies the member that is not braced.
#include <cstdio>
#include <memory>
#include <utility>

int main() {
    std::pair<std::unique_ptr<int>, int> both(std::make_unique<int>(4), {});
    std::printf("%d %d\n", *both.first, both.second);
}
