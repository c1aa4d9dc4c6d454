struct Shape {
    virtual double area() = 0;
};
Shape make();
void draw() { make(); } // error
