#include <string>
class A { string name; public: A(string n) : name(n) {} string get() { return name; } }; // error
int main() { A a("x"); a.get(); }
