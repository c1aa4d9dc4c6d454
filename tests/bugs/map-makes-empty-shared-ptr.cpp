#include <iostream>
#include <map>
#include <memory>
#include <string>
struct Room { void describe() const { std::cout << "a room\n"; } };
int main() {
    std::map<std::string, std::shared_ptr<Room>> rooms;
    rooms["hall"] = std::make_shared<Room>();
    rooms["Hall"]->describe(); // bug
}
