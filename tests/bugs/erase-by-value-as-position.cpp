#include <vector>
int main() {
    std::vector<int> rooms{101, 102, 103};
    rooms.erase(rooms.begin() + 102); // bug
}
