// show: run --trace
struct Base { ~Base() {} };
struct Derived : Base { ~Derived() {} };
struct Shape { virtual ~Shape() {} };
struct Circle : Shape {};
struct Error { int code; };
struct Fragile : Base {
    Fragile() : Fragile(1) {}
    Fragile(int code) { throw Error{code}; }
};

void attempt() {
    Base guard;
    new Fragile;
}

Base global;

int main() {
    Base* base = new Derived;
    delete base;
    Shape* shape = new Circle;
    delete shape;
    new Error{};
    delete[] new Base[2];
    try {
        attempt();
    } catch (const Error&) {
    }
}
