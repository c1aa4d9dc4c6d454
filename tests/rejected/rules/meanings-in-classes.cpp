struct Color {};
struct Size {};
enum { length = 3 };

struct Car { Color Color; }; // error
struct Window { Size get(); int Size(); }; // error
struct Row { int cells[length]; static const int length = 4; }; // error
struct Careful { struct Color Color; void set(Size); ::Size Size(); };

struct Twice { typedef int Count; typedef int Count; }; // error
struct Base { int get(); };
struct Derived : Base { using Base::get; using Base::get; }; // error
struct Extra { int Extra::count; }; // error
struct Early { static constexpr int one() { return 1; } int cells[one()]; }; // error

typedef Color Shade;
struct Shade shade; // error
namespace outer { struct Later; }
namespace other { struct outer::Later {}; } // error
class Vault { typedef int Code; friend void open(); };
void open(Vault::Code); // error
