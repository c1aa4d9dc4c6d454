struct Shape { virtual double area() const = 0; };
struct Circle : Shape { double area() { return 1; } };
int main() { Circle c; } // error
