#include <list>
int main() { std::list<int> l; return l[0]; } // error
