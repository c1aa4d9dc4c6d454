// flags: -Wall
// The object model's traps at one remove, each beside correct code that looks like it.
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

struct Shape { virtual void draw(); virtual bool operator==(const Shape &) const; virtual ~Shape(); };
struct Circle : Shape {
    Circle();
    Circle(const Circle &other) : Shape(other) {}
    Circle &operator=(const Circle &other) { Shape::operator=(other); return *this; }
    Shape outline() const { return *this; } // warning
    bool operator==(const Circle &) const; // warning
    using Shape::draw;
    void draw(int);
};
void store(std::vector<Shape> &shapes) { shapes.push_back(Circle()); } // warning
void store(std::vector<Shape *> &shapes) { shapes.push_back(new Circle); }

struct Person { int age; };
struct Student : Person { std::string school; };
void dismiss() { Person *person = new Student; delete person; } // warning
void replace() { Person *person = new Student; person = new Person; delete person; }
void erase() { Shape *shapes = new Circle[3]; delete[] shapes; } // warning
std::unique_ptr<Person> own() { return std::make_unique<Student>(); } // warning
std::shared_ptr<Person> share() { return std::make_shared<Student>(); }

struct Log {
    Log() { open(); } // warning
    void open() { header(); }
    virtual void header() = 0;
};

struct Buffer { char *bytes; void clear() { std::free(bytes); } ~Buffer() { clear(); } };
struct Packet { Buffer body; };
void send(const Packet &packet) { Packet copy = packet; } // warning
Buffer make() { Buffer buffer{}; return buffer; }
struct Cell { int *value; Cell(const Cell &other) : value(other.value) {} ~Cell() { delete value; } }; // warning
struct Counted {
    int *count;
    Counted(const Counted &other) : count(other.count) { ++*count; }
    ~Counted() { if (--*count == 0) delete count; }
};

struct Scene { int id; Circle circle; };
void reset(Scene &scene) { std::memset(&scene, 0, sizeof scene); } // warning
void relocate(Circle &to, Circle &from) { std::memcpy((void *)&to, &from, sizeof to); }
int *vtable(Shape &shape) { int *words = (int *)&shape; return (int *)*words; } // warning

int days(int month) { switch (month) { case 1: return 31; case 2: return 28; } } // warning
enum Side { left, right };
int sign(Side side) { switch (side) { case left: return -1; case right: return 1; } }
const int &larger(const int &a, int b) { return a > b ? a : b; } // warning
int &alias() { int local = 0; int &same = local; return same; } // warning
const char *text() { std::string local = "a"; return local.c_str(); } // warning
const char *text(const std::string &given) { return given.c_str(); }
