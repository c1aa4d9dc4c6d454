// show: layout TA --abi msvc-x64,msvc-x86
#include <string>
struct Person { std::string name; virtual ~Person() {} };
struct Student : virtual Person { int year; };
struct Teacher : virtual Person { int pay; };
struct TA : Student, Teacher { int hours; };
int main() { TA t; }
