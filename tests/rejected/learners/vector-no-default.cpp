#include <vector>
struct P { P(int, int) {} };
int main() { std::vector<P> v(3); } // error
