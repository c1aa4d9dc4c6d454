#include <string>
class Dog { std::string name; public: Dog(std::string n) : name(n) {} };
int main() { Dog d = "Rex"; } // error
