#include <memory>
#include <string>

struct Person {
    std::string name;
    std::shared_ptr<Person> partner;
};

int main() {
    auto ann = std::make_shared<Person>("Ann");
    auto bob = std::make_shared<Person>("Bob");
    std::weak_ptr<Person> watcher = bob;
    ann->partner = bob;
    bob->partner = ann;
    ann.reset();
    bob.reset();
}
