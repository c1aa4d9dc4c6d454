void quiet() noexcept;
void quiet() {} // error
int square(int);
constexpr int square(int n) { return n * n; } // error
void shared();
static void shared() {} // error
extern "C" void plain(int);
extern "C" void plain(double); // error

namespace home {
struct Widget {
    static const int size = 1;
    virtual void draw();
    void read() const;
    static void read(); // error
    void write();
    void write() &; // error
};
}
namespace away {
void home::Widget::draw() {} // error
}
const int home::Widget::size = 2; // error

enum Small : char;
enum Small : long {}; // error
enum Empty {};
enum Empty {}; // error
union Either {};
struct Either either; // error
