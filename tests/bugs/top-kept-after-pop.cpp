#include <iostream>
#include <stack>
#include <string>
int main() {
    std::stack<std::string> undo;
    undo.push("type");
    const std::string& last = undo.top();
    undo.pop(); // cause
    std::cout << last; // bug
}
