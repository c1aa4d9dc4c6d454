#include <map>
int main() { std::map<int,int> m; auto it = m.begin(); return it.second; } // error
