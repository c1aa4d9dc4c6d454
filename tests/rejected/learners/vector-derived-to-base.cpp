#include <vector>
struct A {}; struct B : A {};
void f(std::vector<A*> &v);
int main() { std::vector<B*> v; f(v); } // error
