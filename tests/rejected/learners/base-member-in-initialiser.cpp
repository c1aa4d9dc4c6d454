struct Person { int age; };
struct Student : Person { Student(int a) : age(a) { } }; // error
