#pragma GCC system_header
namespace lib {
int answer();
class Holder {
    static const int value = 42;
    friend int answer() { return value; }
};
} // namespace lib
