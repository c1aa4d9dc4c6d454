struct Person { int age; };
struct Student : Person {};
struct Teacher : Person {};
struct Tutor : Student, Teacher {};
int main() { Tutor t; t.age = 1; } // error
