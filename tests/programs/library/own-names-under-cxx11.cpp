// flags: -std=c++11
// What came into the library later is free for the program.
#include <bits/stdc++.h>

using namespace std;

typedef unsigned char byte;
int size = 3, data[] = {4, 6};
struct optional {
    int value;
};
template <bool Condition, class T = void> using enable_if_t = typename enable_if<Condition, T>::type;

template <class A, class B> enable_if_t<is_integral<A>::value, A> gcd(A a, B b) { return b ? gcd(b, a % b) : -a; }
template <class T, class... Args> unique_ptr<T> make_unique(Args&&... args) {
    cout << "own ";
    return unique_ptr<T>(new T(forward<Args>(args)...));
}

int main() {
    byte letter = 'b';
    cout << *make_unique<string>(string("text")) << size << letter << gcd(data[0], data[1]) << optional{7}.value << '\n';
}
