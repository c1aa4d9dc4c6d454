#include <memory>
struct Player { int lives = 3; };
int main() {
    std::weak_ptr<Player> target;
    { auto player = std::make_shared<Player>(); target = player; }
    return target.lock()->lives; // bug
}
