// Templates of one name in different namespaces each keep their own members.
#include <cstdio>

#define DECLARE_STACK \
    template <class T> struct Stack { \
        void push(); \
        template <class U> void convert(U); \
        static int limit; \
        struct Node; \
        template <class U> struct Slot; \
        template <class U> struct Slot<U*>; \
    };

namespace old {
DECLARE_STACK
template <class T> void Stack<T>::push() { std::puts("old push"); }
template <class T> template <class U> void Stack<T>::convert(U) { std::puts("old convert"); }
template <class T> int Stack<T>::limit = 1;
template <class T> struct Stack<T>::Node { int depth = 1; };
template <class T> template <class U> struct Stack<T>::Slot<U*> { int depth = 1; };
namespace inner {
DECLARE_STACK
template <class T> void Stack<T>::push() { std::puts("inner push"); }
} // namespace inner
} // namespace old

namespace fresh {
DECLARE_STACK
}
template <class T> void fresh::Stack<T>::push() { std::puts("fresh push"); }
using namespace fresh;
template <class T> template <class U> void Stack<T>::convert(U) { std::puts("fresh convert"); }
template <class T> int fresh::Stack<T>::limit = 2;
template <class T> struct fresh::Stack<T>::Node { int depth = 2; };
template <class T> template <class U> struct fresh::Stack<T>::Slot<U*> { int depth = 2; };

template <class S> void use() {
    S().push(), S().convert(1);
    std::printf("%d %d %d\n", S::limit, typename S::Node().depth, typename S::template Slot<int*>().depth);
}

int main() {
    use<old::Stack<int>>();
    use<fresh::Stack<int>>();
    old::inner::Stack<int>().push();
}
