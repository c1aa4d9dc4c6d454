struct Shape { double area() const; };
double Shape::area() { return 0; } // error
