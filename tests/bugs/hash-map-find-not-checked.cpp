#include <string>
#include <unordered_map>
int main() {
    std::unordered_map<std::string, int> ages{{"Ann", 30}};
    return ages.find("Bob")->second; // bug
}
