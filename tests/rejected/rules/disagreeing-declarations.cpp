int plain();
auto plain() { return 1; } // error
void quiet() noexcept(true);
void quiet() noexcept(false); // error
void mangled();
extern "C" void mangled(); // error
extern int shared;
thread_local int shared; // error
namespace first {}
namespace alias = first;
namespace alias {} // error
void gone();
void gone() = delete; // warning

int trailing() -> int; // error
decltype(auto) *pointer = &shared; // error
void (*callback)(int = 1); // error
static struct Lone { int n; }; // error
extern "C" { template <class T> void generic(T); } // error
long operator""_km(double); // error
int size = sizeof(struct Inside { int n; }); // error
enum Open { width = sizeof(Open) }; // error
struct Flexible { int size; int cells[]; };
void local() { Flexible row = {1, {2}}; } // error
