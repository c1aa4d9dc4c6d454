#include <map>
int main() { std::map<int,int> m; m.insert(1, 2); } // error
