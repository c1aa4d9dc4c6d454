#include <list>
#include <algorithm>
int main() { std::list<int> l; std::sort(l.begin(), l.end()); } // error
