#include <string>
class Stack {
    std::string name;
    int* items = new int[8];
public:
    ~Stack() { delete[] items; } // bug
};
int main() {
    Stack first, second;
    second = first; // cause
}
