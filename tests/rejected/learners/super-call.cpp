struct Person { Person(int) {} void show() {} };
struct Student : Person { Student(int a) : Person(a) { } void show() { super.show(); } }; // error
